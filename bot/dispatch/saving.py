"""Save an outcome, which is the last of an action's three steps."""

import asyncio
import json
from dataclasses import dataclass

from bot import real_time
from bot.storage import campaigns, typed_dice, worlds
from bot.storage.campaigns import Change, UndoCopy
from bot.storage.database import Database
from bot.storage.documents import Entry
from bot.storage.recent import Stored
from rules.basics.records import replace
from rules.campaign.outcomes import Outcome
from rules.state.people import Person


@dataclass(frozen=True)
class Approval:
    """Record who is approving or declining a request, and which request it is."""

    by: Person
    request: int  # the request's log position


def entry_number(stored: Stored, outcome: Outcome) -> int | None:
    """Return the number that users will know the entry by. A secret gets none, so that it leaves no gap."""
    return stored.entries + 1 if outcome.is_logged and not outcome.is_secret else None


async def save(
    db: Database,
    stored: Stored,
    outcome: Outcome,
    interaction: int | None = None,
    approval: Approval | None = None,
    undoing: UndoCopy | None = None,
) -> None:
    """Write the new state, its log entry and its undo copy in one statement. A repost writes nothing.

    Raise Conflict if the campaign has changed since it was loaded. `interaction` is Discord's id, which is kept so that
    a second delivery is not played again.
    """
    if outcome.kind == "repost":
        return
    game = outcome.after
    if undoing:
        change = Change(undoing.game, undoing.worlds, undoes=undoing.position)
    elif outcome.is_secret or outcome.kind == "request":
        change = Change()
    else:
        change = await asyncio.to_thread(_with_worlds, outcome) if outcome.changed_worlds else Change(game)
    if outcome.typed_faces:
        change = replace(change, dice_typed_by=outcome.actor.id)
    entry = Entry(
        position=outcome.position,
        number=entry_number(stored, outcome),
        kind=outcome.kind,
        day=game.day,
        at=real_time.now(),
        actor=approval.by if approval else outcome.actor,
        report=outcome.report,
        stores=game.ship.stores if game.ship else None,
        answers=outcome.answers or (outcome.settled.opened if outcome.settled else None),
        settles=approval.request if approval else None,
    )
    await campaigns.save(db, stored, entry, change, interaction)
    if outcome.before.house.own_dice != game.house.own_dice:
        await typed_dice.clear(db, stored.id)  # or old faces would surprise someone when the rule comes back


def _with_worlds(outcome: Outcome) -> Change:
    """Describe a change that includes worlds, with their old rows for undo."""
    changed = outcome.changed_worlds.items()
    after, before = ((id, new) for id, (_, new) in changed), ((id, old) for id, (old, _) in changed)
    return Change(outcome.after, worlds.as_rows(after), json.dumps(worlds.as_rows(before)))
