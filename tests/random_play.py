"""Play at random with a state machine, whose lines are made from the commands' own declarations."""

import asyncio
import random
import sys
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path

from discord import AppCommandOptionType as Kind
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

import cogs
from tests.harness import open_game

LEFT_OUT = (
    "world map",
    "log dice",
    "books show",
    "world import",
    "campaign forget",
    "campaign delete",
    "undo",
    "fight show",
)
EDITIONS = ("classic", "mongoose", "cepheus")
WORLDS = ["Tessaly", "Halcyon", "Oddment", "Quill", "Marrow", "0404", "New"]
TEXTS = {
    "who": ["Ilse", "Dov", "Mara", "Traveller"],
    "to": WORLDS,
    "from": WORLDS,
    "world": WORLDS,
    "name": [
        "Ilse",
        "Dov",
        "Liquor",
        "Tourists",
        "Grain",
        "contraband",
        "torch_drives",
        "own_dice",
        "edition",
        "life_support",
        "customs",
        *WORLDS,
    ],
    "value": ["on", "on_failure", "5k", "flat", "illegal_only", *EDITIONS],
    "amount": ["1", "Cr999", "20k", "-500", "2MCr", "1000000000MCr"],
    "ship": ["T", "T", "A", "pirate", "local"],
    "type": ["S", "M"],
    "dice": ["2D", "flux 1+"],
    "uwp": ["A788899-C", "X56????-?"],
    "hex": ["0101", "0406"],
    "date": ["365-9999", "001-0000"],
    "lot": ["Crystals", "Liquor", "Firearms"],
    "goods": ["Liquor", "Silk"],
    "role": ["pilot", "steward/medic 2", "none"],
    "skill": ["Pilot", "DEX", "Gun Combat (slug)"],
    "skills": ["Broker-2, Medic 2", "Admin none", "Steward 1, Gunner, Streetwise 3"],
    "upp": ["7A8B96", "END 0"],
    "text": ["Ilse 888888 Pilot-3", "New 777777 Cr5,000"],
    "turrets": ["1 pulse", "3 missile, 1 sand", "none"],
    "career": ["Navy", "Drifter"],
    "item": ["Rifle", "Mesh", "Whip"],
    "foes": ["Thug", "2 Guard"],
    "target": ["Thug", "Guard", "Ilse"],
    "damage": ["3", "2D", "30"],
    "dm": ["boon", "-1"],
    "faces": ["6 6 1"],
    "due": ["020-1105", "10"],
    "overhaul": ["001-1104"],
    "bases": ["N", "none"],
}
ODD = ["", " ", "0", "-1", "9", "A", "?", "*_`", "٣", "²", "1e999", "x" * 300, "\\", "a:b"]
LAW = ["/customs", "/encounter ship:T", "/bribe", "/arrest", "/jump to:Halcyon", "/jump to:Tessaly", "/wait days:9"]
MONEY = ["/money send amount:20k to:Halcyon jumps:1", "/money fetch amount:5k from:Halcyon jumps:1", "/money tas"]
LAW += ["/arrest lawyer:0", "/arrest naval:true lawyer:1", "/lsu week weeks:30 force:true"]
MONEY += ["/money deposit 9k", "/money withdraw 7k", "/money passages buy", "/money passages cash", "/money add 1MCr"]
TRADE = ["/trade buy", "/trade buy units:1", "/trade market", "/customs direction:export", "/customs", "/books pay"]
TRADE += [f"/trade load to:{world}" for world in WORLDS[:3]] + [f"/jump to:{world} force:true" for world in WORLDS[:3]]
TRADE += [f"/trade sell lot:{lot} broker:2" for lot in TEXTS["lot"]] + ["press sell", "/ship refuel skim"]
TRADE += ["/ship refuel refined", "/wait days:20", "/money pay 3k", "/money spend 1k", "/passengers remove"]
TRADE += [
    "/trade market black:true",
    "/trade buy goods:Textiles",
    "/trade sell lot:Spices",
    "/jump to:Halcyon now:true",
]
TRADE += ["/cargo add name:Polymers tons:1", "/cargo edit name:Spices tons:11", "/cargo edit name:New rename:Polymers"]
JOBS = [
    "/job add name:Grain pays:60k to:Halcyon due:9 advance:10k tons:2 people:1",
    "/job add name:Heir pays:40k due:3 advance:5k taken:true",
    "/job add name:Ore pays:9k to:Tessaly advance:9k tons:1 late:nothing taken:true",
    "/job done Heir",
    "/job drop Grain",
    "/job drop Heir",
    "/job list",
    "/cargo remove Grain",
    "/money add amount:9k kind:capital",
    "/money pay 10%",
    "/books bill name:Loan amount:1k payments:2",
]
TROUBLE = ["/encounter ship:pirate", "/encounter ship:pirate secret:true", "press comply", "press run", "press strip"]
TROUBLE += ["/ship edit wanted:true", "/ship damage part:jump", "/ship rig jump", "/ship repair", "/ship distress"]
TROUBLE += ["/jump 0909 force:true", "/campaign rule damage value:enforced", "/crew edit name:Dov where:frozen"]
TROUBLE += ["/ship rescue to:Halcyon days:40 cost:90k", "/status"]
ADVENTURE = ['/fight start foes:"Thug, Guard"', "/fight start foes:Bystander range:close", "press round", "press foes"]
ADVENTURE += ["/gear add item:Rifle who:Ilse", "/gear buy item:Mesh purse:true", "/gear sell Rifle", "/fight end"]
ADVENTURE += ["/crew hurt name:Dov damage:4D", "/crew treat Dov", "/crew treat Dov hospital:true", "/crew train Pilot"]
SHIPS = ["/encounter ship:A", "/encounter ship:AP", "/encounter ship:local", "press attack", "press fight", "press on"]
SHIPS += [
    "press on",
    "press won",
    "press loot",
    "press prize",
    "/ship list",
    "/ship buy ship:S name:Wren",
    "press sell",
]
SHIPS += [f"/ship {deed} {name}" for deed in ("board", "company", "sell") for name in ("Wren", "Free Trader")]
SHIPS += ["/ship board Marigold", "/jump to:Halcyon", "/jump to:Tessaly", "/ship refuel refined", "/ship repair"]
SHIPS += ["/ship arm sand", "/crew travel to:Quill who:Tam class:low", "/wait days:30", "/books open close:true"]
STORIES = ["/job find", "press take", "/event", "press way:1", "press way:2", "press peek", "press dice"]
STORIES += ["/campaign rule solo value:on", "/crew create New quick:true"]
DICE = st.integers(0, 999)


