"""Suggest values for options, for Discord's autocomplete and the terminal's tab key."""

import asyncio
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from bot.commands.registry import Suggester
from bot.dispatch import lookup
from bot.dispatch.turn import Turn
from bot.files import sector_list
from bot.storage import npcs
from bot.views import help
from rules.basics import formatting, limits, parsing
from rules.campaign import changing_edition, setup
from rules.campaign.house_rules import by_name
from rules.careers import table
from rules.encounters import encounter_table
from rules.engine import editions, manual
from rules.engine.tables import is_installed
from rules.fights import attacks, sides, strangers
from rules.gear import catalogue, holdings, shop
from rules.people import characteristics, characters, skill_checks
from rules.people.roles import USUAL as USUAL_ROLES
from rules.people.skills import levels as levels_of
from rules.ship import designs
from rules.state.people import Character
from rules.trade import suppliers
from rules.worlds.hexes import distance

MOST = 25  # Discord's limit on suggestions
PATIENCE = 2  # seconds to wait for Traveller Map, of the 3 that Discord allows
Others = Mapping[str, Any]  # the command's other options, as typed so far


def _matching(options: Iterable[str | tuple[str, str]], typed: str) -> list[tuple[str, str]]:
    """Return the options that contain the typed text, those that start with it first, or else any near misses.

    Each option is a value, or a (label, value) pair.
    """
    pairs = [(option, option) if isinstance(option, str) else option for option in options]
    wanted = parsing.fold(typed)
    found = [pair for pair in pairs if wanted in parsing.fold(pair[0])]
    found.sort(key=lambda pair: not parsing.fold(pair[0]).startswith(wanted))
    close = [] if found else parsing.closest(typed, dict(pairs))
    return (found or [pair for pair in pairs if pair[0] in close])[:MOST]


def _suggester_of(options: Callable[[Turn, Others], Iterable[str | tuple[str, str]]]) -> Suggester:
    """Make a suggester from a function that lists all the options."""

    async def suggest(turn: Turn, typed: str, others: Others) -> list[tuple[str, str]]:
        return _matching(options(turn, others), typed)

    return suggest


def _meant(turn: Turn, others: Others) -> Character | None:
    """Return the character who has been typed as `who`, or else the user's own."""
    named = parsing.best_fits(turn.game.crew, others.get("who") or "")
    return named[0] if named else characters.first_own(turn.game, turn.caller.person)


def _ship_types(turn: Turn, others: Others) -> list[tuple[str, str]]:
    """List the standard ships of the edition that has been typed, or else of the campaign's."""
    typed = [each for each in editions.installed() if each.name == parsing.fold(others.get("edition") or "")]
    edition = typed[0] if typed else setup.edition_to_start(turn.game, None)
    designs = edition.upkeep.designs(changing_edition.choose(turn.game, edition))
    return [(f"{code}: {design.design.name}", code) for code, design in designs.items()]


def _goods(turn: Turn, others: Others) -> list[str]:
    """List the goods that are on offer here, and then the rest of the table."""
    on_offer = [offer.goods for each in suppliers.standing(turn.game) for offer in each.stock if offer.units]
    listed = editions.of(turn.game).market.goods(turn.game) if is_installed(turn.game.house.edition) else ()
    return list(dict.fromkeys(goods.name for goods in [*on_offer, *listed] if goods))


def _targets(turn: Turn, others: Others) -> list[tuple[str, str]]:
    """List those who stand on the other side, each with the chance of hitting them."""
    game, member = turn.game, _meant(turn, others)
    if not (fight := game.fight):
        return []
    if parsing.best_fits(fight.foes, others.get("who") or ""):
        return [(each.name, each.name) for each in sides.standing_crew(game)]
    stance = sides.stances(fight).get(member.id) if member else None
    arms = attacks.arms_of(game, member, is_crew=True) if member else []
    arm = next((each for each in arms if others.get("weapon") in (None, "", each.item.name)), None)

    def odds(foe: Character) -> str:
        if not (arm and stance):
            return ""
        return lookup.REMARK + formatting.percent(attacks.chance_to_hit(arm, stance, attacks.defence_of(game, foe)))

    return [(foe.name + odds(foe), foe.name) for foe in sides.standing_foes(fight)]


def _settings(turn: Turn, others: Others) -> Iterable[str]:
    """List the settings of the house rule that has been typed."""
    name = parsing.fold(others.get("name", ""))
    if name == "edition":
        return [each.name for each in editions.installed()]
    return [value for rule in by_name().values() if rule.name == name for value in rule.values]


_MET_TYPES = [(f"{code}: {ship.name}", code) for code, ship in designs.STANDARD.items()]
_ENCOUNTER_TYPES = [("A pirate", encounter_table.PIRATE), ("A local design, rolled up", encounter_table.LOCAL)]

