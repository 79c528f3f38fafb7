"""Approve, decline or withdraw a request."""

from bot.cards import buttons
from bot.cards.card import Card, form_card
from bot.cards.controls import Form, Press
from bot.dispatch import pending, taps, waiting
from bot.dispatch.promises import Promise
from bot.dispatch.saving import Approval
from bot.dispatch.turn import Turn
from bot.storage.documents import Entry
from bot.views import log
from rules.basics import limits, parsing
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine.controls import Field
from rules.engine.reports import Report, SavedCommand
from rules.engine.scene import Scene
from rules.engine.steps import Heading
from rules.state.campaign import Campaign


async def settle(turn: Turn, pressed: Press) -> Card:
    """Handle Approve or Decline on a request, and ping the user who asked. They can withdraw it with Decline."""
    request = await _open_request(turn, int(pressed.token))
    asker, saved_command, presser = request.actor, request.report.wish, turn.caller.person
    if not asker or not saved_command:
        raise Refusal("Whoever asked that has been forgotten, and the request with them.", code="asker_forgotten")
    approval = Approval(presser, request.position)
    as_asker = replace(turn.as_asker(asker), approval=approval)
    declining = not pressed.is_of(buttons.APPROVE)
    withdrawing = declining and asker.id == presser.id
    if not withdrawing and not turn.referee:
        job = await taps.resolve(as_asker, turn.job_of(saved_command, asker))
        approvers = waiting.approvers(turn.game, as_asker.authority.pursers_may(job.right, job.options))
        turn.authority.require_among(approvers, "decline that" if declining else "approve that")
    if pressed.is_of(buttons.DECLINE_WITH_A_REASON) and pressed.answer.fields is None:
        box = Field("reason", "Why not?", "Wait until the cargo is sold", longest=limits.MEMO)
        return form_card("Decline the request", Form(buttons.DECLINE_WITH_A_REASON.about(request.position), (box,)))
    if declining:
        as_decliner = replace(turn, approval=approval, promise=Promise())
        card = await as_decliner.play(_decline, request.report, withdrawing, pressed.answer.field("reason"))
    else:
        card = await _approve(replace(as_asker, promise=Promise(turn.promise.stamp or "")), saved_command)
    if asker.id == presser.id or any(pinged.id == asker.id for pinged in card.ping):
        return card
    return replace(card, ping=(*card.ping, asker))


async def _approve(as_asker: Turn, saved: SavedCommand) -> Card:
    """Run a requested job as the user who asked. If it is refused, the request stays open."""
    try:
        return await pending.run_for_asker(as_asker, saved)
    except Refusal as reason:
        raise Refusal(
            f"That can no longer be done. {reason} Decline closes the request.",
            code="request_impossible",
        ) from None


async def _open_request(turn: Turn, position: int) -> Entry:
    """Return the request at this log position, or refuse if it is settled or has lapsed."""
    request = await turn.log.at(position)
    if settled := await turn.log.settlement_of(position):
        raise Refusal(
            f"That request is settled already, by {log.actor(settled)}, in entry {settled.number}.",
            code="request_settled",
        )
    if not request or position < turn.game.vessel.departed:
        raise Refusal("That request lapsed when the ship left. Ask again if it is still wanted.", code="request_lapsed")
    return request


def _decline(game: Campaign, scene: Scene, asked: Report, withdrawing: bool, reason: str | None) -> Campaign:
    """Log that a request was declined or withdrawn, with what it asked for. This is a rule that changes nothing."""
    scene.kind = "note"
    scene.headline(f"{'Withdrawn' if withdrawing else 'Declined'}: {asked.title}")
    if reason:
        scene.say(parsing.line(reason, "reason", limits.MEMO), "Why not")
    scene.steps += [Heading("What was asked"), *asked.steps] if asked.steps else []
    return game
