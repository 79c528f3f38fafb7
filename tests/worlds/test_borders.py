"""Test distances, lists, trade and the law across sectors' edges."""

from collections import deque

import pytest

from rules.state.campaign import Campaign
from rules.state.world import Sector, Spot
from rules.worlds import hexes
from tests.harness import contents

BORDER = """
/campaign start name:Dunlin ship:A cash:1000000
/world add name:Aubrel uwp:B564779-9 hex:3220 sector:Hither
/world add name:Fort uwp:A564779-9 hex:2020 bases:N
/world add name:Corvane uwp:B562744-8 hex:0121 sector:Yonder
/world add name:Keep uwp:A562444-8 hex:0521 sector:yonder bases:N
/world add name:Afar uwp:A562444-8 hex:0521 sector:Elsewhere
/world sector name:hither x:0 y:0
/world sector name:Yonder x:1 y:0
/crew add name:Ilse
"""


def neighbours(column, row):
    """Return the six adjacent hexes, given that even columns sit half a hex lower."""
    beside = (row, row + 1) if column % 2 == 0 else (row - 1, row)
    return [(column, row - 1), (column, row + 1), *((column + side, each) for side in (-1, 1) for each in beside)]


@pytest.mark.parametrize("start", [(1, 20), (32, 20), (16, 1), (17, 40), (1, 1), (32, 40), (32, 1), (2, 39)])
def test_distances_agree_with_a_walk_of_the_grid(start):
    sectors = tuple(Sector(f"{x} {y}", x - 4, y + 7) for x in (-1, 0, 1) for y in (-1, 0, 1))
    chart, centre = hexes.chart_around(Campaign(sectors=sectors), Spot("0 0", *start))
    walked, queue = {start: 0}, deque([start])
    while queue:
        hex = queue.popleft()
        for other in neighbours(*hex) if walked[hex] < 12 else ():
            if other not in walked:
                walked[other] = walked[hex] + 1
                queue.append(other)
    for (column, row), steps in walked.items():
        spot = Spot(f"{(column - 1) // 32} {(row - 1) // 40}", (column - 1) % 32 + 1, (row - 1) % 40 + 1)
        assert hexes.parsecs(centre, chart.point(spot)) == steps
        assert chart.spot(chart.point(spot)) == spot
    assert len(hexes.steps_within(12)) == len(walked) - 1


async def test_the_list_the_navy_traffic_and_the_courier_cross_a_border(game):
    listed = await game(f"{BORDER}/world list")
    nearest_first = ["Aubrel", "Corvane", "Keep", "Fort", "Afar"]
    assert sorted(nearest_first, key=listed.text.index) == nearest_first
    await game("""
        # Three jumps, at 2% to 24% each.
        /money quote amount:1000 to:Keep
        = shows Cr60-720
        /money quote amount:1000 to:Afar
        = refused distance_unknown
        dice 3 3 6 6
        /money send amount:1000 to:Keep
        = state.transfers.0.arrives 403346
        /books open
        /trade next
        = shows Corvane
        /trade traffic to:Keep
        = refused no_traffic
        dice 3 3
        /arrest who:Ilse naval:true
        = shows Keep
        = omits Fort
    """)
    assert contents(await game("/world map")).startswith(b"\x89PNG")


async def test_a_sectors_place_is_shown_refused_and_removed(game):
    await game(f"""{BORDER}
        /world sector name:Yonder
        = shows 1, 0
        = shows Hither
        /world sector name:Elsewhere x:1 y:0
        = refused sector_place_taken
        /world sector name:Elsewhere x:1
        = refused conflicting_options
        /world sector name:Yondr
        = refused unknown_sector
        /world sector name:Yonder remove:true
        /jump to:Keep
        = world "Keep"
        /undo
        /undo
        /jump to:Keep
        = refused too_far
    """)


async def test_a_file_can_state_its_place(game):
    legacy = "# Hither\n# -4,1\nAubrel        3220 B564779-9  N Ag                 703 Na\n"
    await game(f"""
        /world import file:{game.file("hither.sec", legacy)}
        = state.sectors [{{"name": "hither", "x": -4, "y": -1, "milieu": ""}}]
        /world sector name:Hither x:5 y:5
        /world import file:{game.file("hither.sec", legacy)}
        = shows -4, -1
        = shows 5, 5
        = state.sectors.0.x 5
    """)


@pytest.mark.parametrize(
    ("text", "giants"),
    [
        ("Hex,Name,UWP,PBG\n0101,A,B564779-9,703\n0102,B,B564779-9,10\n0103,C,B564779-9,???", [3, 0, None]),
        ("Hex,Name,UWP,Gas Giants\n0101,A,B564779-9,2\n0102,B,B564779-9,no\n0103,C,B564779-9,yes", [2, 0, 1]),
        ("Ash  0101 B564779-9  N Ag     704 Na\nBee  0102 B564779-9    Ag   A 100 Na", [4, 0]),
        ("Ash  0101 B564779-9  N Ag     G", [1]),
    ],
)
async def test_gas_giants_are_filled_in_by_importing_again_and_exported(game, text, giants):
    bare = "Hex,UWP\n" + "".join(f"010{row},B564779-9\n" for row in range(1, len(giants) + 1))
    for content in (bare, text, bare):
        await game(f"/world import file:{game.file('a.txt', content)} sector:Ours")
    exported = await game("/world export")
    assert contents(exported).splitlines()[0].endswith(b"Sector\tGG")
    for channel in ("table", "copy"):
        await game(f'in {channel}\n/world import file:"{exported.files[0]}"')
        assert [world.gas_giants for world in (await game.state())[1]] == giants


async def test_a_misjump_into_a_worlds_hex_is_one_tap_from_it(game):
    await game(f"""{BORDER}
        dice 4 4  1 1  3  1
        /jump to:3219 inside:100
        = world null
        = hex "0121"
        = sector "Yonder"
        = buttons place
        /customs lots:1
        = refused in_deep_space
        as kim
        press place
        = refused referee_only
        as referee
        press place
        = world "Corvane"
    """)


async def test_a_misjump_past_every_known_sector_keeps_its_hex(game):
    await game(f"""{BORDER}
        /world edit name:Fort hex:0101 here:true
        dice 4 4  1 2  1  1
        /jump to:0102 inside:100
        = hex "0139"
        = sector null
        = buttons neighbour:here
        /jump to:Fort
        = refused too_far
        /jump to:0140
        /world sector name:Elsewhere x:0 y:-1
        = sector "Elsewhere"
        = hex "0140"
        /jump to:0101 Hither
        = world "Fort"
    """)


async def test_leaving_goods_remembers_an_empty_hex(books):
    await books("""
        /cargo add name:Gems where:dockside
        /jump to:0406 force:false
        = buttons confirm
        press confirm
        = hex "0406"
        = fuel 7.5
        /jump to:0406
        = refused already_there
    """)


@pytest.mark.wording
async def test_the_cards_name_a_neighbours_side_and_a_range_that_was_not_checked(game):
    await game(f"""{BORDER}
        /world sector name:Yonder
        = title Yonder is at 1, 0
        = says Spinward: Hither
        /jump to:Afar
        = says not checked
    """)
