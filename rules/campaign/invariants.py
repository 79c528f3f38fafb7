"""List what must be true of any campaign. Every save and every import is checked against this."""

from collections.abc import Callable, Hashable, Iterable

from rules.basics.refusal import Refusal
from rules.campaign import own_tables, rulebook
from rules.encounters import encounter_table
from rules.engine import clock
from rules.engine.decisions import Question
from rules.ship import life_support, tanks
from rules.state.campaign import Campaign
from rules.state.world import TableRow


class BrokenInvariant(Exception):
    """Signal a bug in a rule: it made a state that must never be saved."""


def _all_differ(values: Iterable[Hashable]) -> bool:
    listed = list(values)
    return len(set(listed)) == len(listed)


def _ids_are_sound(game: Campaign) -> bool:
    """Tell whether every character, lot and job has an id of its own, and one that has been given out."""
    ids = [member.id for member in game.crew] + [lot.id for lot in game.cargo] + [job.id for job in game.jobs]
    return _all_differ(ids) and max(ids, default=0) <= game.serial


def _inspection_has_a_presenter(game: Campaign) -> bool:
    inspection = game.inspection
    return not inspection or any(member.id == inspection.presenter and member.free for member in game.crew)


def _nothing_is_overdue(game: Campaign) -> bool:
    """Tell whether every event lies in the future, apart from those that wait for someone to act."""
    return all(day > game.day or event.awaits for day, event in clock.calendar(game, rulebook.of(game)))


def _questions_are_known(game: Campaign) -> bool:
    kinds = [kind.kind for kind in rulebook.whole().decisions if issubclass(kind, Question)] if game.questions else []
    return all(question.kind in kinds for question in game.questions)


def _sectors_differ(game: Campaign) -> bool:
    sectors = game.sectors
    return not sectors or (
        _all_differ(each.name for each in sectors) and _all_differ((each.x, each.y) for each in sectors)
    )


def table_is_sound(table: tuple[TableRow, ...]) -> bool:
    """Tell whether each row of an encounter table names a known ship."""
    try:
        return all(encounter_table.read_ship(row.ship) == row.ship for row in table)
    except Refusal:
        return False


def _tables_name_known_ships(game: Campaign) -> bool:
    return table_is_sound(game.table + (game.world.table if game.world else ()))


# Each fault, with the test that a sound campaign passes.
INVARIANTS: dict[str, Callable[[Campaign], bool]] = {
    "the stores are above capacity": lambda game: (
        not game.ship or game.ship.stores <= life_support.full_stores(game.ship)
    ),
    "the fuel is above capacity": lambda game: not game.ship or (game.ship.fuel or 0) <= tanks.capacity(game.ship),
    "fuel is counted without tanks": lambda game: (
        not game.ship or game.ship.fuel is None or bool(game.ship.design.tank)
    ),
    "an own table has a row that no file could": own_tables.are_sound,
    "a job has no purse, or carries a load to no world": lambda game: all(
        game.cash is not None and (job.to is not None or not job.carries) for job in game.jobs
    ),
    "the books have no purse": lambda game: not game.books or game.cash is not None,
    "the ship has no name": lambda game: game.name is not None or not (game.ship or game.started),
    "two ships share a name": lambda game: (
        not game.fleet or _all_differ([game.name, *(each.name for each in game.fleet)])
    ),
    "ids are repeated or out of range": _ids_are_sound,
    "a fight has no foes, or one with no stance": lambda game: (
        not game.fight
        or bool(game.fight.foes and {foe.id for foe in game.fight.foes} <= {each.id for each in game.fight.stances})
    ),
    "an inspection has no presenter": _inspection_has_a_presenter,
    "something on the clock is overdue": _nothing_is_overdue,
    "a question is of an unknown kind": _questions_are_known,
    "two sectors share a name or a place": _sectors_differ,
    "a world has two accounts": lambda game: not game.accounts or _all_differ(each.world for each in game.accounts),
    "a world has two raids": lambda game: not game.raids or _all_differ(raid.world for raid in game.raids),
    "a raid begins in the future": lambda game: all(raid.began <= game.day for raid in game.raids),
    "an encounter table names an unknown ship": _tables_name_known_ships,
}


def faults(game: Campaign) -> list[str]:
    """List the invariants that a state breaks."""
    return [fault for fault, holds in INVARIANTS.items() if not holds(game)]


def require_kept(before: Campaign, after: Campaign) -> None:
    """Raise BrokenInvariant if a change adds a fault. Older faults pass, so that the campaign can still be played."""
    if after is not before and (new := [fault for fault in faults(after) if INVARIANTS[fault](before)]):
        raise BrokenInvariant(", ".join(new))
