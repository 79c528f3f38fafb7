"""Test that trouble has no dead end, and that a caught crew can hide nothing, whatever is played."""

from hypothesis import strategies as st
from hypothesis.stateful import rule

from tests.random_play import JOBS, LAW, MONEY, TRADE, TROUBLE, Table

SAMPLE = "/campaign sample books:true\n/crew edit name:Dov player:kim\n/campaign purser kim"
WAYS_ON = {
    "jump",
    "rescue",
    "spare",
    "comply",
    "overrule",
    "inspect",
    "board",
    "accept",
    "port",
    "end",
    "release",
    "skip",
}
WAYS_ON |= {"resupply", "yard", "rig", "setup"}


class InTrouble(Table):
    starts = (SAMPLE, f"{SAMPLE}\n/campaign rule damage value:enforced\n/ship edit wanted:true")
    usual = (*TROUBLE, *TROUBLE, "/encounter ship:T", "/wait days:30 force:true", "/jump Halcyon inside:100")

    async def check(self, line, before, reply, after):
        await self.game("as referee")
        home = await self.game("/status")
        assert WAYS_ON & {*home.buttons, *home.selects} or "/ship edit" in home.text, home.text


def test_every_state_offers_a_way_on(run):
    run(InTrouble, 6)


def to_lose(state):
    return state.day, state.cash, state.accounts, state.transfers, state.cargo, state.passages, state.visit.standoff


class Caught(Table):
    """Play as a purser, with earlier cards and another player's request still about."""

    starts = (
        f"""{SAMPLE}
        /crew edit name:Mara player:sam
        /campaign access players
        /job add name:Grain pays:9k advance:1k
        /status
        as sam
        /money pay 900
        as referee
        dice 4 4
        /encounter ship:pirate
        as kim
        press comply""",
    )
    usual = (*TRADE, *LAW, *MONEY, *JOBS, "/undo", "press approve", "press take", "press market", "press resupply")

    @rule(user=st.sampled_from(["kim", "sam"]))
    def become(self, user):
        self.loop.run(self.game(f"as {user}"))

    async def check(self, line, before, reply, after):
        assert to_lose(after[0]) == to_lose(before[0]), line


def test_a_caught_crew_hides_nothing(run):
    run(Caught, 6)
