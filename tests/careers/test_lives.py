"""Test rolling up a character, by taps and in one step."""

import random
import re
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from bot import real_time
from bot.cards import fitting
from bot.storage import drafts
from bot.storage.documents import form_of
from rules.basics import formatting, limits
from rules.careers import choices, table
from rules.state.campaign import Campaign
from rules.state.life import Life
from tests.harness import BOOKS, contents, open_game
from tests.random_play import SeededDice

# Ash is 789A87, and goes to a technical school.
ASH = "as zed\ndice 3 4  4 4  4 5  5 5  4 4  3 4\n/crew create Ash\n= private\npick school Technical"
# In the Navy she is commissioned and promoted, and learns Gunner, Pilot and Navigation.
A_TERM = "dice 3 3  3 3  4 4  3 3\npick career Navy\ndice 4\npress service\ndice 6\npress specialist"
A_TERM += "\ndice 5  3 3\npress advanced"


async def test_a_life_ends_in_a_request_that_tells_it_and_keeps_its_dice(books):
    await books(f"""
        {ASH}
        {A_TERM}
        dice 3
        pick leave 1 in cash
        press finish
        = public
        = buttons approve why
        = shows Lieutenant
        = shows number 1
        = crew {{"Ilse": "aboard", "Dov": "aboard"}}
        press why
        = shows Navy, commission
        as referee
        /lsu week
        /undo
        press approve
        = sheets.Ash.upp "789A87"
        = sheets.Ash.age 22
        = sheets.Ash.careers {{"Navy": 1}}
        = sheets.Ash.skills.Navigation 1
        = sheets.Ash.skills.Zero-G 1
        = sheets.Ash.skills.Comms 0
        = wallets {{"Ash": 10000}}
        = state.passages {{}}
        = state.crew.2.player.name "zed"
    """)


async def test_skills_have_the_editions_names(books):
    await books(f"/campaign rule edition value:mongoose\n{ASH}\n{A_TERM}\n= shows Astrogation 1\n= shows Vacc Suit 1")


@pytest.mark.parametrize(
    ("faces", "upp", "age"), [("1 5", "784A87", 20), ("2", "789A87", 20), ("5", "789A87", 24), ("6 1 6", "563A87", 20)]
)
async def test_a_natural_2_is_a_mishap_and_not_a_death(books, faces, upp, age):
    await books(f"""
        {ASH}
        dice 3 3  1 1  {faces}
        pick career Navy
        = no-buttons stay
        press leave
        press finish
        as referee
        press approve
        = sheets.Ash.upp "{upp}"
        = sheets.Ash.age {age}
        = sheets.Ash.careers {{"Navy": 0}}
    """)


async def test_a_draftee_has_no_commission_at_first_and_a_natural_12_must_stay(books):
    await books(f"""
        {ASH}
        dice 1 1
        pick career Navy
        dice 4  3 3
        press draft
        dice 1  6 6
        press personal
        = buttons stay
        = no-selects leave
    """)


async def test_each_quoted_chance_equals_an_enumeration(books):
    card = (await books(f"{ASH}\n{A_TERM}\ndice 3\npick leave 1 in cash")).card
    (select,) = [each for each in card.controls if each.key == "career"]
    modifiers = dict(zip(("Str", "Dex", "End", "Int", "Edu", "Soc"), (0, 0, 1, 1, 0, 0), strict=True))
    rows = {(row.career, row.row): row.entry for row in table.TABLE.in_force(Campaign()) if row.table == "Throws"}

    def enumerated(career, kind, more=0):
        score, least = rows[career, kind].rstrip("+").split()
        totals = [a + b for a, b in product(range(1, 7), repeat=2) if kind != "Survival" or a + b > 2]
        return formatting.percent(Fraction(sum(total + modifiers[score] + more >= int(least) for total in totals), 36))

    assert len(select.items) == 23
    for item in select.items:
        expected = ["100%" if item.value == "Drifter" else enumerated(item.value, "Qualification", -2)]
        expected += [enumerated(item.value, kind) for kind in ("Survival", "Commission") if (item.value, kind) in rows]
        assert re.findall(r"\d+%", item.detail) == expected, item.value


