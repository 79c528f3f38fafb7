"""Present an outcome as a card, which is the second of an action's three steps. Nothing is loaded or saved here."""

from collections.abc import Sequence
from itertools import islice

from bot.cards import brevity, buttons, taps, waits
from bot.cards.card import Card, Standing, Upkeep, footer_of
from bot.cards.decisions import with_decisions, with_opinion_buttons
from bot.cards.waits import Wait
from bot.storage.documents import Entry
from bot.views import extra_steps, log
from rules.basics import formatting
from rules.basics.records import quick, replace
from rules.campaign import rulebook
from rules.campaign.outcomes import Outcome
from rules.dice.sources import NoDice
from rules.engine.actions import AnyAction
from rules.engine.controls import Viewer
from rules.engine.scene import Scene
from rules.engine.steps import Line, aside, warning
from rules.state.people import Person

MOST_STEPS = 8  # of the port call, on the card of a result
LAPSED_NAMED = 3  # the most lapsed requests that a card names


@quick
class CardContext:
    """Hold what a card needs to know besides the outcome."""

    viewer: Viewer
    number: int | None = None  # the number of the log entry; a secret and a repost have none
    steps: Sequence[AnyAction] = ()  # the steps of the port call to offer next
    waiting: Sequence[Wait] = ()  # whom each decision on the card waits for
    approver: Person | None = None  # who approved or declined, if the outcome settles a request
    in_private_thread: bool = False  # away from the rest of the table
    lapsed: Sequence[Entry] = ()  # the requests that ended because the ship left


def present(outcome: Outcome, context: CardContext) -> Card:
    """Make the card that tells an outcome, with its decisions or next steps, and whom it pings."""
    report = outcome.report
    card = Card(
        report.title, (*report.steps, *_lapsed(context), *outcome.hints), report.tone, footer=_footer(outcome, context)
    )
    card = _with_controls(_for_its_audience(card, outcome, context), outcome, context)
    if not outcome.is_logged:
        card = card.offering(buttons.WHY.about(outcome.working_at)) if outcome.working_at else card
        return replace(brevity.brief(card, None), standing="news" if context.waiting else "passing")
    settles = bool(outcome.settled or context.approver) or outcome.after.visit.opened != outcome.before.visit.opened
    left_port = outcome.after.vessel.departed == outcome.position and outcome.after.day > outcome.before.day
    waiting = context.waiting if outcome.has_news_to_decide else ()
    return replace(
        brevity.brief(card, outcome.position),
        ping=waits.everyone(waiting, *outcome.affected, *filter(None, (each.actor for each in context.lapsed))),
        standing=_standing(outcome, context),
        position=outcome.position,
        throws=() if outcome.answers else report.throws,  # those of a revealed secret were made earlier
        upkeep=Upkeep(saved=not outcome.is_secret, settles=settles, left_port=left_port),
    )


def _standing(outcome: Outcome, context: CardContext) -> Standing:
    """Decide whether a later tap may replace an outcome's card."""
    report = outcome.report
    if outcome.kind == "change" and outcome.to_decide and all(decision.is_live for decision in outcome.to_decide):
        return "live"
    if (
        outcome.kind != "change"
        or outcome.has_news_to_decide
        or report.tone == "bad"
        or report.hostile
        or outcome.answers
    ):
        return "news"
    if outcome.affected or context.lapsed:
        return "news"
    keeps_dice = any(throw.on_card for throw in report.throws) and (not outcome.action or outcome.action.keeps_dice)
    return "kept" if keeps_dice or (report.is_arrival and outcome.after.day > outcome.before.day) else "passing"


def _lapsed(context: CardContext) -> list[Line]:
    """Say which requests ended because the ship left."""
    if not context.lapsed:
        return []
    first, rest = context.lapsed[:LAPSED_NAMED], context.lapsed[LAPSED_NAMED:]
    named = formatting.listing(f"#{entry.number} ({entry.report.title})" for entry in first)
    more = f", with {len(rest)} more" if rest else ""
    return [warning(f"Lapsed as the ship left: {named}{more}. Ask again if need be.")]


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
        notice = None if context.viewer.referee else log.notice_of_a_secret(outcome.after, outcome.actor)
        return replace(card, private=True, notice=notice)
    if context.in_private_thread and outcome.is_logged:
        return card.plus(aside("The whole table will see this in the log."))
    return card


def _with_controls(card: Card, outcome: Outcome, context: CardContext) -> Card:
    """Add the next steps and the open decisions to a card, with their controls."""
    card = card.offering(*extra_steps.after_action(outcome, context.viewer.referee))
    if not (outcome.offers or context.steps or outcome.to_decide):
        return card
    game, scene = outcome.after, Scene(rulebook.of(outcome.after), NoDice(), outcome.actor, outcome.position)
    for action, about in outcome.offers:
        card = card.offering(*taps.lasting(game, scene, action, about=about))
    steps = list(islice(taps.each_button(game, scene, context.steps, context.viewer), MOST_STEPS))
    card = replace(card, buttons=(*steps, *card.buttons)).plus(*taps.captions(steps))
    card = with_decisions(card, game, scene, outcome.to_decide, context.waiting)
    card = with_opinion_buttons(card, outcome.to_decide)
    return card.offering(buttons.NUDGE) if context.waiting else card