crew = _suggester_of(lambda turn, _: [member.name for member in turn.game.crew])
lots = _suggester_of(lambda turn, _: dict.fromkeys(lot.name for lot in turn.game.cargo))
jobs = _suggester_of(lambda turn, _: [job.name for job in turn.game.jobs])
passengers = _suggester_of(lambda turn, _: [group.name for group in turn.game.passengers])
other_ships = _suggester_of(lambda turn, _: [other.name for other in turn.game.fleet])
careers = _suggester_of(
    lambda turn, _: (
        []
        if table.TABLE.is_missing and not turn.game.own_tables.careers
        else [each.name for each in table.careers(turn.game)]
    )
)
goods = _suggester_of(_goods)
for_sale = _suggester_of(lambda turn, _: [row.name for row in shop.for_sale(turn.game)])
listed_gear = _suggester_of(lambda turn, _: [row.name for row in catalogue.listings(turn.game).values() if row.cost])
held_gear = _suggester_of(lambda turn, others: holdings.counts(member) if (member := _meant(turn, others)) else [])
fighters = _suggester_of(lambda turn, _: [each.name for each in sides.everyone(turn.game)])
targets = _suggester_of(_targets)
weapons = _suggester_of(
    lambda turn, others: (
        [item.name for item in (*member.gear, catalogue.UNARMED) if item.weapon]
        if (member := _meant(turn, others))
        else []
    )
)
stock_foes = _suggester_of(lambda *_: strangers.stock())
roles = _suggester_of(lambda *_: USUAL_ROLES)
characteristic_names = _suggester_of(lambda *_: [*characteristics.NAMES, "none"])
difficulties = _suggester_of(
    lambda *_: [(f"{name} ({target}+)", name) for name, target in skill_checks.DIFFICULTIES.items()]
)
own_bills = _suggester_of(lambda turn, _: [bill.memo for bill in turn.game.books.bills] if turn.game.books else [])
ship_types = _suggester_of(_ship_types)
edition_names = _suggester_of(lambda *_: [(each.title, each.name) for each in editions.installed()])
met_ships = _suggester_of(lambda *_: _MET_TYPES + _ENCOUNTER_TYPES)
help_topics = _suggester_of(lambda *_: [*manual.TOPICS, "commands", "rulings", *manual.RULINGS, *help.everyday_words()])
house_rules = _suggester_of(lambda *_: by_name())
house_rule_values = _suggester_of(_settings)


async def skills(turn: Turn, typed: str, others: Others) -> list[tuple[str, str]]:
    """Suggest what can be checked: first the skills of the user's character, or of the one named, best first."""
    member = _meant(turn, others)
    levels = levels_of(member) if member else {}
    own = [(f"{name} {levels[name]}", name) for name in sorted(levels, key=lambda name: -levels[name])]
    others_known = _matching([name for name in skill_checks.known_names(turn.game) if name not in levels], typed)
    return ([pair for pair in own if parsing.fold(typed) in parsing.fold(pair[0])] + others_known)[:MOST]


async def worlds(turn: Turn, typed: str, others: Others) -> list[tuple[str, str]]:
    """Suggest worlds, nearest first, each labelled with its distance or else its profile."""
    found = []
    for world in await lookup.listing(turn, typed, MOST):
        value, parsecs = lookup.address(world, turn.game.place), distance(turn.game, world)
        remark = "here" if world.id == turn.game.here else formatting.count(parsecs, "parsec") if parsecs else world.uwp
        found.append((value + lookup.REMARK + remark, value))
    return found


async def own_sectors(turn: Turn, typed: str, others: Others) -> list[tuple[str, str]]:
    """Suggest the sectors that the campaign already has."""
    names = {*await turn.worlds.sectors(), *(sector.name for sector in turn.game.sectors)}
    return _matching(sorted(filter(None, names))[: limits.SECTORS], typed)


async def map_sectors(turn: Turn, typed: str, others: Others) -> list[tuple[str, str]]:
    """Suggest sectors from Traveller Map. Only a referee can import one, so nobody else's typing calls the site."""
    if not turn.referee:
        return []
    try:
        listed = await asyncio.wait_for(sector_list.listed(turn.db, turn.map_address), PATIENCE)
    except TimeoutError:
        return []
    return _matching([(sector.label, sector.name) for sector in listed], typed)


async def npc_names(turn: Turn, typed: str, others: Others) -> list[tuple[str, str]]:
    """Suggest the NPCs, but only to a referee."""
    return _matching(await npcs.names(turn.db, turn.stored.id), typed) if turn.referee else []


async def crew_and_npcs(turn: Turn, typed: str, others: Others) -> list[tuple[str, str]]:
    return [*await crew(turn, typed, others), *await npc_names(turn, typed, others)][:MOST]


async def foes(turn: Turn, typed: str, others: Others) -> list[tuple[str, str]]:
    """Suggest how to end a list such as "2 Thug, Van", from the stock foes and the NPCs."""
    start = re.match(r"(?s)(.*[,;] *)?(\d+ )?", typed)
    before = start[0] if start else ""
    names = [
        *await npc_names(turn, typed[len(before) :], others),
        *await stock_foes(turn, typed[len(before) :], others),
    ]
    return [(before + name, before + name) for _, name in names if len(before + name) <= 100][:MOST]