async def test_ageing_is_quoted_before_the_fourth_term_and_five_terms_earn_a_pension(books):
    term = "dice 1\npress service\ndice 1 {}\npress service"
    await books(f"{ASH}\ndice 6 6\npick career Drifter\n{term.format('3 3')}")
    await books(f"dice 6 6\npress stay\n{term.format('3 3')}\n= omits ageing")
    await books(f"dice 6 6\npress stay\n{term.format('3 3')}\n= shows 17% that ageing costs up to 3 points")
    await books(f"dice 6 6\npress stay\n{term.format('1 1  3 3')}\ndice 6 6\npress stay\n{term.format('6 6  3 3')}")
    await books("""
        dice 6 1 1  3 4
        pick leave 3 in cash
        press finish
        as referee
        press approve
        = sheets.Ash.upp "678A87"
        = sheets.Ash.skills.Streetwise 10
        = gear.Ash {"Auto Pistol": 1}
        = wallets.Ash 12000
        /wait days:28
        = wallets.Ash 12767
    """)


@pytest.mark.parametrize("seed", range(12))
async def test_four_terms_take_at_most_25_taps_on_cards_that_fit_and_resume_after_a_restart(tmp_path, seed):
    rng = random.Random(seed)
    async with open_game(tmp_path, then=SeededDice(rng)) as game:
        await game(BOOKS)
        await game.line("as zed")
        await game.line("/crew create Ash terms:4")
    async with open_game(tmp_path, then=SeededDice(rng)) as game:
        await game("as zed")
        reply, taps = await game.line("/crew create ASH"), 0
        while reply.private:
            assert fitting.fitted(reply.card) == [reply.card]
            lines = [f"press {key}" for key in reply.buttons if key not in ("abandon", "finish")]
            lines += [f"pick {key} {rng.choice(labels)}" for key, labels in reply.selects.items()]
            reply, taps = await game.line(rng.choice(lines)), taps + 1
        assert taps <= 25
        assert "approve" in reply.buttons
        assert len(fitting.fitted(reply.card)) == 1


async def test_a_user_has_one_draft_and_the_request_counts_the_lives_that_they_began(books):
    await books(f"""
        {ASH}
        /crew create Birch
        = refused draft_open
        as sam
        pick career Navy
        = refused choice_closed
        as zed
        press abandon
        /crew create Birch career:Navvy
        = refused unknown_career
        = shows Navy
        /crew create Ilse
        = refused name_taken
    """)
    assert "number 2" in (await books.line("/crew create Birch quick:true")).text
    await books("/crew create Cedar quick:true\n= refused already_asked_to_join\nas referee\npress approve\nas zed")
    assert "number 1" in (await books.line("/crew create Cedar quick:true")).text


async def test_a_draft_lapses_after_30_days(books, monkeypatch):
    await books(ASH)
    later = real_time.now() + drafts.KEPT
    monkeypatch.setattr(real_time, "now", lambda: later)
    await books("pick career Navy\n= refused choice_closed")


async def test_join_offers_a_life(books):
    await books("as zed\n/status\n= buttons join create\npress create")
    await books(f"dice {'1 ' * 12}\nfill name:Ash\n= selects school")


async def test_ship_shares_count_towards_a_ship_and_a_granted_one_is_put_to_the_referee(books):
    scores = "6 6 " * 6
    await books(f"""
        /world edit Halcyon here:true
        dice {scores}
        /crew create Ash career:Scout terms:1
        dice 6 6  6 6
        pick school Technical
        dice 1
        press service
        dice 1
        press service
        dice 6
        pick leave 0 in cash
        = buttons grant withhold
        press grant
        = shows Ash
        = ships {{"Courier Vessel": "Halcyon"}}
        = state.fleet.0.ship.design.tons 100
        dice {scores}
        /crew create Birch career:Belter terms:1
        dice 6 6  6 6
        pick school Technical
        dice 1
        press service
        dice 1
        press service
        dice 5 4
        pick leave 0 in cash
        /ship buy ship:A name:Wren
        = cash 1000000
        = state.fleet.1.ship.mortgage.payment 151459
        = state.crew.2.name "Birch"
        = state.crew.2.ship_shares 0
    """)


