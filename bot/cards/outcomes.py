"""Present an outcome as a card, which is the second of an action's three steps. Nothing is loaded or saved here."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.cards import brevity, buttons, extra_steps, secrets, taps, waits
from bot.cards.card import Card, Upkeep, footer_of
from bot.cards.decisions import with_decisions
from bot.cards.waits import Wait
from rules.campaign.outcomes import Outcome
from rules.core.actions import AnyAction
from rules.core.controls import Viewer
from rules.core.dice import NoDice
from rules.core.rulebook import Rulebook
from rules.core.scene import Scene
from rules.core.state.people import Person
from rules.core.steps import aside


@dataclass(frozen=True)
class CardContext:
    """Hold what a card needs to know besides the outcome."""

    rulebook: Rulebook
    viewer: Viewer
    number: int | None = None  # the number of the log entry; a secret and a repost have none
    steps: Sequence[AnyAction] = ()  # the steps of the port call to offer next
    waiting: Sequence[Wait] = ()  # whom each decision on the card waits for
    approver: Person | None = None  # who approved or declined, if the outcome settles a request
    in_private_thread: bool = False  # away from the rest of the table


def present(outcome: Outcome, context: CardContext) -> Card:
    """Make the card that tells an outcome, with its decisions or next steps, and whom it pings."""
    report = outcome.report
    card = Card(report.title, (*report.steps, *outcome.hints), report.tone, footer=_footer(outcome, context))
    card = _with_controls(_for_its_audience(card, outcome, context), outcome, context)
    if not outcome.is_logged:
        return brevity.brief(card, None)
    settles = bool(outcome.settled or context.approver) or outcome.after.visit.opened != outcome.before.visit.opened
    return replace(
        brevity.brief(card, outcome.position),
        ping=waits.everyone(context.waiting, *outcome.affected),
        throws=() if outcome.answers else report.throws,  # those of a revealed secret were made earlier
        upkeep=Upkeep(saved=not outcome.is_secret, settles=settles),
    )


def _footer(outcome: Outcome, context: CardContext) -> str:
    actor, approver = outcome.actor, context.approver
    notes = ["secret" if outcome.is_secret else f"entry {context.number}" if context.number else ""]
    if outcome.report.acting_for:
        notes.append(f"{actor.name} for {outcome.report.acting_for}")
    if approver and approver != actor:
        notes.append(f"{actor.name} asked, {approver.name} approved")
    return footer_of(outcome.after, *notes)


def _for_its_audience(card: Card, outcome: Outcome, context: CardContext) -> Card:
    """Keep a secret private, and say in a private thread who else will see the action."""
    if outcome.is_secret and outcome.kind != "undo" and context.viewer.referee:
        card = card.offering(buttons.REVEAL.about(outcome.position))
    if outcome.audience == "thread":
        return card.plus(aside("This stays out of the table's log, unless the referee reveals it."))
    if outcome.audience == "referee":
        notice = None if context.viewer.referee else secrets.notice(outcome.after, outcome.actor)
        return replace(card, private=True, notice=notice)
    if context.in_private_thread and outcome.is_logged:
        return card.plus(aside("The whole table will see this in the log."))
    return card


def _with_controls(card: Card, outcome: Outcome, context: CardContext) -> Card:
    """Add the next steps and the open decisions to a card, with their controls."""
    card = card.offering(*extra_steps.after_action(outcome, context.viewer.referee))
    if not context.steps and not outcome.to_decide:
        return card
    game, scene = outcome.after, Scene(context.rulebook, NoDice(), outcome.actor, outcome.position)
    card = replace(card, buttons=(*taps.port_buttons(game, scene, context.steps, context.viewer), *card.buttons))
    card = with_decisions(card, game, scene, outcome.to_decide, context.waiting)
    return card.offering(buttons.NUDGE) if context.waiting else card
