"""Test what must hold through any fights, prizes and changes of ship."""

from itertools import product

import pytest

from tests.campaign.test_properties import AnyPlay
from tests.random_play import EDITIONS, RULES, SHIPS
from tests.ships.conftest import PRIVATEER

LOADED = f"""{PRIVATEER}
/ship arm turrets:"3 missile, 3 pulse" free:true
/cargo add name:Ore tons:2
/passengers add name:Envoy class:middle
dice 4 4
/encounter ship:A
dice 1 1
press attack
press prize
dice 4 4
/encounter ship:YP
press fight"""


class Piracy(AnyPlay):
    starts = (LOADED, f"{LOADED}\npress won\npress release\n/world edit Halcyon here:true\n/ship buy ship:S name:Wren")
    usual = SHIPS

    async def check(self, line, before, reply, after):
        await super().check(line, before, reply, after)
        was, now = before[0], after[0]
        if was.name != now.name and line.startswith(("/ship board", "pick move")):
            assert (was.cargo, was.passengers, was.cash) == (now.cargo, now.passengers, now.cash)
            assert {was.name, *(each.name for each in was.fleet)} == {now.name, *(each.name for each in now.fleet)}


def test_the_ledger_balances_and_no_load_is_lost_across_fights_and_ships(run):
    run(Piracy, 8)


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("down", ["20%", "all"])
async def test_no_round_of_buying_arming_and_selling_makes_money(in_port, edition, down):
    await in_port(f"""
        {RULES[edition]}
        /ship buy ship:A name:Wren down:{down}
        /ship board Wren
        /ship arm turrets:"3 beam"
        /ship board Marigold
    """)
    profits = []
    for faces in product((1, 3, 6), repeat=2):
        sold = await in_port(f"dice {faces[0]} {faces[1]}\n/ship sell Wren\npress sell")
        profits.append(sold.summary["cash"] - sold.summary["arrears"] - 100_000_000)
        await in_port("/undo\n/undo")
    assert max(profits) < 0
