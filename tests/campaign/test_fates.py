"""Test what a recap is told of the crew and the ship, whichever rule changed them."""

import pytest

from rules.campaign import fates


@pytest.mark.parametrize(
    ("before", "change", "told"),
    [
        ("", "/crew hurt name:Dov damage:1", ["Dov was hurt"]),
        ("/crew hurt name:Dov damage:1", "/crew hurt name:Dov damage:1", []),
        ("/crew hurt name:Dov damage:1", "/crew heal Dov", []),
        ("", "/crew hurt name:Dov damage:14", ["Dov was knocked out"]),
        ("", "/crew hurt name:Dov damage:30", ["Dov died"]),
        ("", "/crew edit name:Dov where:ashore", []),
        ("dice 3 3 5 5\n/arrest who:Dov", "/crew edit name:Dov where:aboard", ["Dov went free"]),
        ("/crew hurt name:Dov damage:30", "/crew edit name:Dov where:aboard", ["Dov is alive after all"]),
        ("", "/ship damage part:jump", ["The jump drive failed"]),
        ("/ship damage part:jump\n/world edit port:A\n/ship buy ship:S name:Wren price:5", "/ship board Wren", []),
    ],
)
async def test_a_change_is_told_once(books, before, change, told):
    await books(before or "/status")
    old = (await books.state())[0]
    await books(change)
    assert [fate.text for fate in fates.between(old, (await books.state())[0])] == told


async def test_a_prison_term_is_told(books):
    await books("dice 3 3 5 5\n/arrest who:Dov\ndice 1 1 6 6\npress trial")
    old = (await books.state())[0]
    await books("press prison")
    assert [fate.whose for fate in fates.between(old, (await books.state())[0])] == [(old.crew[1].id,)]
