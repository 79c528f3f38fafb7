"""Get a yard's quote for the ship's damage, and have it repaired."""

import json
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from math import ceil
from typing import Self

from rules.core import clock, formatting
from rules.core.actions import Action, Control, Tap
from rules.core.controls import Viewer
from rules.core.decisions import Prompt, Question
from rules.core.refusal import Refusal
from rules.core.rights import CLOCK, TRUSTED
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.vessel import Part
from rules.core.steps import Line
from rules.money import purse
from rules.ship import damage, life_support, waiting
from rules.worlds import ports

YARDS = "ABC"  # the starports that have one
DAYS = 7  # however many parts there are
PART_OF_VALUE = Fraction(1, 10_000)  # what each point of a quote's 2D costs


class Quote(Question):
    """Ask whether to have the repairs made. Its `about` is JSON: the parts, and any typed price for them all."""

    kind = "repair-quote"
    waits = False
    risks_the_ship = True

    @classmethod
    def open_in(cls, game: Campaign) -> Sequence[Self]:
        """List only a quote of this visit that still has something to mend."""
        return [each for each in super().open_in(game) if each.opened > game.visit.opened and each.parts(game)]

    def parts(self, game: Campaign) -> list[Part]:
        """List the parts that were asked about, and still need their repair."""
        asked, typed_price = json.loads(self.question.about)
        return [
            part
            for part in damage.to_mend(game)
            if part in asked and (typed_price is not None or part in game.visit.quotes)
        ]

    @property
    def typed_price(self) -> int | None:
        price: int | None = json.loads(self.question.about)[1]
        return price

    def price(self, game: Campaign) -> int:
        thrown = sum(game.visit.quotes.get(part, 0) for part in self.parts(game))
        return thrown if self.typed_price is None else self.typed_price

    def prompt(self, game: Campaign) -> Prompt:
        parts = self.parts(game)
        is_itemised = self.typed_price is None and len(parts) > 1
        each = [Line(formatting.credits(game.visit.quotes[part]), damage.NAMES[part]) for part in parts if is_itemised]
        is_short = not purse.covers(game, self.price(game))
        advice = (
            ["The purse does not cover that. `/money show` can withdraw more, or ask about one `part` only."]
            if is_short
            else []
        )
        return Prompt(f"Mend the {damage.in_words(parts)}?", notes=advice, shared=each)


def ask(game: Campaign, scene: Scene, part: Part | None = None, cost: int | None = None) -> Campaign:
    """Get the yard's quote for one part, or for all that need it. `cost` is a typed price in place of the throws."""
    value = game.require_ship().value
    parts = [each for each in damage.to_mend(game) if part in (None, each)]
    if not parts:
        what = f"The {damage.in_words([part])} needs no" if part else "Nothing needs a"
        raise Refusal(f"{what} repair. `/ship show` lists any damage.", code="nothing_to_repair")
    ports.require(game, YARDS, "A repair")
    to_throw = [each for each in parts if each not in game.visit.quotes and cost is None]
    if to_throw and value is None:
        raise Refusal(
            "A repair is priced by the ship's value. The referee gives it with `/ship edit`, or names a `cost`.",
            code="ship_value_unknown",
        )
    about = json.dumps([parts, cost])
    for standing in [each for each in Quote.open_in(game) if each.question.about == about]:
        scene.repost(f"The yard's quote{game.at_this_world()} stands", standing.opened)
        return game
    scene.headline(f"The yard{game.at_this_world()} gives its quote")
    scene.cite("repairs")
    quotes = dict(game.visit.quotes)
    for each in to_throw:
        thrown = scene.throw(damage.NAMES[each])
        quotes[each] = ceil(thrown.total * (value or 0) * PART_OF_VALUE)
        scene.show_behind_why(thrown.meaning(formatting.credits(quotes[each])))
    return Quote.ask(Quote.withdraw(game.with_visit(replace(game.visit, quotes=quotes))), scene, about)


def _yard_button(game: Campaign, viewer: Viewer) -> list[Control]:
    return [Control(shown=bool(damage.to_mend(game)))]


def _ask_the_yard(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Campaign:
    """Ask the yard what it would cost to mend the damage."""
    return ask(game, scene)


def _repair_button(game: Campaign, quote: Quote) -> list[Control]:
    return [Control(prospect=f"{formatting.credits(quote.price(game))}, and {DAYS} days", style="usual")]


def _repair(game: Campaign, scene: Scene, tap: Tap[Quote]) -> Campaign:
    """Pay a yard's quote, and wait while the work is done."""
    parts, price = tap.about.parts(game), tap.about.price(game)
    ports.require(game, YARDS, "A repair")
    purse.require(game, price, "The repair")
    waiting.require_time(game, scene, DAYS, False, "A repair", "the referee can mend it with `/ship edit`")
    scene.stake(damage.in_words(parts), "To mend")
    until = formatting.date(game.day + DAYS)
    scene.headline(f"{scene.doer} has the {damage.in_words(parts)} repaired, which takes until {until}", "good")
    game = purse.pay(game, scene, price, f"Repairs to the {damage.in_words(parts)}", "upkeep")
    game = damage.mended(clock.advance(game, scene, DAYS), parts)
    scene.steps += damage.warnings(game)
    life_support.warn_if_low(game, scene)
    return game


ASK_THE_YARD = Action("yard", "Repair quote", TRUSTED, _ask_the_yard, _yard_button)
REPAIR = Action("repair", "Repair", CLOCK, _repair, _repair_button, Quote)
