"""Test values and names as people type them."""

import random
import shutil
import sqlite3
from contextlib import closing, suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.cards import text
from bot.commands import suggestions
from bot.files import cargo_lists
from bot.terminal import lines
from rules import Refusal
from rules.basics import parsing
from rules.basics.rounding import divided_up
from rules.worlds import hexes, profiles
from tests.harness import HERE, open_game


@pytest.mark.parametrize(
    "typed", ["1000,000", "15,0000", "1,00,000", "1.000", "1.0000", "15 00", "1 5k", "kCr5k", "5 5", "1,5", "--5"]
)
def test_an_ambiguous_amount_is_refused(typed):
    with pytest.raises(Refusal):
        parsing.credits(typed)


def test_an_amount_written_in_any_accepted_way_reads_back_the_same():
    rng = random.Random(1)
    for _ in range(2000):
        amount = rng.randrange(10 ** rng.randint(1, 12)) * rng.choice([1, 1000])
        figures = [
            str(amount),
            f"{amount}.00",
            f"{amount},00",
            *(f"{amount:,}".replace(",", mark) for mark in ", '\xa0’"),
        ]
        figure, sign = rng.choice(figures), rng.choice(["", "+", "-", "\u2212"])
        ways = [f"{sign}{figure}", f"{sign}Cr{figure}", f"cr. {sign}{figure}", f"{sign} {figure} credits"]
        ways += [f"{sign}{amount // 1000}.{amount % 1000:03}k", f"{sign}MCr {amount // 10**6}.{amount % 10**6:06}"]
        typed = rng.choice(ways)
        assert parsing.credits(typed) == (amount if sign in "+" else -amount), typed


@pytest.mark.parametrize(("typed", "hex"), [("12-3", "1203"), ("1 2", "0102"), ("3,20", "0320"), ("'0102", "0102")])
def test_hexes(typed, hex):
    assert hexes.read_hex(typed) == hex


@pytest.mark.parametrize("typed", ["1-2-3", "1 203", "12.3", "12", "120-3"])
def test_what_is_no_hex(typed):
    with pytest.raises(Refusal):
        hexes.read_hex(typed)


@pytest.mark.parametrize(
    "line",
    [
        "Big rifles,2,Cr6,000,6",
        "Big rifles,2, 6000 ,6",
        "Big rifles, 2,Cr6,000, 6",
        "Big rifles , 2 tons, 6,000, 6",
        "Big rifles   2   6 000   6",
        "Big rifles;2,0;6000;6",
    ],
)
def test_a_cargo_line_with_any_spacing(line):
    (lot,), _ = cargo_lists.read_cargo(line)
    assert (lot.name, lot.tons, parsing.credits(lot.value), lot.banned_at) == ("Big rifles", 2, 6000, "6")


async def test_a_cargo_line_that_could_mean_two_things(game):
    await game('/cargo form lots:"Ore,1,000"\n= refused bad_line')


@pytest.mark.parametrize(("name", "typed"), [("Ærø", "aero"), ("Αθήνα", "ΑΘΗΝΑ"), ("Ёлка", "елка"), ("İzmir", "izmir")])
async def test_names_in_any_script_are_found_without_case_or_accents(game, name, typed):
    await game(
        f"""
        as {name}
        /roll 2D
        /world add name:{name}
        /crew add name:{name}
        /crew edit name:{typed} admin:2
        /world show name:{typed}
        /log search text:{typed} 2D
        = selects entry
    """.replace("/roll", "dice 1 2\n/roll")
    )
    for suggester in (suggestions.worlds, suggestions.crew):
        assert [value for _, value in await suggester(await game.turn(), typed, {})] == [name]


async def test_names_that_differ_by_an_accent_stay_apart(game):
    await game("""
        /crew add name:René
        /crew add name:Renè
        /crew edit name:rene admin:1
        = refused ambiguous_name
        /crew edit name:RENÉ admin:2
        = state.crew.0.skills.0.level 2
        /world add name:Verite
        /world add name:Vérité
        /jump to:vérité
        = world "Vérité"
    """)


async def test_what_a_release_stored_is_found_without_accents(tmp_path):
    shutil.copy(HERE / "formats" / "1.db", tmp_path / "purser.db")
    with closing(sqlite3.connect(tmp_path / "purser.db")) as connection, connection:
        connection.execute("UPDATE entries SET folded = replace(folded, 'harbour', 'hårbour')")
        connection.execute("UPDATE worlds SET folded = 'hälcyon' WHERE folded = 'halcyon'")
    async with open_game(tmp_path) as game:
        await game("/log search text:harbourmaster\n= shows kim\n/world show name:Halcyon")


def test_a_link_stays_a_link_and_the_rest_stays_text():
    link = "https://example.org/wiki/Free_Trader_(A)?a=~1#x_y"
    assert text.escape(f"_see_ {link} [x]({link}) http://a/@everyone") == (
        f"\\_see\\_ {link} \\[x\\]({link}) http://a/@\u200beveryone"
    )


@pytest.mark.parametrize("path", [r"C:\Users\kim\new sector.tab", "d:/games/a.csv", r"\\nas\games\a.csv"])
@pytest.mark.parametrize("line", ["file:{} sector:A", 'file:"{}" sector:A', "{} sector:A", "sector:A file: {}"])
def test_a_windows_path_is_a_file_option(line, path):
    assert lines.split_values(["file", "sector"], line.format(path), "") == {"file": path, "sector": "A"}


@settings(max_examples=300)
@given(st.text(st.sampled_from("019 ,.-'|;kMCrAé٣²\n\t") | st.characters()))
def test_no_text_crashes_a_reader(typed):
    readers = [parsing.credits, parsing.date, parsing.integer, hexes.read_hex, profiles.read_uwp, profiles.read_law]
    for read in [*readers, cargo_lists.read_cargo]:
        with suppress(Refusal):
            read(typed)
    assert parsing.fold(parsing.fold(typed)).split() == parsing.fold(typed).split()


@pytest.mark.parametrize(("amount", "share"), [(0, 0), (1, 1), (100, 1), (101, 2), (10**20 + 1, 10**18 + 1)])
def test_a_share_of_money_is_rounded_up_exactly(amount, share):
    assert divided_up(amount, 100) == share
