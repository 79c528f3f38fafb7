"""Get a yard's quote for the ship's damage, and have it repaired."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from typing import Self

from rules.basics import formatting
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine import clock
from rules.engine.actions import Action, Control, Tap, always
from rules.engine.controls import Viewer
from rules.engine.decisions import Prompt, Question
from rules.engine.rights import CLOCK, TRUSTED
from rules.engine.scene import Scene
from rules.engine.steps import Line
from rules.engine.sums import Sum
from rules.engine.terms import Repost, Terms
from rules.money import delays, purse
from rules.money.delays import Delay
from rules.ship import damage, life_support, waiting
from rules.state.campaign import Campaign
from rules.state.vessel import Part
from rules.worlds import ports

YARDS = "ABC"  # the starports that have one
DAYS = 7  # however many parts there are
PART_OF_VALUE = Fraction(1, 10_000)  # what each point of a quote's 2D costs
A_HULL_POINT = 5_000
POINTS = "points"  # stands for the lost hull points, among the parts of a stored quote


class Quote(Question):
    """Ask whether to have the repairs made. Its `about` is JSON: the parts, and any typed price for them all."""

    kind = "repair-quote"
    waits = False
    risks_the_ship = True

    @classmethod
    def open_in(cls, game: Campaign) -> Sequence[Self]:
        """List only a quote of this visit that still has something to mend."""
        return [
            each
            for each in super().open_in(game)
            if each.opened > game.visit.opened and (each.parts(game) or each.points(game))
        ]

    def parts(self, game: Campaign) -> list[Part]:
        """List the parts that were asked about, and still need their repair."""
        asked, typed_price = json.loads(self.question.about)
        return [
            part
            for part in damage.to_mend(game)
            if part in asked and (typed_price is not None or part in game.visit.quotes)
        ]

    def points(self, game: Campaign) -> int:
        """Count the hull points that are to be restored."""
        return damage.points_lost(game) if POINTS in json.loads(self.question.about)[0] else 0

    @property
    def typed_price(self) -> int | None:
        price: int | None = json.loads(self.question.about)[1]
        return price

    def price(self, game: Campaign) -> int:
        thrown = sum(game.visit.quotes.get(part, 0) for part in self.parts(game))
        return thrown + A_HULL_POINT * self.points(game) if self.typed_price is None else self.typed_price

    def prompt(self, game: Campaign) -> Prompt:
        parts, points = self.parts(game), self.points(game)
        is_itemised = self.typed_price is None and len(parts) + bool(points) > 1
        each = [Line(formatting.credits(game.visit.quotes[part]), damage.NAMES[part]) for part in parts if is_itemised]
        if is_itemised and points:
            each.append(Line(formatting.credits(A_HULL_POINT * points), "Hull points"))
        is_short = not purse.covers(game, self.price(game))
        advice = (
            ["The purse does not cover that. `/money show` can withdraw more, or ask about one `part` only."]
            if is_short
            else []
        )
        return Prompt(f"Mend {damage.work_in_words(parts, points)}?", notes=advice, shared=each)


@dataclass(frozen=True)
class Enquiry(Terms):
    """State which parts the yard is to quote for, and any typed price that takes the place of its throws."""

    parts: tuple[Part, ...]
    points: int  # of the hull
    cost: int | None

    lists_options = False

    @property
    def question(self) -> str:
        """Return the `about` text of the quote that this asks for."""
        return json.dumps([[*self.parts, POINTS] if self.points else self.parts, self.cost])

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        scene.headline(f"The yard{game.at_this_world()} gives its quote")
        scene.cite("repairs")
        quotes = dict(game.visit.quotes)
        for part in [part for part in self.parts if part not in quotes and self.cost is None]:
            thrown = scene.throw(damage.NAMES[part])
            quotes[part] = ceil(thrown.total * (game.require_ship().design.value or 0) * PART_OF_VALUE)
            scene.show_behind_why(thrown.meaning(formatting.credits(quotes[part])))
        game = Quote.withdraw(game.with_visit(replace(game.visit, quotes=quotes)))
        return Quote.ask(game, scene, self.question)

    def details(self, game: Campaign) -> Sequence[Line]:
        price = [] if self.cost is None else [Line(f"{formatting.credits(self.cost)} for all of that", "Price")]
        return [Line(damage.work_in_words(self.parts, self.points), "To mend"), *price]

    def deed(self, game: Campaign) -> str:
        return "for the yard's quote" if self.cost is None else "to name the price of a repair"


def plan_a_quote(game: Campaign, scene: Scene, part: Part | None = None, cost: int | None = None) -> Terms:
    """Plan to get the yard's quote for one part, or for all that need it. `cost` is a typed price."""
    value = game.require_ship().design.value
    parts = [each for each in damage.to_mend(game) if part in (None, each)]
    points = damage.points_lost(game) if part in (None, "hull") else 0
    if not parts and not points:
        what = f"The {damage.in_words([part])} needs no" if part else "Nothing needs a"
        raise Refusal(f"{what} repair. `/ship show` lists any damage.", code="nothing_to_repair")
    ports.require(game, YARDS, "A repair")
    to_throw = [each for each in parts if each not in game.visit.quotes and cost is None]
    if to_throw and value is None:
        raise Refusal(
            "A repair is priced by the ship's value. The referee gives it with `/ship edit`, or names a `cost`.",
            code="ship_value_unknown",
        )
    enquiry = Enquiry(tuple(parts), points, cost)
    for standing in [each for each in Quote.open_in(game) if each.question.about == enquiry.question]:
        return Repost(f"The yard's quote{game.at_this_world()} stands", standing.opened)
    return enquiry


