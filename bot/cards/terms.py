"""Put an action's terms into words. Whatever else a card says of them, it states every sum of money."""

import re
from collections.abc import Iterable, Sequence

from bot.cards.card import Block, Card
from bot.cards.controls import Button, stamped
from rules.basics import formatting
from rules.basics.records import replace
from rules.engine.steps import Line, Step, aside, warning
from rules.engine.sums import PURSE, Sum, total
from rules.engine.terms import Terms
from rules.state.campaign import Campaign

DETAILS, SUMS = 8, 3  # the most that a card lists one by one
_FIGURE = re.compile(r"Cr[\d,]+(?:-[\d,]+)?")


def in_brief(sums: Sequence[Sum]) -> str:
    """Total some sums in a few words, as in "costs Cr1,100, brings in Cr5,000"."""
    groups = {
        "costs {}": [each for each in sums if each.account == PURSE and each.amount < 0],
        "brings in {}": [each for each in sums if each.account == PURSE and each.amount > 0],
        "takes {} from wallets or accounts": [each for each in sums if each.account != PURSE and each.amount < 0],
        "puts {} in wallets or accounts": [each for each in sums if each.account != PURSE and each.amount > 0],
    }
    return ", ".join(words.format(total(group).figure) for words, group in groups.items() if group)


def unsaid(sums: Iterable[Sum], words: str) -> list[Sum]:
    """List the sums whose figures are not among these words."""
    said = {figure.rstrip(",") for figure in _FIGURE.findall(words)}
    return [each for each in sums if each.amount and not (said and each.figure in said)]


def lines_of(sums: Sequence[Sum]) -> list[Line]:
    """Give each sum a line. If there are many, the largest get one, and the next line totals them all."""
    largest = sorted(sums, key=lambda each: -abs(each.amount))[:SUMS] if len(sums) > SUMS + 1 else sums
    lines = [Line(f"{each.figure} {each.direction}", each.what) for each in largest]
    return lines if largest is sums else [*lines, Line(f"it {in_brief(sums)}", "In all")]


def in_full(game: Campaign, terms: Terms, typed_faces: Sequence[int] = ()) -> list[Line]:
    """Describe terms for someone who has yet to agree to them. `typed_faces` are the dice that an asker has waiting."""
    details = list(terms.details(game))
    lines = details[:DETAILS] + ([aside(f"And {len(details) - DETAILS} more.")] if details[DETAILS:] else [])
    lines += lines_of(unsaid(terms.sums(), " ".join(line.text for line in lines if line.label in ("", "Price"))))
    if typed_faces:
        faces = formatting.shorten(" ".join(map(str, typed_faces)), 40)
        lines.insert(0, warning(f"The asker has typed dice waiting, which any throw will use: {faces}."))
    return lines


def changed(steps: Sequence[Step], fresh: Button) -> Card:
    """Refuse a control whose card is out of date. `steps` say what it would do now, and `fresh` does that."""
    explanation = Line("Nothing was done, because that card is out of date. This is what it would do now.")
    return Card(
        "The figures have changed",
        [explanation, Block(steps, [fresh])],
        "warning",
        private=True,
        refusal="terms_changed",
    )


def restamped(control: Button, label: str, stamp: str) -> Button:
    """Return the control that was used, or a select of just the line that was picked, with a new stamp."""
    items = tuple(replace(item, value=stamped(item.value, stamp), label=label) for item in control.items)
    return replace(control, label=label, items=items, style="usual", stamp="" if items else stamp)
