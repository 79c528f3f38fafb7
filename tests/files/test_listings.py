"""Test sector listings with legends, stray columns and subsector headings."""

import pytest

from bot.files import sector_files
from rules.worlds.features import read_bases


def read(text):
    return [(world.name, world.hex, world.bases, world.zone) for world in sector_files.read(text.encode()).worlds]


@pytest.mark.parametrize(
    "names",
    [
        ("Ambersley    A", "Port Of Lost Z B", "Hask         F"),
        ("A  Ambersley", "B  Port Of Lost Z", "F  Hask"),
        ("Ambersley A", "Port Of Lost Z B", "Hask F"),
        ("1. Ambersley", "2. Port Of Lost Z", "3. Hask"),
        ("Deep  Ambersley", "Deep  Port Of Lost Z", "Rim   Hask"),
    ],
)
def test_a_column_beside_the_names_is_left_out(names):
    listing = "".join(
        f"{name:22} {hex} B564779-9  Ag\n" for name, hex in zip(names, ("0103", "1102", "1218"), strict=True)
    )
    assert [name for name, *_ in read(listing)] == ["Ambersley", "Port Of Lost Z", "Hask"]


def test_names_that_only_end_in_letters_keep_them():
    assert [name for name, *_ in read("Sirius B 0103 B564779-9\nMizar A 0104 B564779-9")] == ["Sirius B", "Mizar A"]


@pytest.mark.parametrize(
    "heading", ["Subsector {}", "# SUBSECTOR {}: Deep", "== Deep Subsector ({}) ==", "{} - Deep subsector"]
)
def test_hexes_that_start_again_are_placed_by_their_subsector(heading):
    listing = "".join(f"{heading.format(letter)}\nWorld{letter} 0810 B564779-9\n" for letter in "ABP")
    assert [hex for _, hex, *_ in read(listing)] == ["0810", "1610", "3240"]


def test_a_subsector_column_places_them_too_but_leaves_whole_hexes_alone():
    sheet = "Subsector,Hex,Name,UWP\nA,0101,Hask,B564779-9\nF,{},Corrow,B564779-9"
    assert read(sheet.format("0101"))[1][1] == read(sheet.format("0911"))[1][1] == "0911"


@pytest.mark.parametrize(
    "legend", ["# P: Pirate base\n# X: Naval depot", "Key: P - pirates; X - navy and G = gas giant"]
)
def test_a_legend_decides_what_its_letters_mean(legend):
    listing = f"Hask 0101 B564779-9  P  Ag\nCorrow 0102 B564779-9  X  Ag\nTamsin 0103 B564779-9  S  Ag\n{legend}"
    assert [bases for _, _, bases, _ in read(listing)] == ["", "N", "S"]


@pytest.mark.parametrize(
    ("typed", "naval", "scout"),
    [("INS", True, True), ("NSI", True, True), ("TAS", False, False), ("MINE", False, False)],
)
def test_an_unknown_letter_leaves_the_known_ones_their_meaning(typed, naval, scout):
    bases = read_bases(typed)
    assert (bases.naval, bases.scout, bool(bases.unread)) == (naval, scout, True)


def test_a_listing_takes_a_dash_after_the_starport():
    assert read("Hask 0101 B-564779-9  N  Ag") == [("Hask", "0101", "N", "")]
