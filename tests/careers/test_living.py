"""Check each table and limit of a life, one choice at a time."""

from dataclasses import replace

import pytest

from rules import ScriptedDice
from rules.careers import choices, joining, living, table, throws
from rules.people import characteristics, skills
from rules.state.campaign import Campaign
from rules.state.life import Life
from rules.state.people import Character, Characteristics, Service, SheetSkill

GAME = Campaign()


def a_life(upp="789A77", career="Navy", rank=0, served=1, age=22, **more):
    scores = Characteristics(*(int(digit, 16) for digit in upp))
    careers = (Service(career, terms=served, rank=rank),) if career else ()
    sheet = Character(0, "Ash", characteristics=scores, age=age, careers=careers)
    return Life(sheet, **({"stage": "term over", "terms": served, "benefits": served} | more))


def after(life, faces, label):
    """Make the choice with this label, which must draw exactly these faces."""
    dice = ScriptedDice(map(int, faces.split()))
    (choice,) = [each for each in choices.of(GAME, life) if each.label == label]
    life = choices.make(GAME, dice, life, choice)
    assert not dice.waiting
    return life


def labels(life):
    return [each.label for each in choices.of(GAME, life)]


def upp(life):
    return characteristics.upp(life.sheet.characteristics)


@pytest.mark.parametrize(("edu", "count"), [("2", 1), ("7", 3), ("C", 5)])
def test_a_school_teaches_3_skills_and_the_edu_modifier(edu, count):
    life = after(a_life(f"7777{edu}7", career=None, stage="schooling"), "", "Medical school")
    assert list(skills.levels(life.sheet).values()) == [0] * count


@pytest.mark.parametrize(
    ("faces", "scores", "age", "cash", "benefits"),
    [
        ("1  5", "784A77", 24, 0, 1),
        ("2", "789A77", 24, 0, 1),
        ("3", "789A77", 24, -10_000, 1),
        ("4", "789A77", 24, 0, 0),
        ("5", "789A77", 28, 0, 0),
        ("6  1 6", "563A77", 24, 0, 1),
        ("6  2 6", "783A77", 24, 0, 1),
        ("6  3", "769A77", 24, 0, 1),
        ("6  4", "787A77", 24, 0, 1),
        ("6  5", "788A77", 24, 0, 1),
        ("6  6", "789A77", 24, 0, 1),
    ],
)
def test_each_mishap_and_injury(faces, scores, age, cash, benefits):
    life = after(a_life(), f"1 1  {faces}", "Another term")
    assert (upp(life), life.sheet.age, life.cash, life.benefits) == (scores, age, cash, benefits)
    assert "Another term" not in labels(life)


def test_no_injury_takes_a_score_below_1():
    assert upp(after(a_life("123A77"), "1 1  6  1 6", "Another term")) == "111A77"


@pytest.mark.parametrize(
    ("served", "faces", "scores"),
    [
        (4, "2 3", "789A77"),
        (4, "2 2", "788A77"),
        (4, "1 2", "778A77"),
        (4, "1 1", "678A77"),
        (5, "1 1", "677A77"),
        (6, "1 1", "667A77"),
        (7, "1 1", "567A77"),
        (8, "1 1", "567977"),
    ],
)
def test_ageing_takes_from_the_highest_scores(served, faces, scores):
    life = a_life(served=served, age=30, stage="training", skill_throws=1, most_terms=1)
    assert upp(after(life, f"1  {faces}", "Service")) == scores


def test_ageing_begins_at_34():
    life = a_life(served=3, age=29, stage="training", skill_throws=1, most_terms=1)
    assert (after(life, "1", "Service").sheet.age, throws.ageing_in_words(life)) == (33, "")


@pytest.mark.parametrize(("faces", "offered"), [("2 2", (False, True)), ("2 3", (True, True)), ("6 6", (True, False))])
def test_re_enlistment_decides_whether_one_may_stay_or_leave(faces, offered):
    life = after(a_life(stage="training", skill_throws=1), f"1  {faces}", "Service")
    assert ("Another term" in labels(life), "1 in cash, 0 in kind" in labels(life)) == offered


@pytest.mark.parametrize(
    ("career", "rank", "faces", "new_rank", "skill_throws"),
    [
        ("Navy", 0, "3 3  1 1", 0, 1),
        ("Navy", 0, "3 3  6 6  1 1", 1, 2),
        ("Navy", 0, "3 3  6 6  6 6", 2, 3),
        ("Navy", 5, "3 3  6 6", 6, 2),
        ("Navy", 6, "3 3", 6, 1),
        ("Scout", 0, "3 3", 0, 2),
    ],
)
def test_a_term_earns_a_skill_and_one_more_for_each_rise(career, rank, faces, new_rank, skill_throws):
    life = after(a_life(career=career, rank=rank), faces, "Another term")
    assert (life.service.rank, life.skill_throws, life.terms, life.benefits) == (new_rank, skill_throws, 2, 2)


