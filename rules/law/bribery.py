"""Offer a bribe, which works in the same way for officers, patrols and judges."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rules.basics.records import replace
from rules.dice import checks
from rules.engine.actions import Control
from rules.engine.scene import Scene
from rules.engine.steps import Line
from rules.engine.sums import Sum
from rules.engine.terms import Terms
from rules.law import odds
from rules.law.throws import BRIBE_LEVELS, Bribe
from rules.money import purse
from rules.people import characters
from rules.state.campaign import Campaign
from rules.state.people import Character
from rules.worlds import ports


@dataclass(frozen=True)
class BribeOrder:
    """Hold the options of `/bribe`. An option that is None is taken from the campaign."""

    level: int
    who: str | None = None
    law: int | None = None
    skill: int | None = None


def affordable(game: Campaign, bribe: Bribe) -> bool:
    """Tell whether the purse covers the bribe at its highest price."""
    return purse.covers(game, bribe.prices[1])


@dataclass(frozen=True)
class Bribing(Terms):
    """State who offers a bribe, with everything that its odds and its price depend on."""

    who: int
    bribe: Bribe
    briber: Character = field(compare=False)

    def require(self, game: Campaign, scene: Scene) -> None:
        level, most = self.bribe.level, self.bribe.prices[1]
        remedy = "Offer a lower level." if level > 1 else ""
        purse.require(game, most, f"At its highest price, a level {level} bribe", remedy)

    def offer(self, game: Campaign, scene: Scene) -> tuple[Campaign, bool]:
        """Throw for the bribe, and pay it if it is taken. Return the campaign and whether it was taken."""
        game, attempt = characters.enlist(game, self.briber), scene.show(self.bribe.attempt(scene.dice))
        if attempt.passed:
            game = purse.pay(game, scene, self.bribe.price(attempt.natural), f"{self.briber.name}'s bribe", "law")
        else:
            scene.cite("bribe-price")
        return game, attempt.passed

    def sums(self) -> Sequence[Sum]:
        least, most = self.bribe.prices
        return [Sum("The bribe, if it is taken", -most, least=least)]

    def prospect(self, game: Campaign) -> str:
        return odds.bribe_in_words(self.bribe)

    def details(self, game: Campaign) -> Sequence[Line]:
        return [Line(self.prospect(game), f"{self.briber.name}'s bribe")]


def skill_of(game: Campaign, scene: Scene, briber: Character, typed: int | None) -> int:
    """Return the Bribery level to use: the typed one if there is one, or else the character's own."""
    level = characters.skill_override(scene, briber, "Bribery", characters.bribery(game, briber), typed)
    return characters.bribery(game, briber) if level is None else level


class BribingAnOfficial(Bribing):
    """State a bribe outside any inspection or case. The official's mood is thrown first."""

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        name, law = self.briber.name, self.bribe.law
        thrown, mood = checks.reaction(scene.dice, "Official", hears_on=checks.HEARS_AN_OFFER)
        scene.show(thrown)
        if mood < checks.HEARS_AN_OFFER:
            scene.headline(f"No bribe: the official will not hear {name}'s offer", "warning")
            return game
        game, taken = replace(self, bribe=replace(self.bribe, mood=mood)).offer(game, scene)
        scene.headline(f"{name}'s bribe is {'taken' if taken else 'refused'} (law {law})", "good" if taken else "bad")
        return game


def plan_for_an_official(game: Campaign, scene: Scene, order: BribeOrder) -> Terms:
    """Plan a bribe outside any inspection or case."""
    law = ports.law(game, scene, order.law)
    game, briber = characters.volunteer(game, scene, order.who)
    skill = skill_of(game, scene, briber, order.skill)
    return BribingAnOfficial(briber.id, Bribe(order.level, skill, law, checks.HEARS_AN_OFFER), briber)


def bribe_for(
    game: Campaign, scene: Scene, briber: Character, offer: BribeOrder, law: int, mood: int, to_judge: bool = False
) -> Bribe:
    """Build the bribe that an order asks for, checking that the user may act for the briber."""
    scene.act_for(briber)
    level = scene.known_or_typed("the law level", law, offer.law)
    return Bribe(offer.level, skill_of(game, scene, briber, offer.skill), level or 0, mood, to_judge)


def worth_offering(game: Campaign, briber: Character, law: int, mood: int, to_judge: bool = False) -> list[Bribe]:
    """List the affordable bribes up to the briber's skill. Level 1 is considered even with no skill."""
    levels = BRIBE_LEVELS[: max(characters.bribery(game, briber), 1)]
    bribes = [Bribe(level, characters.bribery(game, briber), law, mood, to_judge) for level in levels]
    return [bribe for bribe in bribes if affordable(game, bribe)]


def controls(worthwhile: Mapping[int, Control], label: str = "Bribe") -> list[Control]:
    """Return a control for every bribe level.

    A level that is not in `worthwhile` gets a hidden control, which answers the buttons of earlier cards.
    """
    return [
        replace(worthwhile.get(level, Control(shown=False)), label=f"{label} {level}", variant=level)
        for level in BRIBE_LEVELS
    ]