def _yard_button(game: Campaign, viewer: Viewer) -> list[Control]:
    return [Control(shown=bool(damage.to_mend(game) or damage.points_lost(game)))]


def _ask_the_yard(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Terms:
    """Ask the yard what it would cost to mend the damage."""
    return plan_a_quote(game, scene)


@dataclass(frozen=True)
class Repair(Terms):
    """State which parts are to be mended, their price, and what the days in the yard cost."""

    parts: tuple[Part, ...]
    points: int  # of the hull
    price: int
    delay: Delay

    def require(self, game: Campaign, scene: Scene) -> None:
        ports.require(game, YARDS, "A repair")
        purse.require(game, self.price, "The repair")
        waiting.require_time(game, scene, DAYS, False, "A repair", "the referee can mend it with `/ship edit`")

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        named, until = damage.work_in_words(self.parts, self.points), formatting.date(game.day + DAYS)
        scene.headline(f"{scene.doer} has {named} repaired, which takes until {until}", "good")
        game = purse.pay(game, scene, self.price, f"Repairs to {named}", "upkeep")
        game = damage.mended(clock.advance(game, scene, DAYS), self.parts, self.points)
        scene.reach("repair")
        scene.steps += damage.warnings(game)
        life_support.warn_if_low(game, scene)
        return game

    def sums(self) -> Sequence[Sum]:
        return Sum("Repairs", -self.price), *self.delay.sums

    def prospect(self, game: Campaign) -> str:
        return f"{formatting.credits(self.price)}, and {DAYS} days"

    def details(self, game: Campaign) -> Sequence[Line]:
        return self.delay.details(game)

    def deed(self, game: Campaign) -> str:
        return f"to have {damage.work_in_words(self.parts, self.points)} repaired"


def _repair(game: Campaign, scene: Scene, tap: Tap[Quote]) -> Terms:
    """Pay a yard's quote, and wait while the work is done."""
    quote = tap.about
    return Repair(tuple(quote.parts(game)), quote.points(game), quote.price(game), delays.of(game, scene, DAYS))


ASK_THE_YARD = Action(
    "yard",
    "Repair quote",
    TRUSTED,
    _ask_the_yard,
    _yard_button,
    offered_at=("in port", "arrival", "answer", "damage"),
    prominence=65,
)
REPAIR = Action("repair", "Repair", CLOCK, _repair, always(Control(style="usual")), Quote)