@pytest.mark.parametrize(("rank", "last"), [(0, "commission"), (5, "promotion"), (6, "to survive")])
def test_a_term_quotes_only_the_rise_that_is_possible(rank, last):
    assert throws.term_in_words(GAME, a_life(), table.find(GAME, "Navy"), rank).endswith(last)


@pytest.mark.parametrize(("edu", "count"), [("7", 3), ("8", 4)])
def test_advanced_education_needs_edu_8(edu, count):
    assert len(labels(a_life(f"7777{edu}7", stage="training", skill_throws=1))) == count


def test_a_score_rises_by_1_and_no_higher_than_15():
    life = a_life("EF7777", stage="training", skill_throws=3)
    assert upp(after(after(life, "1", "Personal"), "2", "Personal")) == "FF7777"


def test_basic_training_gives_one_skill_in_a_later_career():
    life = after(a_life(career="Scout", stage="career"), "6 6", "Drifter")
    assert skills.levels(life.sheet) == {"Streetwise": 0}


def test_the_draft_is_offered_once_with_the_mean_of_its_services_odds():
    life = a_life("777777", career=None, stage="rejected", terms=0)
    drift, draft = choices.of(GAME, life)
    mean = sum(throws.odds(GAME, life, table.find(GAME, name), "Survival") for name in living.DRAFT) / 6
    assert f"{round(100 * mean)}%" in draft.prospect()
    assert after(life, "6 6", drift.label).service.career == "Drifter"
    assert labels(replace(life, was_drafted=True)) == ["Drift"]


@pytest.mark.parametrize(("rank", "count"), [(3, 2), (4, 3), (6, 5)])
def test_a_rank_of_4_or_more_earns_more_benefits(rank, count):
    assert living.benefit_throws(a_life(rank=rank, served=2)) == count


def test_only_three_benefits_in_a_life_are_cash():
    life = a_life(served=4, cash_throws=1)
    assert labels(life)[1:] == ["2 in cash, 2 in kind", "1 in cash, 3 in kind", "0 in cash, 4 in kind"]
    assert [each.prospect().partition(";")[0] for each in choices.of(GAME, life)[1:3]] == [
        "Cr2,000-100,000",
        "Cr1,000-50,000",
    ]
    assert after(life, "1 1  1 1", "2 in cash, 2 in kind").cash_throws == 3
    assert choices.of(GAME, a_life())[1].prospect() == "Cr1,000-50,000"


@pytest.mark.parametrize(
    ("served", "benefits", "faces", "pension", "cash"), [(4, 1, "1", 0, 1000), (5, 1, "1", 10_000, 5000)]
)
def test_five_terms_earn_a_pension_and_1_on_cash(served, benefits, faces, pension, cash):
    life = after(a_life(served=served, benefits=benefits), faces, "1 in cash, 0 in kind")
    assert (life.sheet.pension, life.cash) == (pension, cash)
    assert life.story[0].startswith(f"spent {4 * served} years in the Navy")


def test_disgrace_forfeits_the_pension():
    life = after(a_life(served=5, benefits=0, mishap="was thrown out"), "", "Muster out")
    assert (life.sheet.pension, life.story) == (0, ("spent 22 years in the Navy, and was thrown out",))


@pytest.mark.parametrize(("rank", "faces", "grants"), [(4, "6 6", ()), (5, "6 6 6", ("Explorers' Society",))])
def test_a_rank_of_5_adds_1_to_a_benefit_and_a_grant_comes_once(rank, faces, grants):
    life = a_life(rank=rank)
    assert after(life, faces, labels(life)[-1]).grants == grants


@pytest.mark.parametrize(("faces", "weapon"), [("", "Auto Pistol"), ("5", "Blade")])
def test_a_weapon_suits_the_better_skill_and_a_second_is_a_level_of_it(faces, weapon):
    life = a_life(served=2)
    if faces:
        life = replace(after(replace(life, stage="training", skill_throws=2), faces, "Service"), stage="term over")
    life = after(life, "3 3", "0 in cash, 2 in kind")
    assert [(item.name, item.count) for item in life.sheet.gear] == [(weapon, 1)]
    assert sum(skills.levels(life.sheet).values()) == 1 + bool(faces)