class SeededDice:
    def __init__(self, rng):
        self.rng = rng

    def roll(self, count):
        return tuple(self.rng.randint(1, 6) for _ in range(count))


def values(parameter):
    if parameter.choices:
        usual = [choice.value for choice in parameter.choices]
    elif parameter.type in (Kind.integer, Kind.number):
        usual = [1, 2, 3, 6, parameter.min_value, parameter.max_value]
    else:
        by_kind = {Kind.boolean: ["false", "true"], Kind.user: ["kim", "referee"], Kind.channel: ["other"]}
        usual = by_kind.get(parameter.type) or TEXTS.get(parameter.display_name, ["9", "3", "Silk"])
    return st.sampled_from(usual * (1 + 200 // len(usual)) + ODD)  # about one value in sixteen is odd


@st.composite
def commands(draw):
    """Make a line for any command, with its required options and a few others."""
    command = cogs.REGISTRY.commands[
        draw(st.sampled_from([name for name in cogs.REGISTRY.commands if name not in LEFT_OUT]))
    ]
    options = [each for each in command.parameters if each.required or draw(st.integers(0, 3)) == 3]
    return f"/{command.qualified_name} " + " ".join(f'{each.display_name}:"{draw(values(each))}"' for each in options)


class Table(RuleBasedStateMachine):
    """Play random lines, taps and dice. When `check` fails, Hypothesis shrinks the play and prints it."""

    starts = ("/campaign sample books:true",)
    usual = (*TRADE, *LAW, *MONEY)
    first = ""  # played first, to choose the edition and house rules

    def __init__(self):
        super().__init__()
        self.resources, self.loop = AsyncExitStack(), asyncio.Runner()
        self.dice, self.controls = SeededDice(random.Random(0)), []
        folder = Path(self.resources.enter_context(tempfile.TemporaryDirectory()))
        self.game = self.loop.run(self.resources.enter_async_context(open_game(folder, then=self.dice)))
        self.loop.run(self.game.db.write("PRAGMA synchronous = OFF"))

    @initialize(data=st.data())
    def start(self, data):
        self.loop.run(self.game(f"{self.first}\n{data.draw(st.sampled_from(self.starts))}"))

    @rule(data=st.data(), dice=DICE)
    def type_a_usual_line(self, data, dice):
        self.play(data.draw(st.sampled_from(self.usual)), dice)

    @rule(line=commands(), dice=DICE)
    def type_any_command(self, line, dice):
        self.play(line, dice)

    @precondition(lambda self: self.controls)
    @rule(data=st.data(), dice=DICE)
    def tap(self, data, dice):
        self.play(data.draw(st.sampled_from(self.controls)), dice)

    def play(self, line, dice):
        """Play a line, with dice from the seed `dice`, and check what came of it."""
        self.dice.rng.seed(dice)
        before = self.loop.run(self.game.state())
        reply = self.loop.run(self.game.line(line))  # asserts that there was no crash
        self.remember_controls(reply)
        self.loop.run(self.check(line, before, reply, self.loop.run(self.game.state())))

    def remember_controls(self, reply):
        presses = [f"press {key}" for key in reply.buttons if key not in ("chart", "map", "home", "why")]
        picks = [
            f"pick {key} {label}" for key, labels in reply.selects.items() if key != "more" for label in labels[:3]
        ]
        self.controls = presses + picks or self.controls

    async def check(self, line, before, reply, after):
        """Assert what must hold of each line. `before` and `after` are each a state with its worlds."""
        raise NotImplementedError

    async def check_the_end(self):
        await check_the_ledger(self.game)

    def teardown(self):
        try:
            if not sys.exception():
                self.loop.run(self.check_the_end())
        finally:
            self.loop.run(self.resources.aclose())
            self.loop.close()


async def check_the_ledger(game):
    state, _ = await game.state()
    held = {"Purse": state.cash, "In transit": sum(transfer.amount for transfer in state.transfers)}
    held |= {f"Account at {state.world_name(account.world)}": account.balance for account in state.accounts}
    held |= {f"{member.name}'s wallet": member.wallet for member in state.crew}
    assert await game.balances() == {name: balance for name, balance in held.items() if balance}


RULES = {edition: f"/campaign rule name:edition value:{edition}" for edition in EDITIONS}
RULES["cepheus"] += "\n/campaign rule name:customs value:illegal_only\n/campaign rule name:life_support value:flat"
