"""Taking back the latest change."""

from bot.cards import requests
from bot.cards.card import Card
from bot.dispatch import waiting
from bot.dispatch.turn import Turn
from bot.storage import campaigns
from bot.storage.campaigns import Change
from rules.core import formatting, limits
from rules.core.refusal import Refusal
from rules.ship import life_support


async def undo(turn: Turn) -> Card:
    # A secret changes no state, so a player's undo can pass over it without learning that it is there.
    copy = await campaigns.latest_undo_copy(turn.db, turn.stored.id, with_secrets=turn.referee)
    entry = await turn.log.at(copy.position) if copy else None
    if not copy or not entry:
        raise Refusal(
            f"There is nothing to undo. It reaches back {limits.UNDO} changes; notes and plain rolls stay.",
            code="nothing_to_undo",
        )
    turn.authority.require_undo_of(entry)
    scene, game = turn.scene(), copy.game or turn.game
    scene.kind, scene.secret = "undo", entry.secret
    scene.headline(f"Undone: {entry.report.title}")
    if not entry.secret:
        scene.say(f"Entry {entry.number} stays in the log, struck through.")
    if game.day != turn.game.day:
        scene.say(f"{formatting.date(game.day)} again", "Date")
    if game.cash != turn.game.cash and game.cash is not None:
        scene.say(f"{formatting.credits(game.cash)} again", "Purse")
    if game.ship and game.ship != turn.game.ship:
        scene.steps.append(life_support.gauge("Stores", game.ship))
    card = await turn.commit(scene, Change(copy.game, copy.worlds, undoes=copy.position))
    reopened = [request] if entry.settles and (request := await turn.log.at(entry.settles)) else []
    return requests.with_requests(card, reopened, waiting.of_requests(game, reopened))