async def test_a_referees_quick_character_joins_at_once_and_an_npc_can_have_a_career(books):
    hand = await books.line("/crew create Ash quick:true career:Merchant terms:2")
    assert (hand.summary["crew"]["Ash"], (await books.state())[0].crew[2].player) == ("aboard", None)
    npc = await books.line("/npc add name:Vance career:Rogue")
    assert npc.private
    assert "Vance spent" in npc.text


def test_10000_quick_characters_are_valid_and_fit_the_tables_odds():
    game, dice = Campaign(), SeededDice(random.Random(1))
    names, passed, expected = [each.name for each in table.careers(game)], Counter(), Counter()
    for number in range(10_000):
        life = choices.quick(game, dice, "Ash", names[number % 24], 1 + number % 7)
        assert form_of(Life).validate_json(form_of(Life).dump_json(life)).sheet == life.sheet
        assert min(vars(life.sheet.characteristics)[name] for name in ("STR", "DEX", "END", "INT")) >= 1
        assert life.terms == 1 + number % 7
        for thrown in [each for each in life.throws if each.label.endswith(("qualification", "survival"))]:
            least = max(thrown.target - (thrown.total - thrown.natural), 3 if "survival" in thrown.label else 2)
            expected[thrown.label] += sum(a + b >= least for a, b in product(range(1, 7), repeat=2)) / 36
            passed[thrown.label] += thrown.passed
    assert len(expected) == 47
    assert all(passed[label] == pytest.approx(expected[label], rel=0.12) for label in expected)


async def own_rows(books):
    """Return the heading of the table of careers, and the rows of the Navy under another name."""
    heading, *rows = contents(await books("/books table careers")).decode("utf-8-sig").splitlines()
    return heading, [row.replace("Navy", "Courier") for row in rows if row.startswith("Navy")]


async def test_a_referees_own_careers_are_checked_by_line_and_keep_the_drifter(books):
    heading, rows = await own_rows(books)
    own = [heading, *rows]
    bad = books.file("bad.csv", "\n".join([*own[:3], "Courier,Throws,Commission,Luck 7+"]))
    await books(f"/books table careers file:{bad}\n= refused bad_line\n= shows Line 4")
    reply = await books(f"/books table careers file:{books.file('own.csv', chr(10).join(own))}\n{ASH}")
    assert reply.selects["career"] == ["Courier", "Drifter"]


async def test_a_debt_from_a_life_is_not_brought_aboard_and_its_tickets_are(books):
    await books(f"""
        {ASH}
        {A_TERM}
        dice 1 1  3
        press stay
        dice 1
        pick leave 0 in cash
        press finish
        as referee
        press approve
        = wallets {{}}
        = state.passages {{"low": 1}}
    """)


def test_only_so_many_careers_are_offered_and_the_drifter_is_one(monkeypatch):
    monkeypatch.setattr(limits, "CAREERS", 3)
    names = [each.name for each in table.careers(Campaign())]
    assert (len(names), names[-1]) == (3, "Drifter")


@pytest.mark.parametrize(
    "row", ["Service,7,Pilot", "Cash,8,1000", "Benefits,8,Weapon", "Ranks,7,Admiral", "Ranks,1,Mate [Pilot 99]"]
)
async def test_a_row_past_the_end_of_its_table_or_with_a_bad_rank_is_refused(books, row):
    heading, _ = await own_rows(books)
    await books(
        f"/books table careers file:{books.file('bad.csv', f'{heading}{chr(10)}Courier,{row}')}\n= refused bad_line"
    )


async def test_a_career_that_lacks_the_first_row_of_a_table_is_not_offered(books):
    heading, rows = await own_rows(books)
    own = "\n".join([heading, *(row for row in rows if ",Service,1," not in row)])
    reply = await books(f"/books table careers file:{books.file('own.csv', own)}\n{ASH}")
    assert reply.selects["career"] == ["Drifter"]