@pytest.mark.parametrize(("most_terms", "stage"), [(1, "done"), (2, "career")])
def test_a_life_is_done_after_its_last_term(most_terms, stage):
    assert after(a_life(most_terms=most_terms), "1", "1 in cash, 0 in kind").stage == stage


class Always:
    """Show the same face on every die."""

    def __init__(self, face):
        self.face = face

    def roll(self, count):
        return (self.face,) * count


def test_a_quick_character_stays_for_four_terms_and_takes_half_in_cash():
    life = choices.quick(GAME, Always(4), "Ash", "Scout", None)
    assert (life.terms, life.cash_throws, len(life.tickets)) == (4, 2, 2)
    assert {each.label for each in life.throws if each.label.endswith("skills")} == {
        f"{name} skills" for name in table.SKILL_TABLES
    }


def test_a_quick_character_who_loses_a_career_drifts():
    life = choices.quick(GAME, Always(2), "Ash", "Navy", 3)
    assert {service.career for service in life.sheet.careers} == {"Drifter"}


def test_a_new_characters_card_counts_skills_at_0_and_shows_no_empty_purse():
    life = after(a_life(career=None, stage="schooling"), "", "Medical school")
    assert (joining.best_skills(life.sheet), joining.belongings(life)) == ("3 at level 0", "")
    life = after(a_life(stage="training", skill_throws=2), "1", "Service")
    assert joining.best_skills(life.sheet) == "Comms 1"


@pytest.mark.parametrize(("face", "career"), list(enumerate(living.DRAFT, 1)))
def test_the_draft_reads_one_die(face, career):
    life = a_life(career=None, stage="rejected", terms=0)
    assert after(life, f"{face}  6 6", "The draft").service.career == career


def test_only_survival_fails_on_a_natural_2_whatever_is_added():
    life, navy = a_life("777FF7", career=None), table.find(GAME, "Navy")
    easy = replace(navy, throws=dict.fromkeys(navy.throws, table.Target("INT", 5)))
    assert [throws.odds(GAME, life, easy, kind) * 36 for kind in ("Qualification", "Survival")] == [36, 35]


@pytest.mark.wording
def test_the_story_tells_each_career_and_the_news_tells_each_loss():
    life = after(a_life(career="Scout"), "1 1  1  5", "Another term")
    assert life.news[-1] == "The injury costs 5 END."
    assert after(life, "1", "1 in cash, 0 in kind").story == ("spent 6 years as a Scout, and was badly injured",)
    life = a_life(career="Drifter")
    again = replace(life, sheet=replace(life.sheet, careers=life.sheet.careers * 2))
    assert after(again, "1", "1 in cash, 0 in kind").story == ("spent 4 more years as a Drifter",)


@pytest.mark.parametrize("face", [1, 2, 6])
def test_one_die_picks_a_quick_characters_career_among_the_six_that_suit_best(face):
    life = choices.quick(GAME, ScriptedDice([*[4] * 12, face], then=Always(4)), "Ash", None, 1)
    young = living.begin(GAME, Always(4), "Ash", None, 1)

    def chance_of_a_term(career):
        return throws.odds(GAME, young, career, "Qualification") * throws.odds(GAME, young, career, "Survival")

    best_first = sorted(table.careers(GAME)[:-1], key=chance_of_a_term, reverse=True)
    assert life.wanted == best_first[face - 1].name
    assert [each.faces for each in life.throws if each.label == "Which career"] == [(face,)]


def test_a_quick_character_who_is_thrown_out_of_a_career_drifts():
    qualifies_and_has_a_mishap = [*[4] * 12, 6, 6, 1, 1, 2]
    life = choices.quick(GAME, ScriptedDice(qualifies_and_has_a_mishap, then=Always(4)), "Ash", "Navy", 2)
    assert [service.career for service in life.sheet.careers] == ["Navy", "Drifter"]


def test_a_card_counts_the_skills_at_0_beside_the_trained_ones():
    life = after(a_life(career=None, stage="schooling"), "", "Medical school")
    sheet = replace(life.sheet, skills=(*life.sheet.skills, SheetSkill("Broker", 2)))
    assert joining.best_skills(sheet) == "Broker 2, 3 at level 0"


@pytest.mark.parametrize(("typed", "target"), [("Int 6+", table.Target("INT", 6)), ("10", table.Target("", 10))])
def test_a_throw_of_a_table_has_its_characteristic_and_its_number(typed, target):
    assert table.read_target(typed) == target


@pytest.mark.parametrize("entry", ["+1 Dex", "1 dex", "Dex +1"])
def test_a_raised_score_is_read_either_way_round(entry):
    assert table.raised_score(entry) == "DEX"
