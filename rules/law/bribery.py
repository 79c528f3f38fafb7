"""Offer a bribe, which works in the same way for officers, patrols and judges."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from rules.core import characters, checks
from rules.core.actions import Control
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.people import Character
from rules.law import odds
from rules.law.throws import BRIBE_LEVELS, Bribe
from rules.money import purse
from rules.worlds import law_levels


def affordable(game: Campaign, bribe: Bribe) -> bool:
    """Tell whether the purse covers the bribe at its highest price."""
    return purse.covers(game, bribe.prices[1])


def require_affordable(game: Campaign, bribe: Bribe) -> None:
    """Refuse a bribe unless the purse covers its highest price."""
    remedy = "Offer a lower level." if bribe.level > 1 else ""
    purse.require(game, bribe.prices[1], f"At its highest price, a level {bribe.level} bribe", remedy)


def offer(game: Campaign, scene: Scene, briber: Character, bribe: Bribe) -> tuple[Campaign, bool]:
    """Throw for a bribe, and pay it if it is taken. Return the campaign and whether it was taken."""
    require_affordable(game, bribe)
    attempt = scene.show(bribe.attempt(scene.dice))
    if attempt.passed:
        game = purse.pay(game, scene, bribe.price(attempt.natural), f"{briber.name}'s bribe", "law")
    else:
        scene.cite("bribe-price")
    return game, attempt.passed


def skill_of(game: Campaign, scene: Scene, briber: Character, typed: int | None) -> int:
    """Return the Bribery level to use: the typed one if there is one, or else the character's own."""
    level = characters.skill_override(scene, briber, "Bribery", characters.bribery(game, briber), typed)
    return characters.bribery(game, briber) if level is None else level


def bribe_an_official(
    game: Campaign, scene: Scene, level: int, who: str | None, law: int | None, skill: int | None
) -> Campaign:
    """Throw an official's reaction and then a bribe, outside any inspection or case."""
    law = law_levels.law(game, scene, law)
    game, briber = characters.volunteer(game, scene, who)
    skill = skill_of(game, scene, briber, skill)
    require_affordable(game, Bribe(level, skill, law, checks.HEARS_AN_OFFER))
    thrown, mood = checks.reaction(scene.dice, "Official", hears_on=checks.HEARS_AN_OFFER)
    scene.show(thrown)
    if mood < checks.HEARS_AN_OFFER:
        scene.headline(f"No bribe: the official will not hear {briber.name}'s offer", "warning")
        return game
    game, taken = offer(game, scene, briber, Bribe(level, skill, law, mood))
    scene.headline(
        f"{briber.name}'s bribe is {'taken' if taken else 'refused'} (law {law})", "good" if taken else "bad"
    )
    return game


@dataclass(frozen=True)
class BribeOrder:
    """Hold the options of `/bribe`. An option that is None is taken from the campaign."""

    level: int
    who: str | None = None
    law: int | None = None
    skill: int | None = None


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


def controls(worthwhile: Mapping[int, Control], lowest: Bribe, label: str = "Bribe") -> list[Control]:
    """Return a control for every bribe level.

    A level that is not in `worthwhile` gets a hidden control, which answers the buttons of earlier cards.
    """

    def hidden(level: int) -> Control:
        return Control(prospect=odds.bribe_in_words(replace(lowest, level=level)), shown=False)

    return [
        replace(worthwhile.get(level) or hidden(level), label=f"{label} {level}", variant=level)
        for level in BRIBE_LEVELS
    ]
