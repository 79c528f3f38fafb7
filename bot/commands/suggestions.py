"""What autocomplete and the terminal's tab key offer."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from bot.commands.registry import Suggester
from bot.dispatch import lookup
from bot.dispatch.turn import Turn
from rules.campaign import setup
from rules.core import formatting, manual, parsing
from rules.encounters import tables
from rules.money import salaries
from rules.ship import designs
from rules.trade import tables as trade_tables
from rules.worlds.hexes import distance

MOST = 25
Others = Mapping[str, Any]


def _among(options: Callable[[Turn, Others], Iterable[str | tuple[str, str]]]) -> Suggester:
    """`options` gives values, or labels with their values."""

    async def suggest(turn: Turn, typed: str, others: Others) -> list[tuple[str, str]]:
        pairs = [(option, option) if isinstance(option, str) else option for option in options(turn, others)]
        wanted = parsing.fold(typed)
        found = [pair for pair in pairs if wanted in parsing.fold(pair[0])]
        found.sort(key=lambda pair: not parsing.fold(pair[0]).startswith(wanted))
        close = [] if found else parsing.closest(typed, dict(pairs))
        return (found or [pair for pair in pairs if pair[0] in close])[:MOST]

    return suggest


_TYPES = [(f"{code}: {ship.design}", code) for code, ship in designs.STANDARD.items()]
_MET = [("A pirate", tables.PIRATE), ("A local design, rolled up", tables.LOCAL)]

crew = _among(lambda turn, _: [member.name for member in turn.game.crew])
lots = _among(lambda turn, _: dict.fromkeys(lot.name for lot in turn.game.cargo))
passengers = _among(lambda turn, _: [group.name for group in turn.game.passengers])
goods = _among(lambda turn, _: [row.name for row in trade_tables.goods(turn.game)])
roles = _among(lambda *_: salaries.ROLES)
own_bills = _among(lambda turn, _: [bill.memo for bill in turn.game.books.bills] if turn.game.books else [])
ship_types = _among(lambda *_: _TYPES)
met_ships = _among(lambda *_: _TYPES + _MET)
help_topics = _among(lambda *_: [*manual.TOPICS, "commands", "rulings", *manual.RULINGS])
house_rules = _among(lambda *_: setup.HOUSE_RULES)
house_rule_values = _among(lambda _, others: setup.HOUSE_RULES.get(parsing.fold(others.get("name", "")), ()))


async def worlds(turn: Turn, typed: str, others: Others) -> list[tuple[str, str]]:
    found = []
    for world in await lookup.listing(turn, typed, MOST):
        value, parsecs = lookup.address(world, turn.game.world), distance(turn.game.world, world)
        remark = "here" if world.id == turn.game.here else formatting.count(parsecs, "parsec") if parsecs else world.uwp
        found.append((value + lookup.REMARK + remark, value))
    return found
