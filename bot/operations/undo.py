"""Take back the latest change."""

from functools import partial

from bot import real_time
from bot.cards import buttons
from bot.cards.card import Card
from bot.dispatch import pending, waiting
from bot.dispatch.turn import Turn
from bot.storage import campaigns
from bot.storage.documents import Entry
from bot.views import log, requests
from rules.basics import formatting, limits
from rules.basics.refusal import Refusal
from rules.engine.scene import Scene
from rules.engine.steps import Line
from rules.money import ledger
from rules.ship import life_support
from rules.state.campaign import Campaign

QUICK_SECONDS = 10  # a second undo as soon as this is usually two people undoing the same slip


async def undo(turn: Turn, confirmed: int | None = None) -> Card:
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
    if confirmed != entry.position and (turn.promise.stamp is not None or await _follows_an_undo(turn)):
        return _ask_first(entry)
    outcome = turn.run(partial(_go_back, entry=entry, earlier=copy.game or turn.game))
    card = await turn.publish(outcome, undoing=copy)
    open_now = await pending.requests(await turn.reloaded()) if entry.settles else []
    reopened = [request for request in open_now if request.entry.position == entry.settles]
    return requests.with_requests(card, reopened, waiting.of_requests(outcome.after, [each.entry for each in reopened]))


async def _follows_an_undo(turn: Turn) -> bool:
    """Tell whether the latest entry is an undo of a moment ago. A terminal has one keyboard, so it is never asked."""
    latest = await turn.log.at(turn.stored.position) if turn.caller.interaction else None
    if not latest or latest.kind != "undo" or (latest.secret and not turn.referee):
        return False
    return real_time.now() - latest.at < QUICK_SECONDS


def _ask_first(entry: Entry) -> Card:
    """Ask whether to undo this entry, which no card has named yet."""
    steps = [
        Line("Nothing is undone yet, since the latest change may not be the one that you mean."),
        Line(log.title(entry), "Next to go"),
    ]
    confirm = buttons.UNDO_AGAIN.about(entry.position)
    return Card("Undo this change?", steps, "warning", [confirm], private=True, refusal="undo_again")


def _go_back(game: Campaign, scene: Scene, entry: Entry, earlier: Campaign) -> Campaign:
    """Return to the state before an entry, and say what that restores."""
    scene.kind, scene.audience = "undo", "referee" if entry.secret else "table"
    scene.headline(f"Undone: {entry.report.title}{ledger.net_in_words(entry.report.postings)}")
    if not entry.secret:
        scene.say(f"Entry {entry.number} stays in the log, struck through.")
    if earlier.day != game.day:
        scene.say(f"{formatting.date(earlier.day)} again", "Date")
    if earlier.cash != game.cash and earlier.cash is not None:
        scene.say(f"{formatting.credits(earlier.cash)} again", "Purse")
    if earlier.ship != game.ship:
        scene.steps += life_support.gauges(earlier)
    return earlier
