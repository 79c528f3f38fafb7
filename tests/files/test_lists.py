"""Test cargo, money and tables as people write them."""

import re

import pytest

from bot.files import book_tables, cargo_lists, encounter_tables
from rules import Refusal
from rules.basics import parsing
from rules.engine import editions
from rules.worlds import profiles


def lots(source):
    found, _ = cargo_lists.read_cargo(source)
    return [(lot.name, lot.tons, lot.value and parsing.credits(lot.value), lot.banned_at) for lot in found]


@pytest.mark.parametrize(
    ("line", "lot"),
    [
        ("10 tons of textiles", ("textiles", 10, None, None)),
        ("1,200 tons of ore, 5000", ("ore", 1200, 5000, None)),
        ("Copper (6 dt) Cr30,000", ("Copper", 6, 30_000, None)),
        ("Copper (6 dt, Cr30,000)", ("Copper", 6, 30_000, None)),
        ("Wool - 12 tons", ("Wool", 12, None, None)),
        ("Wool: 2.5t, worth 6,000 credits", ("Wool", 2.5, 6000, None)),
        ("12 dtons Wool worth 6k", ("Wool", 12, 6000, None)),
        ("Wool, Cr6,000, 12 tons", ("Wool", 12, 6000, None)),
        ("4 tons of gin at Cr500 per ton", ("gin", 4, 2000, None)),
        ("2 tons of rifles, MCr.5, banned at law 6", ("rifles", 2, 500_000, "6")),
        ("- **Wool**: 12 tons", ("Wool", 12, None, None)),
        ("1. *Wool*, 12, , 6", ("Wool", 12, None, "6")),
        ("Rifles, , Cr50", ("Rifles", None, 50, None)),
        ("20 ton launch, 20", ("20 ton launch", 20, None, None)),
        ("Crate 12", ("Crate 12", None, None, None)),
        ("TL 9 tools, 3", ("TL 9 tools", 3, None, None)),
        ("*Star* gin, 3", ("*Star* gin", 3, None, None)),
    ],
)
def test_a_typed_lot(line, lot):
    assert lots(line) == [lot]


WOOL_AND_RESIN = [("Wool", 12, 6000, None), ("Resin", 5, 9500, None)]
LISTS = {
    "table": "## Hold\n\n| Name | Tons | Value |\n|:--|--:|--:|\n| **Wool** | 12 | Cr6,000 |\n"
    "| `Resin` | 5 | 9,500 |\n| **Total** | 17 | |",
    "list": "# Hold\n\n* **Wool**, 12 tons, Cr6,000\n* Resin (5 t) Cr9,500\n\n**Total:** 17 tons",
    "headed list": "In the hold:\n- Wool, 12, 6,000\n- Resin, 5, 9,500\n- Total, 17",
    "other headings": "Item\tTonnage\tValue (Cr)\nWool\t12\t6000\nResin\t5\t9500",
}


@pytest.mark.parametrize("as_source", [str, str.encode], ids=["typed", "file"])
@pytest.mark.parametrize("text", LISTS.values(), ids=LISTS)
def test_a_list_gives_the_same_lots_typed_or_in_a_file(text, as_source):
    assert lots(as_source(text)) == WOOL_AND_RESIN


def test_a_typed_header_gives_the_order_of_the_columns():
    assert lots("Name, Value, Tons\nWool, Cr6,000, 12\nResin, 9,500, 5") == WOOL_AND_RESIN


def first_number(refusal):
    return int(re.search(r"\d+", str(refusal))[0])


@pytest.mark.parametrize(
    ("source", "code", "line"),
    [
        (b"Name,Tons,Value,Notes\nWool,4,900,baled\nOre,10,60,500", "ambiguous_columns", 3),
        (b"Name,Tons,Value,Notes\nOre,10,Cr60,000", "ambiguous_columns", 2),
        (b"Name,Tons,Value\nOre,1,000", "ambiguous_columns", 2),
        (b"Name;Tons\nWool;2\nOre;1.125", "ambiguous_columns", 3),
        ("Wool;2\nOre;1,125", "bad_line", 2),
        ("Ore, 1, MCr37,080", "ambiguous_comma", None),
    ],
)
async def test_a_figure_that_could_be_two_things_is_refused(source, code, line):
    with pytest.raises(Refusal) as refused:
        lots(source)
    assert refused.value.code == code
    assert line is None or first_number(refused.value) == line


def test_a_column_of_other_numbers_is_no_cut_figure():
    assert lots(b"Name,Tons,Value,Cost\nOre,10,60,500\nGin,1,700,650") == [("Ore", 10, 60, None), ("Gin", 1, 700, None)]


def test_every_table_refuses_a_row_with_more_cells_than_its_header():
    with pytest.raises(Refusal) as refused:
        encounter_tables.read(b"Port,Roll,Ship,Name,Notes\nC,8,A,Patience,Slow, and armed", None)
    assert (refused.value.code, first_number(refused.value)) == ("ambiguous_columns", 2)
    classic = editions.read("classic")
    goods = b"D66;Goods;Base;Purchase;Resale;Quantity;Tons;Banned\n11;Ore;5;;;1D;1,250;"
    with pytest.raises(Refusal) as refused:
        book_tables.read(goods, next(each for each in classic.tables if each.name == "goods"), classic)
    assert (refused.value.code, first_number(refused.value)) == ("ambiguous_columns", 2)


@pytest.mark.parametrize(
    ("typed", "amount"),
    [
        ("MCr.5", 500_000),
        ("-kCr.25", -250),
        ("Cr.5k", 500),
        ("Cr.500", 500),
        ("MCr. 5", 5_000_000),
        ("MCr.1.5", 1_500_000),
        ("MCr1,5", 1_500_000),
        ("1,000,000k", 10**9),
    ],
)
def test_a_point_after_the_unit(typed, amount):
    assert parsing.credits(typed) == amount


@pytest.mark.parametrize("typed", ["MCr37,080", "37,080 MCr", "1,500k", "-Cr1,250M"])
def test_a_comma_in_thousands_or_millions_is_ambiguous(typed):
    with pytest.raises(Refusal) as refused:
        parsing.credits(typed)
    assert refused.value.code == "ambiguous_comma"


@pytest.mark.parametrize("typed", ["B-7A5648-A", "b–7a5648–a", "B-7A5-648-A", "B 7A5648 A", "B-7-A-5-6-4-8-A"])
def test_a_profile_with_more_dashes(typed):
    assert profiles.read_uwp(typed) == "B7A5648-A"
