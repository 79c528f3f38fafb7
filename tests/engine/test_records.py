"""Check that what is remembered about a record never outlasts the record."""

from dataclasses import dataclass

import pytest

from rules.basics.records import Remembers, quick, remembered, remembered_by_identity, replace, shortcut


@dataclass(frozen=True)
class Hold:
    tons: int


@quick
class Label(Remembers):
    tons: int


@quick
class Crate:
    name: str
    hold: Hold

    tons = shortcut("hold.tons")


@pytest.mark.parametrize("kind", [Hold, Label])
def test_a_copy_forgets_what_was_worked_out_from_the_original(kind):
    doubled = remembered(lambda hold: hold.tons * 2)
    hold = kind(3)
    assert (doubled(hold), doubled(replace(hold, tons=4)), doubled(hold)) == (6, 8, 6)


def test_a_copy_keeps_the_other_fields_and_leaves_the_original_alone():
    crate = Crate("Tea", Hold(3))
    heavier = replace(crate, hold=Hold(4))
    assert (crate.name, crate.tons, heavier.name, heavier.tons) == ("Tea", 3, "Tea", 4)


@pytest.mark.parametrize(("kind", "error"), [(Hold, TypeError), (Label, AttributeError)])
def test_a_misspelt_change_is_an_error_whatever_is_remembered(kind, error):
    hold = kind(3)
    remembered(lambda hold: hold.tons)(hold)
    with pytest.raises(error, match="tonnes"):
        replace(hold, tonnes=4)


def test_a_result_is_worked_out_once_for_the_very_same_arguments():
    asked = []

    @remembered_by_identity(10)
    def tons_in(hold):
        asked.append(hold.tons)
        return hold.tons

    first, second = Hold(1), Hold(2)
    assert [tons_in(each) for each in (first, second, first, second)] == [1, 2, 1, 2]
    assert asked == [1, 2]


def test_a_new_record_never_gets_the_result_of_one_that_is_gone():
    tons_in = remembered_by_identity(3)(lambda hold: hold.tons)
    assert [tons_in(Hold(tons)) for tons in range(100)] == list(range(100))
