"""Take back the latest change."""

from functools import partial

from bot.cards import requests
from bot.cards.card import Card
from bot.dispatch import waiting
from bot.dispatch.turn import Turn
from bot.storage import campaigns
from bot.storage.documents import Entry
from rules.core import formatting, limits
from rules.core.refusal import Refusal
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.ship import life_support


async def undo(turn: Turn) -> Card:
    """Undo the latest change, if this user may. If that change settled a request, show the request again."""
    # A secret changes no state, so a player's undo can pass over it without learning that it is there.
    copy = await campaigns.latest_undo_copy(turn.db, turn.stored.id, with_secrets=turn.referee)
    entry = await turn.log.at(copy.position) if copy else None
    if not copy or not entry:
        raise Refusal(
            f"There is nothing to undo. It reaches back {limits.UNDO} changes; notes and plain rolls stay.",
            code="nothing_to_undo",
        )
    turn.authority.require_undo_of(entry)
    outcome = turn.run(partial(_go_back, entry=entry, earlier=copy.game or turn.game))
    card = await turn.publish(outcome, undoing=copy)
    reopened = [request] if entry.settles and (request := await turn.log.at(entry.settles)) else []
    return requests.with_requests(card, reopened, waiting.of_requests(outcome.after, reopened))


def _go_back(game: Campaign, scene: Scene, entry: Entry, earlier: Campaign) -> Campaign:
    """Return to the state before an entry, and say what that restores."""
    scene.kind, scene.audience = "undo", "referee" if entry.secret else "table"
    scene.headline(f"Undone: {entry.report.title}")
    if not entry.secret:
        scene.say(f"Entry {entry.number} stays in the log, struck through.")
    if earlier.day != game.day:
        scene.say(f"{formatting.date(earlier.day)} again", "Date")
    if earlier.cash != game.cash and earlier.cash is not None:
        scene.say(f"{formatting.credits(earlier.cash)} again", "Purse")
    if earlier.ship and earlier.ship != game.ship:
        scene.steps.append(life_support.gauge("Stores", earlier.ship))
    return earlier
