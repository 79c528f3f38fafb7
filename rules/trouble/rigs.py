"""Jury-rig a failed part, so that it works for one more jump."""

from rules.core import chance, clock, formatting, skill_checks
from rules.core.actions import Action, Control, Tap
from rules.core.controls import Item, Viewer
from rules.core.dice import Dice
from rules.core.refusal import Refusal
from rules.core.rights import CLOCK, FORCE
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.vessel import Part
from rules.core.steps import Throw, throw
from rules.ship import damage, life_support, waiting

WORKS_ON = 10
DAYS = 1


def _throw(dice: Dice, game: Campaign) -> Throw:
    engineer = skill_checks.crews_best(game.aboard, ("Engineer",), ("EDU",))
    return throw(dice, "Jury rig", engineer).at_least(WORKS_ON, "it works", "it does not work")


def _odds_in_words(game: Campaign) -> str:
    return f"{formatting.percent(chance.chance(lambda dice: _throw(dice, game).passed))} to work for one jump"


def rig(game: Campaign, scene: Scene, part: Part, force: bool = False) -> Campaign:
    """Spend a day on a failed part, and throw for it to work until the next jump ends."""
    game.require_ship()
    named = damage.in_words([part])
    if part not in damage.failed(game):
        raise Refusal(f"The {named} works, so it needs no rig. `/ship show` lists any damage.", code="part_works")
    waiting.require_time(game, scene, DAYS, force, "A jury rig", "the referee can force it")
    scene.stake(_odds_in_words(game), damage.NAMES[part])
    scene.cite("jury-rig")
    game = clock.advance(game, scene, DAYS)
    if scene.show(_throw(scene.dice, game)).passed:
        scene.headline(f"A day's work gets the {named} going, for one jump", "good")
        game = damage.with_rig(game, part)
    else:
        scene.headline(f"A day's work does not get the {named} going", "warning")
    scene.steps += damage.warnings(game)
    life_support.warn_if_low(game, scene)
    return game


def _parts_select(game: Campaign, viewer: Viewer) -> list[Control]:
    items = [Item(part, damage.NAMES[part], f"Takes a day; {_odds_in_words(game)}") for part in damage.failed(game)]
    return [Control.select(items, shown=bool(game.aboard) or not game.crew)]


def _rig(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Campaign:
    """Try to jury-rig a failed part."""
    return rig(game, scene, damage.picked(tap))


RIG = Action("rig", "Jury-rig…", CLOCK.but(FORCE), _rig, _parts_select)
