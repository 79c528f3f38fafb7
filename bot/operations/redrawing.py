"""Draw the card of a log entry again, with what has become of its decisions and its request."""

from collections.abc import Set

from bot.cards import brevity, buttons, taps
from bot.cards.card import DECISION, Card, footer_of
from bot.cards.decisions import with_decisions, with_opinion_buttons
from bot.dispatch import waiting
from bot.dispatch.turn import Turn
from bot.storage.documents import Entry
from bot.views import log, requests
from rules.basics.records import replace
from rules.engine import decisions
from rules.engine.steps import Heading, Line, Step


def source_of(card: Card) -> int:
    """Return the log position from which a card can be drawn again, or 0 if it has more than an entry can give."""
    if card.standing == "passing" or card.upkeep.home or any(key.startswith(taps.VISIT) for key in card.holds):
        return 0
    return (card.standing != "live" and card.position) or min(map(_opened_at, card.holds), default=0)


def _opened_at(key: str) -> int:
    token = key.split()[-1]
    return decisions.opened_at(token) if token[0].isdecimal() else 0


async def as_it_stands(turn: Turn, entry: Entry, holds: Set[str]) -> Card:
    """Make an entry's card with the decisions and the request that `holds` names, each either open or settled."""
    game, report = turn.game, entry.report
    open_now = [each for each in turn.open_decisions if taps.key_of_decision(each) in holds]
    asked = [each for each in await turn.open_requests() if requests.key_of(each.position) in holds]
    watched = [each for each in open_now if each.waits or each.risks_the_ship]
    times = await turn.log.times([each.opened for each in watched])
    waits = [waiting.of_decision(game, each, times[each.opened]) for each in watched] + waiting.of_requests(game, asked)
    waits = await waiting.with_opinions(turn.log, waits)
    footer = " · ".join([footer_of(replace(game, day=entry.day)), f"entry {entry.number}"])
    card = Card(report.title, report.steps, report.tone, footer=footer, standing="news", position=entry.position)
    if entry in asked:
        return requests.own_card(brevity.brief(card, entry.position), entry.position, report, waits[-1])
    still_open = {*map(taps.key_of_decision, open_now), *(requests.key_of(each.position) for each in asked)}
    card = with_decisions(
        card.plus(*await _endings(turn, holds, still_open)), game, turn.scene(), open_now, waits, beside_others=True
    )
    card = with_opinion_buttons(card, open_now)
    return brevity.brief(card.offering(buttons.NUDGE) if waits else card, entry.position)


async def _endings(turn: Turn, holds: Set[str], still_open: Set[str]) -> list[Step]:
    """Say how each decision or request that is over has ended, and how each called check was thrown."""
    steps: list[Step] = []
    for position in sorted(set(map(_opened_at, holds))):
        keys = {key for key in holds if _opened_at(key) == position}
        settlement = await turn.log.settlement_of(position) if requests.key_of(position) in keys else None
        answers = [settlement] if settlement else await turn.log.answers_to(position)
        steps += [step for answer in answers for step in _ending(answer)]
        if not answers and any(key.startswith(DECISION) for key in keys - still_open):
            steps.append(Line("This was overtaken by events, or undone."))
    return [Heading("Since then"), *steps] if steps else []


def _ending(answer: Entry) -> list[Step]:
    report = answer.report
    if report.is_minor and report.throws:
        return [replace(report.throws[0], label=report.title.partition(" a check of")[0])]
    how = "Settled" if not answer.settles or answer.kind == "note" else "Approved"
    return [Line(f"{report.title} (entry {answer.number})", f"{how} by {log.actor(answer)}")]
