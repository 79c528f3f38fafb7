import csv
import random
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.files import sector_files
from rules import Refusal
from rules.state.world import World
from rules.worlds import features
from tests.harness import HERE, SHARED, contents, needs_shared

CSV = "Name,Hex,UWP,Bases,Zone\nAñil,0101,A788899-C,NS,\n*Star*,0102,C562444-8,,A\n,0203,?56????-?,S,R\n"
WORLDS = [
    ("Añil", "0101", "A788899-C", "NS", ""),
    ("*Star*", "0102", "C562444-8", "", "A"),
    ("", "0203", "?56????-?", "S", "R"),
]
TAB = CSV.replace(",", "\t")
COLUMN = """\
# A comment that mentions 0909 B000000-0
Hex  Name   UWP       Remarks {Ix}  (Ex)    [Cx]   N  B  Z PBG W A  Stellar
---- ------ --------- ------- ----- ------- ------ -- -- - --- - -- -------
0101 Añil   A788899-C Ri      { 1 } (A46+2) [1716] B  NS - 503 6 Im M0 V
0102 *Star* C562444-8 Ni      { 1 } (A46+2) [1716] Nc -  A 503 6 Im M0 V
0203        ?56????-?                              -  S  R ??? 6 Im M0 V
"""
LEGACY = """\
Invented Reach
 1-13: Name
15-18: HexNbr
....+....1....+....2
@A Subsector
Añil          0101 A788899-C  A Ri                 703 Im F7 V
*Star*0102 C562444-8    Ni O:0101 0527A  603 Na M1V D
$0101 0102
              0203 ?56????-?  V                 R456Im
"""


def facts(worlds):
    return [(world.name, world.hex, world.uwp, world.bases, world.zone) for world in worlds]


async def stored(game):
    return (await game.state())[1]


async def names_by_sector(game):
    found = {}
    for world in await stored(game):
        found.setdefault(world.sector, set()).add(world.label)
    return found


SAVED = {
    "csv": CSV.encode(),
    "tab": TAB.encode(),
    "column": COLUMN.encode(),
    "column out of line": COLUMN.replace("0101 Añil   A", "0101 Añil       A").encode(),
    "column with a long remark": COLUMN.replace("Ri      {", "Ri Pa Ph An Cp {").encode(),
    "column with its header in a comment": COLUMN.replace("\nHex", "\n#Hex").replace("\n----", "\n#----").encode(),
    "legacy": LEGACY.encode(),
    "legacy in Windows-1252": LEGACY.encode("cp1252"),
    "crlf": CSV.replace("\n", "\r\n").encode(),
    "cr": TAB.replace("\n", "\r").encode(),
    "bom": CSV.encode("utf-8-sig"),
    "utf-16": TAB.encode("utf-16"),
    "windows-1252": CSV.encode("cp1252"),
    "semicolons": CSV.replace(",", ";").encode(),
    "title": f"Our worlds, as of 1105,,,\n\n{CSV}".encode(),
    "lower case": CSV.replace("Name,Hex,UWP,Bases,Zone", "name, hex, uwp, bases, zone")
    .replace("A788899-C,NS", "a788899 c,ns")
    .encode(),
    "empty rows": CSV.replace("\n", "\n,,,,\n\n").encode(),
    "quoted": "\n".join(",".join(f'"{cell}"' for cell in line.split(",")) for line in CSV.splitlines()).encode(),
    "numbers for hexes": CSV.replace(",0101", ",101").replace(",0102", ",102.0").encode(),
    "words": CSV.replace("NS,", '"Naval, Scout",Green').replace(",,A", ",None,Amber").encode(),
    "legacy bases under a T5 header": TAB.replace("NS", "A").encode(),
    "headings, comments and other columns": (
        'Notes,N,Name,Hex,UWP,Bases,Zone\n"two\nlines",N,Añil,0101,A788899-C,NS,\n'
        "# gone,,Old,0909,B000000-0\n,,Subsector B\n"
        "Notes,N,Name,Hex,UWP,Bases,Zone\n,N,*Star*,0102,C562444-8,,A,extra\n,,,0203,?56????-?,S,R"
    ).encode(),
}


