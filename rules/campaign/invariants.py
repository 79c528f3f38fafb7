"""What must hold of any campaign. Every save and every import is checked against this."""

from rules.campaign import rulebook
from rules.core import clock
from rules.core.decisions import Question
from rules.core.refusal import Refusal
from rules.core.state.campaign import Campaign
from rules.core.state.world import TableRow
from rules.encounters import tables
from rules.ship import life_support, tanks
from rules.trade import tables as trade_tables


def table_is_sound(table: tuple[TableRow, ...]) -> bool:
    try:
        return all(tables.read_ship(row.ship) == row.ship for row in table)
    except Refusal:
        return False


def faults(game: Campaign) -> list[str]:
    ids = [member.id for member in game.crew] + [lot.id for lot in game.cargo]
    presenters = [member.id for member in game.crew if member.free]
    unattended = [event for event in rulebook.RULEBOOK.events if not event.awaits]
    asked = [kind.kind for kind in rulebook.RULEBOOK.decisions if issubclass(kind, Question)]
    names, places = {sector.name for sector in game.sectors}, {(sector.x, sector.y) for sector in game.sectors}
    holds = {
        "the stores are above capacity": not game.ship or game.ship.stores <= life_support.full_stores(game.ship),
        "the fuel is above capacity": not game.ship or (game.ship.fuel or 0) <= tanks.capacity(game.ship),
        "fuel is counted without tanks": not game.ship or game.ship.fuel is None or bool(game.ship.tank),
        "an own table has a row that no file could": trade_tables.are_sound(game.own_tables),
        "the books have no purse": not game.books or game.cash is not None,
        "the ship has no name": game.name is not None or not (game.ship or game.started),
        "ids are repeated or out of range": len(set(ids)) == len(ids) and all(id <= game.serial for id in ids),
        "an inspection has no presenter": not game.inspection or game.inspection.presenter in presenters,
        "something on the clock is overdue": all(day > game.day for day in clock.due_days(game, unattended)),
        "a question is of an unknown kind": all(question.kind in asked for question in game.questions),
        "two sectors share a name or a place": len(game.sectors) == len(names) == len(places),
        "a world has two accounts": len({account.world for account in game.accounts}) == len(game.accounts),
        "a world has two raids": len({raid.world for raid in game.raids}) == len(game.raids),
        "a raid begins in the future": all(raid.began <= game.day for raid in game.raids),
        "an encounter table names an unknown ship": table_is_sound(
            game.table + (game.world.table if game.world else ())
        ),
    }
    return [fault for fault, sound in holds.items() if not sound]


class BrokenInvariant(Exception):
    """A rule has a fault: it made a state that must never be saved."""


def require_kept(before: Campaign, after: Campaign) -> None:
    """Raise BrokenInvariant for a new fault. One that a campaign had already must not keep it from being played."""
    if after is not before and (found := faults(after)) and (new := set(found) - set(faults(before))):
        raise BrokenInvariant(", ".join(sorted(new)))
