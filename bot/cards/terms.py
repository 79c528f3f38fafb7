"""Put an action's terms into words, for a request and for a control whose figures have changed."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import Card
from bot.cards.controls import Button, stamped
from rules.campaign.terms import Terms
from rules.core import formatting
from rules.core.steps import Line, Step, aside

WARNINGS = 3  # the most that are listed
MOVES = 8  # the most lines about money, goods and people that are listed


def in_words(terms: Terms) -> list[Step]:
    """Describe what an action would do: its offer, what it changes, its warnings, and its cost in money and days."""
    steps: list[Step] = [Line(terms.offer)] if terms.offer else []
    steps += [*terms.edits, *terms.moves[:MOVES]]
    if len(terms.moves) > MOVES:
        steps.append(aside(f"And {len(terms.moves) - MOVES} more."))
    steps += terms.warnings[:WARNINGS]
    effects = [_cash(terms.cash)] if terms.cash else []
    if terms.days:
        effects.append(f"take {formatting.count(terms.days, 'day')}")
    if terms.throws:
        effects.append("throw dice, which decide the rest")
    if effects:
        steps.append(Line(f"It would {formatting.listing(effects)}."))
    if terms.cash_meanwhile:
        steps.append(Line(f"Apart from that, the bills and deliveries of those days {_cash(terms.cash_meanwhile)}."))
    return steps


def _cash(change: int) -> str:
    return f"{'cost' if change < 0 else 'bring in'} {formatting.credits(abs(change))}"


def changed(steps: Sequence[Step], fresh: Button) -> Card:
    """Refuse a control whose card is out of date. `steps` say what it would do now, and `fresh` does that."""
    explanation = Line("Nothing was done, because things have changed since that card. This is what it would do now.")
    return Card(
        "The figures have changed", [explanation, *steps], "warning", [fresh], private=True, refusal="terms_changed"
    )


def restamped(control: Button, label: str, stamp: str) -> Button:
    """Return the control that was used, or a select of just the line that was picked, with a new stamp."""
    items = tuple(replace(item, value=stamped(item.value, stamp), label=label) for item in control.items)
    return replace(control, label=label, items=items, style="usual", stamp="" if items else stamp)