@pytest.mark.parametrize("form", SAVED)
def test_the_same_sector_however_it_is_saved(form):
    survey = sector_files.read(SAVED[form])
    assert (facts(survey.worlds), survey.skipped) == (WORLDS, [])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Name,Starport,Law\nAlpha,class b,12\nBeta,C,n/a\nTotal,,12",
            [("Alpha", "", "B?????C-?", "", ""), ("Beta", "", "C??????-?", "", "")],
        ),
        ("0101 Adams 0101  X758???-? N  Ni  A 001 Na", [("Adams 0101", "0101", "X758???-?", "N", "A")]),
        ("0103 Two Words  B564500-B S Ag Ni  R", [("Two Words", "0103", "B564500-B", "S", "R")]),
        ("0103      0103 X348002-0   Lo Ni       020 Na", [("0103", "0103", "X348002-0", "", "")]),
        ("Tabbed\t0104\tB564500-B\t\tAg\tA\t503\tIm", [("Tabbed", "0104", "B564500-B", "", "A")]),
        ("Both  1910 A788899-C  N S  Ri Cp  703 Im", [("Both", "1910", "A788899-C", "NS", "")]),
        ("1910 Bare T5  A788899-C Ri Cp    S   703 8 Im", [("Bare T5", "1910", "A788899-C", "S", "")]),
        ("1910 Bare T5  A788899-C Ri Cp BcC NS R 703 8 Im", [("Bare T5", "1910", "A788899-C", "NS", "R")]),
        ('Name,UWP,Notes\nHub,A788899-C,"The Hub" of it', [("Hub", "", "A788899-C", "", "")]),
        ("Name,UWP,Bases,Zone\nLab,A788899-C,Research Lab; Gas Giant,FALSE", [("Lab", "", "A788899-C", "", "")]),
        ("Name,UWP,Bases,Zone\nAll,A788899-C,NSRT,Red zone", [("All", "", "A788899-C", "NS", "R")]),
        ("Lone World  B564500-B N", [("Lone World", "", "B564500-B", "N", "")]),
        ('Hex\tName\tUWP\n0101\t"Big" Rock\tX200000--', [('"Big" Rock', "0101", "X200000--", "", "")]),
        ("Hex\tName\tUWP\tB\n0101\tDepot\tA200000-A\tDW", [("Depot", "0101", "A200000-A", "", "")]),
    ],
)
def test_other_kinds_of_row(text, expected):
    assert facts(sector_files.read(text.encode()).worlds) == expected


@pytest.mark.parametrize(
    ("name", "law"),
    [
        ("placeholder.tab", None),
        ("ehex.tab", 23),
        ("partial.txt", None),
        ("blank-ru.tab", 7),
        ("generator.sec", 6),
    ],
)
async def test_files_that_broke_other_tools(game, name, law):
    await game(f'/world import file:"{HERE / "worlds" / "files" / name}"\n/world show')
    assert [world.law for world in await stored(game)] == [law]


@needs_shared("sectors")
def test_every_world_of_the_real_files():
    expected = {}
    with (SHARED / "sectors" / "expected.tsv").open(encoding="utf-8") as table:
        for row in csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE):
            figures = (row["name"], row["uwp"], row["starport"], int(row["law"]) if row["law"] else None)
            expected.setdefault(row["file"], {})[row["hex"]] = (
                *figures,
                row["naval"] == "1",
                row["scout"] == "1",
                row["zone"],
            )
    for name, worlds in expected.items():
        survey = sector_files.read((SHARED / "sectors" / name).read_bytes())
        assert {w.hex: (w.name, w.uwp, w.port, w.law, w.naval, w.scout, w.zone) for w in survey.worlds} == worlds
        assert len(survey.skipped) == (name == "fantana-spur.txt")


@settings(max_examples=400)
@given(
    st.sampled_from(list(SAVED.values())),
    st.lists(st.tuples(st.floats(0, 1), st.integers(0, 12), st.binary(max_size=6)), max_size=5),
)
def test_a_damaged_file_gives_worlds_or_a_refusal(data, damage):
    for place, length, junk in damage:
        at = int(place * len(data))
        data = data[:at] + junk + data[at + length :]
    with suppress(Refusal):
        worlds = sector_files.read(data).worlds
        assert facts(sector_files.read(sector_files.write(worlds)).worlds) == facts(worlds)


FLAWED = f"{LEGACY}Broken        0304 A78-C  N\nOffmap        3399 A788899-C\nAgain         0101 B788899-C\n"


