"""Throw and keep track of the traffic: the passengers and freight on offer for each destination."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.basics import formatting, limits
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.dice.formulas import Formula
from rules.dice.throws import Modifier
from rules.engine import editions
from rules.engine.clock import WEEK
from rules.engine.scene import Scene
from rules.state.campaign import Campaign
from rules.state.trade import Traffic
from rules.state.world import World
from rules.worlds import ports
from rules.worlds.hexes import distance

STANDS = WEEK  # the days for which traffic stays on offer
LOT_TONS = {"major": 10, "minor": 5, "incidental": 1}  # a lot of each kind is 1D times this many tons
MAIL_TONS = 5  # of one container


@dataclass(frozen=True)
class TrafficDice:
    """Hold the dice from one cell of the traffic table, with the modifiers for one destination."""

    dice: Formula
    modifiers: tuple[Modifier, ...]


def obstacle(game: Campaign, to: World) -> str | None:
    """Return the reason that there is no traffic for a destination, or None if there can be some."""
    drive, parsecs = game.require_ship().design.jump, distance(game, to)
    if not game.world:
        return "Traffic starts at a world, and the ship is at none. The referee places it with `/world edit`."
    if to.id == game.here:
        return f"The ship is at {to.label} already. Name where it is bound; `/trade next` compares the worlds in range."
    if drive == 0 or (drive and parsecs and parsecs > drive):
        return f"{to.label} is beyond the ship's jump {drive}. `/trade next` lists the worlds in range."
    if game.world.population is None and editions.of(game).traffic.traffic_needs_population:
        return f"The population of {game.world.label} is unknown. The referee gives its profile with `/world edit`."
    return None


def standing(game: Campaign, to: int) -> Traffic | None:
    """Return the traffic on offer for the world with id `to`, or None if it is not thrown or has lapsed."""
    return next((each for each in game.visit.traffic if each.to == to and game.day < each.lapses), None)


def _for_other_worlds(game: Campaign, to: int) -> list[Traffic]:
    return [each for each in game.visit.traffic if each.to != to and game.day < each.lapses]


def with_traffic(game: Campaign, traffic: Traffic) -> Campaign:
    """Store one destination's traffic as the latest, and drop any traffic that has lapsed."""
    others = _for_other_worlds(game, traffic.to)
    return game.with_visit(replace(game.visit, traffic=(*others, traffic)))


def require_origin(game: Campaign, to: World) -> World:
    """Refuse unless traffic can be thrown for this destination. Return the world that the ship is at."""
    game.require_books("Traffic")
    ports.require_in_system(game)
    reason = obstacle(game, to)
    if reason or not game.world:
        raise Refusal(reason or "", code="no_traffic")
    others = _for_other_worlds(game, to.id)
    limits.require_room(len(others) + 1, limits.TRAFFIC, "destinations' traffic at once", "Each lapses in 7 days.")
    return game.world


def throw_count(scene: Scene, cell: TrafficDice | None, label: str) -> int:
    """Throw how many passengers or lots of one kind are on offer. An empty cell throws nothing, and gives none."""
    if not cell:
        return 0
    thrown = cell.dice.throw(scene.dice, label, *cell.modifiers).among("Traffic")
    scene.show_behind_why(thrown if thrown.total >= 0 else thrown.meaning("none"))
    return max(thrown.total, 0)


def throw_lots(scene: Scene, numbers: Mapping[str, int]) -> tuple[int, ...]:
    """Throw the tons of each lot of freight, given how many major, minor and incidental ones there are."""
    return tuple(tons for column, number in numbers.items() if number for tons in _throw_tons(scene, column, number))


def _throw_tons(scene: Scene, column: str, number: int) -> list[int]:
    """Throw the tons of `number` lots of one kind: major, minor or incidental."""
    thrown = scene.throw(f"{column.capitalize()} tons (each 1Dx{LOT_TONS[column]})", count=number)
    tons = [face * LOT_TONS[column] for face in thrown.faces]
    scene.show_behind_why(replace(thrown, worth=sum(tons), group="Traffic"))
    return tons


def mail_for_guns(game: Campaign) -> int:
    """Return the containers of mail on offer where no dice decide it: one, for an armed ship with a gunner aboard."""
    return int(game.require_ship().design.armed and any(member.level_in("Gunner") is not None for member in game.hands))


def goods_in_words(load: Traffic) -> list[str]:
    """Describe the freight and the mail, if there is any."""
    freight = [f"{formatting.tons(load.freight)} of freight"] if load.freight else []
    return freight + ([f"{formatting.count(load.mail, 'container')} of mail"] if load.mail else [])


def in_words(load: Traffic) -> str:
    """List passengers, freight and mail in words, as in "2 high, 5 low and 30 tons of freight"."""
    people = [f"{count:,} {kind}" for kind in ("high", "middle", "basic", "low") if (count := getattr(load, kind))]
    return "nothing" if load.is_empty else formatting.listing(people + goods_in_words(load))
