"""Shorten a card to fit a phone, by leaving its rulings and long runs of throws behind a Why button."""

from collections.abc import Sequence
from itertools import accumulate, groupby

from bot.cards import buttons, text
from bot.cards.card import Block, Card, Part
from bot.cards.controls import ANY_CAMPAIGN
from bot.cards.paging import LONGEST_QUERY
from rules.basics import formatting
from rules.basics.records import replace
from rules.dice.throws import Throw
from rules.engine import manual
from rules.engine.steps import Heading, Line, Step, aside, is_for_why, vital

MANY = 7  # this many throws of one group in a row are folded together
FAILURES_IN_FULL = 1  # more failed throws than this share a line too
NAMED = 4  # the most throws that a shared line names
DICE = 24  # the most dice that a shared line shows


def brief(card: Card, position: int | None) -> Card:
    """Take a card's details and other dice off it, and add a Why button if it had any, or has rulings.

    `position` is that of the card's log entry. Without one nothing is taken off, since Why could not look it up.
    """
    body = card.body
    if position is not None:
        body = [part for part in body if isinstance(part, Block) or not is_for_why(part)]
        body = folded(body) if Throw in map(type, body) else body
    rulings = ",".join([step.label for step in card.steps if isinstance(step, Line) and step.style == "ruling"])
    if not rulings and len(body) == len(card.body):
        return card
    if position:
        why = buttons.WHY.about(position)
    else:
        why = replace(buttons.WHY.about(f"|{rulings[:LONGEST_QUERY]}"), campaign=ANY_CAMPAIGN)
    return replace(card, body=body, buttons=[*card.buttons, why])


def folded(every: Sequence[Part], many: int = MANY) -> list[Part]:
    """Replace each long run of throws from one group with a summary."""
    steps: list[Part] = []
    for group, run in groupby(every, lambda step: step.group if isinstance(step, Throw) else ""):
        run_steps = list(run)
        throws = [step for step in run_steps if isinstance(step, Throw)]
        steps += _shared(group, throws) if group and len(throws) >= many else run_steps
    return steps


def _shared(group: str, throws: list[Throw]) -> list[Step]:
    """Sum up a group's throws, with the passes apart from the failures."""
    if not throws[0].needs:
        return [vital(_dice(throws), f"{group} dice")]
    passed, failed = [each for each in throws if each.passed], [each for each in throws if not each.passed]
    lines: list[Step] = [_one_line(group, passed)] if passed else []
    return lines + ([*failed] if len(failed) <= FAILURES_IN_FULL else [_one_line(group, failed)])


def _one_line(group: str, throws: list[Throw]) -> Line:
    """Put throws that all passed, or all failed, on one line."""
    verdicts, label = {each.verdict for each in throws}, text.mark(throws[0]) + group
    verdict = verdicts.pop() if len(verdicts) == 1 else throws[0].verdict.split()[0].rstrip(",")  # without the reasons
    targets = formatting.listing(dict.fromkeys(f"{each.against} {each.target}".strip() for each in throws), "or")
    if len(throws) > NAMED:
        shared = [modifier for modifier in throws[0].modifiers if all(modifier in each.modifiers for each in throws)]
        added = "".join(f", {value:+} for {name}" for name, value in shared)
        return vital(f"{len(throws):,} throws against {targets}, {_dice(throws)}{added}: each {verdict}", label)
    how_many = "each " if verdict.endswith("s") else "both " if len(throws) == 2 else "all "
    totals, how_many = map(_total, throws), how_many if throws[1:] else ""
    return vital(f"{formatting.listing(totals)}, against {targets}: {how_many}{verdict}", label)


def _total(throw: Throw) -> str:
    """Name a throw with its total. Its dice are shown too if they were typed, or are a natural 2."""
    name = "" if throw.label[-1:].isdecimal() else f"{throw.label} "  # a number would run into the total
    return f"{name}{throw.total}" + (f" `{text.faces([throw])}`" if throw.typed or throw.natural == 2 else "")


def _dice(throws: list[Throw]) -> str:
    """Show the faces of as many throws as fit on a line."""
    dice_so_far = accumulate(len(each.faces) for each in throws)
    shown = [each for each, count in zip(throws, dice_so_far, strict=True) if count <= DICE]
    return (f"`{text.faces(shown)}`" if shown else "") + (" and more" if len(shown) < len(throws) else "")


def explained(steps: Sequence[Step]) -> list[Step]:
    """Return every step, followed by each ruling with its reason."""
    rulings: list[Step] = []
    for step in steps:
        if isinstance(step, Line) and text.is_ruling(step):
            known = manual.RULINGS.get(step.label)
            rulings += [Line(step.text), *([aside(known.why)] if known else [])]
    return [*steps, Heading("Why"), *rulings]