async def test_bad_lines_are_skipped_and_the_later_of_two_worlds_in_a_hex_is_kept(game):
    assert sorted(line for line, _ in sector_files.read(FLAWED.encode()).skipped) == [6, 10, 11]
    await game(f"""
        /world import file:{game.file("a.sec", FLAWED)}
        /world show name:0101
        = shows Again
        /world show name:0203
        = shows ?56????-?
    """)
    assert await names_by_sector(game) == {"a": {"Again", "*Star*", "0203"}}


@pytest.mark.wording
async def test_the_reply_counts_and_names_what_was_skipped(game):
    await game(f"""
        /world import file:{game.file("a.sec", FLAWED)}
        = says 3 added, 0 changed
        = says 3 skipped
        = says Line 6: 0101 is given again on line 12
        = says Line 10: "Broken 0304 A78-C N"
        = says Line 11: "3399" is not a hex
        /world import file:{game.file("a.csv", CSV + "New,0404,X000000-0")}
        = says 1 added, 1 changed, 2 unchanged
    """)


async def test_importing_again_keeps_records_and_bans_and_one_undo_takes_it_back(game):
    await game(f"""
        /world add name:añil port:E
        /world edit ban:Silk
        /crew add name:Ilse
        dice 1 2 1 2
        /arrest law:1
        dice 6 6
        press trial
        /world import file:{game.file("first.csv", CSV)}
        /world import file:{game.file("first.txt", COLUMN)}
    """)
    before = await game.state()
    assert facts(before[1]) == WORLDS
    assert [world.gas_giants for world in before[1]] == [3, 3, None]
    await game(f"""
        /world import file:{game.file("second.csv", CSV.replace("A788899", "A788893") + "New,0404,X000000-0")}
        = records.Ilse ["Añil"]
        /world show
        = shows Ilse
        = shows Silk
    """)
    changed, *unchanged, added = await stored(game)
    assert (changed.law, changed.bans, unchanged, added.name) == (3, ("Silk",), before[1][1:], "New")
    await game("/undo")
    assert await game.state() == before


async def test_two_sectors_keep_their_own_hexes(game):
    other = "Name,Hex,UWP\nElsewhere,0101,A000000-0\nFarther,0102,A000000-0\n"
    await game(f"""
        /world import file:{game.file("one.csv", CSV)}
        /world import file:{game.file("two.csv", other)}
    """)
    assert await names_by_sector(game) == {"one": {"Añil", "*Star*", "0203"}, "two": {"Elsewhere", "Farther"}}
    before = await stored(game)
    await game(f"/world import file:{game.file('two.csv', other)} sector:Third")
    assert await stored(game) == before


async def test_export_round_trips(game):
    exported = await game(f"""
        /world import file:{game.file("one.csv", CSV)}
        /world add name:"=1+1" law:5 zone:red
        /world add name:'Say "hi"' hex:0909
        /world export
    """)
    assert b"\t'=1+1\t" in contents(exported)
    before = await stored(game)
    await game(f'/world import file:"{exported.files[0]}"')
    assert await stored(game) == before
    again = await game(f"""
        in elsewhere
        /world import file:"{exported.files[0]}"
        /world export
    """)
    assert contents(again) == contents(exported)


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"", "no_worlds_in_file"),
        (b"PK\x03\x04\x00\x00\xff\x81\x00" * 50, "workbook_unreadable"),
        (b"Dear referee,\nhello.", "no_worlds_in_file"),
        (b'Name,UWP\n"Open,A788899-C\n', "unclosed_quote"),
        (b" " * (5 * 2**20 + 1), "file_too_large"),
        (b"Name,Law\n" + b"".join(b"W%d,1\n" % number for number in range(20_001)), "too_many_worlds"),
    ],
    ids=["empty", "binary", "prose", "open quote", "too big", "too many"],
)
async def test_what_is_no_sector(game, data, code):
    await game(f"/world import file:{game.file('sector', data)}\n= refused {code}")


async def test_another_sector_in_a_file_of_the_same_name_overwrites_nothing(game):
    await game(f"/world import file:{game.file('sector.csv', CSV)}")
    other = "Name,Hex,UWP\nZarg,0101,E000000-0\nZed,0505,E000000-0\nZip,0606,E000000-0\n"
    await game(f"/world import file:{game.file('sector.csv', other)}\n= shows sector 2")
    second = {"sector 2": {"Zarg", "Zed", "Zip"}}
    assert await names_by_sector(game) == {"sector": {"Añil", "*Star*", "0203"}, **second}
    renamed = CSV.replace("Añil", "One").replace("*Star*", "Two")
    await game(f"/world import file:{game.file('sector.csv', renamed)}")
    assert await names_by_sector(game) == {"sector": {"One", "Two", "0203"}, **second}


