"""Whatever is typed, in whatever order. Lines are made from the commands' own declarations."""

import asyncio
import random
import tempfile
from pathlib import Path

from discord import AppCommandOptionType as Kind
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.storage.documents import dump_campaign, load_campaign
from rules.campaign import invariants
from rules.ship import life_support
from tests.bot.test_discord_limits import sent
from tests.harness import open_game

LEFT_OUT = ("world map", "log dice", "world import", "campaign forget", "campaign delete", "undo")
WORLDS = ["Tessaly", "Halcyon", "Oddment", "Quill", "Marrow", "0404", "New"]
TEXTS = {
    "who": ["Ilse", "Dov", "Mara", "Traveller"],
    "to": WORLDS,
    "from": WORLDS,
    "world": WORLDS,
    "name": ["Ilse", "Dov", "Liquor", "Tourists", "contraband", "torch_drives", *WORLDS],
    "value": ["on", "on_failure", "5k"],
    "amount": ["1", "Cr999", "20k", "-500", "2MCr", "1000000000MCr"],
    "ship": ["T", "T", "A", "pirate", "local"],
    "type": ["S", "M"],
    "dice": ["2D", "flux 1+"],
    "uwp": ["A788899-C", "X56????-?"],
    "hex": ["0101", "0406"],
    "date": ["365-9999", "001-0000"],
    "bases": ["N", "none"],
}
ODD = ["", " ", "0", "-1", "9", "A", "?", "*_`", "٣", "²", "1e999", "x" * 300, "\\", "a:b"]
LAW = ["/customs", "/encounter ship:T", "/bribe", "/arrest", "/jump to:Halcyon", "/jump to:Tessaly", "/wait days:9"]
LAW += ["/arrest lawyer:0", "/arrest naval:true lawyer:1", "/lsu week weeks:30 force:true"]
MONEY = ["/money send amount:20k to:Halcyon jumps:1", "/money fetch amount:5k from:Halcyon jumps:1", "/money tas"]
MONEY += ["/money deposit 9k", "/money withdraw 7k", "/money passages buy", "/money passages cash", "/money add 1MCr"]


class SeededDice:
    def __init__(self, rng):
        self.rng = rng

    def roll(self, count):
        return tuple(self.rng.randint(1, 6) for _ in range(count))


def value(rng, parameter):
    if rng.random() < 0.06:
        return rng.choice(ODD)
    if parameter.choices:
        return rng.choice(parameter.choices).value
    if parameter.type in (Kind.integer, Kind.number):
        return rng.choice([parameter.min_value, 1, 2, 3, 6, parameter.max_value])
    by_kind = {Kind.boolean: ["true", "false"], Kind.user: ["kim", "referee"], Kind.channel: ["other"]}
    return rng.choice(by_kind.get(parameter.type) or TEXTS.get(parameter.display_name, ["9", "3", "Silk"]))


def any_line(rng, registry, buttons):
    draw = rng.random()
    if draw < 0.3 and buttons:
        return f"press {rng.choice(buttons)}"
    if draw < 0.55:
        return rng.choice(LAW + MONEY)
    if draw < 0.6:
        return rng.choice(["as referee", "as referee", "as kim"])
    command = registry.commands[rng.choice([name for name in registry.commands if name not in LEFT_OUT])]
    options = [parameter for parameter in command.parameters if parameter.required or rng.random() < 0.25]
    return f"/{command.qualified_name} " + " ".join(f'{each.display_name}:"{value(rng, each)}"' for each in options)


async def check_the_ledger(game):
    state, _ = await game.state()
    held = {"Purse": state.cash, "In transit": sum(transfer.amount for transfer in state.transfers)}
    held |= {f"Account at {state.world_name(account.world)}": account.balance for account in state.accounts}
    assert await game.balances() == {name: balance for name, balance in held.items() if balance}


async def play(seed, folder, lines=60):
    rng = random.Random(seed)
    async with open_game(folder, then=SeededDice(rng)) as game:
        await game.db.write("PRAGMA synchronous = OFF")
        await game(rng.choice(["/campaign sample", "/campaign sample", "/status", "/campaign start name:M cash:5"]))
        buttons = []
        for _ in range(lines):
            line, before = any_line(rng, game.session.registry, buttons), await game.state()
            reply = await game.line(line)  # asserts that there was no crash
            after, buttons = await game.state(), [key for key in reply.buttons if key != "chart"] or buttons
            state = after[0]
            sent(reply.card)
            assert reply.ok or (reply.private and after == before), line
            assert invariants.faults(state) == [], line
            assert load_campaign(dump_campaign(state) + " ") == state  # the space gets past the cache
            assert not state.ship or 0 <= state.ship.stores <= 7 * life_support.capacity(state.ship)
            if after != before and "link" not in line and rng.random() < 0.3 and (await game.line("/undo")).ok:
                assert await game.state() == before, line
        await check_the_ledger(game)
        await check_the_export(game)


async def check_the_export(game):
    state, worlds = await game.state()
    exported = await game.line("/campaign export")
    if exported.ok:
        await game(f'in copy\n/campaign import file:"{exported.files[0]}"')
        copy, copied_worlds = await game.state()
        assert (vars(copy) | {"referees": ()}, copied_worlds) == (vars(state) | {"referees": ()}, worlds)


@settings(max_examples=60)
@given(st.integers(0, 2**32))
def test_any_play_ends_in_a_result_or_a_refusal_and_the_books_balance(seed):
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(play(seed, Path(folder)))
