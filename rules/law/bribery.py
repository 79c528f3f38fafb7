"""Making an offer: the one bribe that officers, patrols and judges share."""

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
    return purse.covers(game, bribe.prices[1])


def require_affordable(game: Campaign, bribe: Bribe) -> None:
    remedy = "Offer a lower level." if bribe.level > 1 else ""
    purse.require(game, bribe.prices[1], f"At its highest price, a level {bribe.level} bribe", remedy)


def offer(game: Campaign, scene: Scene, briber: Character, bribe: Bribe) -> tuple[Campaign, bool]:
    """Rolls the bribe and pays for it if it is taken."""
    require_affordable(game, bribe)
    attempt = scene.show(bribe.attempt(scene.dice))
    if attempt.passed:
        game = purse.pay(game, scene, bribe.price(attempt.natural), f"{briber.name}'s bribe", "law")
    else:
        scene.cite("bribe-price")
    return game, attempt.passed


def skill_of(scene: Scene, briber: Character, typed: int | None) -> int:
    level = characters.skill(scene, briber, "Bribery", briber.bribery, typed)
    return briber.bribery if level is None else level


def on_its_own(
    game: Campaign, scene: Scene, level: int, who: str | None, law: int | None, skill: int | None
) -> Campaign:
    """A reaction and a bribe, with no inspection or case behind them."""
    law = law_levels.law(game, scene, law)
    game, briber = characters.volunteer(game, scene, who)
    skill = skill_of(scene, briber, skill)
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
    level: int
    who: str | None = None
    law: int | None = None
    skill: int | None = None


def bribe_for(scene: Scene, briber: Character, offer: BribeOrder, law: int, mood: int, to_judge: bool = False) -> Bribe:
    scene.act_for(briber)
    level = scene.known_or_typed("the law level", law, offer.law)
    return Bribe(offer.level, skill_of(scene, briber, offer.skill), level or 0, mood, to_judge)


def worth_offering(game: Campaign, briber: Character, law: int, mood: int, to_judge: bool = False) -> list[Bribe]:
    """Each level within the skill, or level 1 without any, as far as the purse goes."""
    levels = BRIBE_LEVELS[: max(briber.bribery, 1)]
    bribes = [Bribe(level, briber.bribery, law, mood, to_judge) for level in levels]
    return [bribe for bribe in bribes if affordable(game, bribe)]


def controls(worthwhile: Mapping[int, Control], lowest: Bribe, label: str = "Bribe") -> list[Control]:
    """Return a control for every level: those in `worthwhile`, and hidden ones that answer earlier cards' buttons."""

    def hidden(level: int) -> Control:
        return Control(prospect=odds.bribe_in_words(replace(lowest, level=level)), shown=False)

    return [
        replace(worthwhile.get(level) or hidden(level), label=f"{label} {level}", variant=level)
        for level in BRIBE_LEVELS
    ]