async def test_a_file_with_fewer_columns_leaves_the_other_facts_alone(game):
    thin = game.file("law.csv", "Name,Starport,Law\nAñil,,7\n*Star*,B,\n")
    await game(f"/world import file:{game.file('sector.csv', CSV)}\n/world import file:{thin}")
    assert facts((await game.state())[1][:2]) == [
        ("Añil", "0101", "A788897-C", "NS", ""),
        ("*Star*", "0102", "B562444-8", "", "A"),
    ]


@pytest.mark.parametrize(
    ("text", "bases", "unread"),
    [
        ("NSP", "NS", ("P",)),
        ("KHV", "NS", ("H",)),
        ("No naval base", "", ()),
        ("Scout base but no navy", "S", ()),
        ("naval (abandoned), scout", "S", ()),
        ("A naval base", "N", ()),
        ("TAS, Lab", "", ("TAS", "Lab")),
        ("n/a", "", ()),
    ],
)
def test_bases(text, bases, unread):
    assert features.read_bases(text) == features.Bases("N" in bases, "S" in bases, unread)


@pytest.mark.wording
async def test_the_card_says_what_was_read_and_what_was_not(game):
    rows = "Name,Hex,UWP,Bases,Zone,PBG,Ruler\nAsh,0101,A788899-C,NSP,Plague (red),703\n"
    rows += "Bee,0102,C562444-8,Fort,Iffy,lots"
    await game(f"""
        /world import file:{game.file("a.csv", rows)}
        = says 1 naval base, 1 scout base, 0 amber zones, 1 red zone, 1 with gas giants
        = says Ash: 0101, A788899-C, naval base, scout base, red zone, 3 gas giants
        = says Columns not used: Ruler
        = says Bases: "P" (1), "Fort" (1)
        = says Zones: "Iffy" (1)
        = says Gas giants: "lots" (1)
        = hides stray column
        = hides Cepheus
    """)


@pytest.mark.wording
async def test_the_card_names_hexes_that_start_again_and_a_stray_column(game):
    lines = "A Ash   0101 A788899-C  N Ag\nA Bee   0102 A788899-C\nB Cox   0101 A788899-C    Ri\n"
    await game(
        f"/world import file:{game.file('a.sec', lines)}\n= says start again in each subsector\n= says stray column"
    )


def written_out(worlds, rng):
    """Write the worlds in one of the headerless layouts, with its columns anywhere."""
    gap, wide, style = " " * rng.randint(1, 3), rng.randint(2, 9), rng.choice(["legacy", "t5", "cepheus", "hex first"])
    lines = []
    for world in worlds:
        remarks, pbg = rng.choice(["Ag Ni", "Ri", "Lo NI Po", ""]), f"70{world.gas_giants}"
        bases = world.bases if style == "t5" else world.bases.replace("NS", "A")
        first = [f"{world.name:<14}", world.hex][:: -1 if style in ("t5", "hex first") else 1]
        rest = [f"{bases:>{wide}}", f"{remarks:<12}", f"{world.zone:1}", pbg, "Im"]
        if style == "t5":
            rest = [
                f"{remarks:<12}",
                "{ 1 }",
                "(A46+2)",
                "[1716]",
                rng.choice(["B ", "Bc", "  "]),
                f"{bases:<2}",
                *rest[2:],
            ]
        if style == "cepheus":
            rest[-2:] = ["G" if world.gas_giants else ""]
        lines.append(gap.join([*first, world.uwp, *rest]))
    return "\n".join(lines).encode()


def test_a_world_written_out_in_any_accepted_way_reads_back_the_same():
    for seed in range(300):
        rng = random.Random(seed)
        worlds = [
            World(
                name=rng.choice(["Ash", "Total Eclipse", "Añil", "457-973", "New Rome"]),
                uwp=f"{rng.choice('ABCX')}{rng.randrange(10**6):06}-{rng.choice('09AF')}",
                hex=f"{column:02}{rng.randint(1, 40):02}",
                naval=rng.random() < 0.3,
                scout=rng.random() < 0.3,
                zone=rng.choice(["", "", "A", "R"]),
                gas_giants=1 if column == 1 else rng.randint(0, 1),
            )
            for column in range(1, 13)
        ]
        for data in (written_out(worlds, rng), sector_files.write(worlds)):
            assert sector_files.read(data).worlds == worlds, data.decode()
