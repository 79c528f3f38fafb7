"""Build the `summary` and `throws` fields of the JSON protocol."""

from typing import Any, get_args

from rules.basics import formatting
from rules.dice.throws import Throw
from rules.fights import sides
from rules.gear import holdings
from rules.money import bills
from rules.people import characteristics, skills, wounds
from rules.ship import cargo, damage, life_support, passengers, tanks
from rules.state.campaign import Campaign
from rules.state.people import Character
from rules.state.vessel import FUEL_PARTS, OtherShip, PassengerClass
from rules.state.world import Spot
from rules.worlds import hexes


def _units(amount: int, parts: int) -> float:
    """Convert parts, such as sevenths of an LSU, to units. A whole number of units stays an integer."""
    return round(amount / parts, 3) if amount % parts else amount // parts


def _sector(game: Campaign, spot: Spot | None) -> str:
    """Name the sector that the ship is in, or return "" if that is unknown."""
    if game.world:
        return game.world.sector
    return spot.sector if spot and not spot.uncharted else ""


def _fight(game: Campaign) -> dict[str, Any] | None:
    if not (fight := game.fight):
        return None
    return {
        "turn": fight.turn,
        "range": fight.range,
        "waiting": [member.name for member in sides.yet_to_act(game)],
        "foes": {foe.name: wounds.now(foe) for foe in fight.foes},
    }


def _sheet(member: Character) -> dict[str, Any]:
    sheet: dict[str, Any] = {"upp": characteristics.upp(member.characteristics), "skills": skills.levels(member)}
    careers = {
        each.career: sum(one.terms for one in member.careers if one.career == each.career) for each in member.careers
    }
    return sheet if member.age is None else sheet | {"age": member.age, "careers": careers}


def _foe(game: Campaign) -> dict[str, Any] | None:
    standoff = game.visit.standoff
    if not standoff or standoff.answer not in ("fight", "struck"):
        return None
    ship = standoff.foe.ship
    return {
        "hull": ship.hull if ship else None,
        "damage": damage.failed_on(ship) if ship else [],
        "struck": standoff.answer == "struck",
    }


def _berth(game: Campaign, other: OtherShip) -> str | None:
    if other.in_company:
        return "company"
    if other.world is not None:
        return game.world_name(other.world)
    return other.spot.label if other.spot else None


def summary(game: Campaign, profit: int | None) -> dict[str, Any]:
    """Return the campaign's main figures as data for JSON."""
    ship, fuel, spot = game.ship, tanks.fuel_aboard(game), hexes.ship_spot(game)
    aboard = {kind: passengers.count(game, kind) for kind in get_args(PassengerClass)}
    return {
        "edition": game.house.edition,
        "date": formatting.date(game.day),
        "world": game.world.label if game.world else None,
        "hex": spot.hex if spot else None,
        "sector": _sector(game, spot) or None,
        "lsu": _units(ship.stores, life_support.SEVENTHS) if ship and life_support.is_counted(game) else None,
        "capacity": life_support.capacity(ship) if ship else None,
        "weekly": life_support.weekly_use(game) if ship else None,
        "cash": game.cash,
        "fuel": None if fuel is None else _units(fuel, FUEL_PARTS),
        "arrears": bills.owed(game) if game.open_books else None,
        "profit": profit,
        "damage": damage.failed(game),
        "hull": ship.hull if ship else None,
        "foe": _foe(game),
        "ships": {other.name: _berth(game, other) for other in game.fleet},
        "jobs": {job.name: "taken" if job.taken else "offered" for job in game.jobs},
        "hold": cargo.hold_aboard(game),
        "passengers": {kind: count for kind, count in aboard.items() if count or kind != "basic"},
        "wallets": {member.name: member.wallet for member in game.crew if member.wallet},
        "flagged": game.visit.flagged,
        "cargo": {lot.name: lot.where for lot in game.cargo},
        "crew": {member.name: "frozen" if member.frozen else member.where for member in game.crew},
        "sheets": {member.name: _sheet(member) for member in game.crew},
        "gear": {member.name: holdings.counts(member) for member in game.crew if member.gear},
        "wounds": {member.name: wounds.now(member) for member in game.crew if member.wounds or member.dead},
        "states": {member.name: member.condition for member in game.crew if member.wounds or member.dead},
        "training": {
            member.name: {"skill": study.skill, "level": study.level, "weeks": study.weeks}
            for member in game.crew
            if (study := member.study)
        },
        "fight": _fight(game),
        "records": {
            member.name: [game.world_name(record.world) for record in member.records]
            for member in game.crew
            if member.records
        },
    }


def throw(thrown: Throw) -> dict[str, Any]:
    """Return a throw as data for JSON."""
    return {
        "label": thrown.label,
        "faces": list(thrown.faces),
        "total": thrown.total,
        "target": thrown.target,
        "passed": None if thrown.target is None else thrown.passed,
    }
