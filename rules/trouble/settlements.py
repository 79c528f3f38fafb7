"""Let the referee say what a hostile ship takes, once it has boarded or the fight is over."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from rules.core import formatting
from rules.core.actions import Action, Control, Tap, always
from rules.core.controls import Item
from rules.core.decisions import Decision, Prompt
from rules.core.rights import REFEREE
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.vessel import Foe, Standoff
from rules.core.steps import Line
from rules.encounters import conduct
from rules.money import purse
from rules.ship import cargo, damage, designs
from rules.trade import jobs
from rules.trouble import standoffs

FIGHTING_SKILLS = ("Pilot", "Gunner", "Engineer")


@dataclass(frozen=True)
class Boarded(Decision):
    """Ask the referee how a boarding or a fight ends."""

    standoff: Standoff

    @classmethod
    def open_in(cls, game: Campaign) -> Sequence[Self]:
        standoff = game.visit.standoff
        return [cls(standoff.pause, standoff)] if standoff and standoff.answer else []

    def prompt(self, game: Campaign) -> Prompt:
        if self.standoff.answer == "comply":
            return Prompt("Referee, what do they take?", game.first_referee)
        return Prompt("Referee, how does the fight end?", game.first_referee, shared=_forces(game, self.standoff.foe))


def _forces(game: Campaign, foe: Foe) -> list[Line]:
    """List both ships' figures, and who aboard has each skill that a fight needs."""
    lines = [Line(foe.figures, foe.name)]
    if game.ship:
        lines.append(
            Line(f"{designs.describe(game.ship)}, {'armed' if game.ship.armed else 'unarmed'}", game.name or "")
        )
    for skill in FIGHTING_SKILLS:
        levels = [f"{each.name} {level}" for each in game.aboard if (level := each.level_in(skill)) is not None]
        lines.append(Line(formatting.shorten(", ".join(levels), 100) or "nobody aboard", skill))
    return lines


def _spare(game: Campaign, scene: Scene, tap: Tap[Boarded]) -> Campaign:
    """End a boarding or a fight with nothing lost."""
    scene.headline(f"The {tap.about.standoff.foe.name} takes nothing from the {game.name or 'ship'}", "good")
    scene.facts.news.append(scene.title)
    scene.steps += damage.warnings(game)
    return game.with_standoff(None)


def _loot_in_words(game: Campaign) -> str:
    cash = f"the purse's {formatting.credits(purse.at_hand(game))}" if purse.at_hand(game) else ""
    return formatting.listing(filter(None, (cash, standoffs.lots_in_words(game))))


def _lose_purse_and_hold(game: Campaign, scene: Scene, foe: Foe, deed: str) -> Campaign:
    """Take the purse and every lot in the hold, and end the standoff. `deed` is the verb of the headline."""
    scene.headline(f"The {foe.name} {deed} the {game.name or 'ship'}", "bad")
    scene.facts.news.append(scene.title)
    scene.say(standoffs.lots_in_words(game) or "nothing, as it was empty", "Taken from the hold")
    if cash := purse.at_hand(game):
        game = purse.earn(game, scene, -cash, f"Taken by the {foe.name}", "losses")
    lost = cargo.in_hold(game)
    game = game.with_cargo(tuple(lot for lot in game.cargo if lot not in lost)).with_standoff(None)
    if game.inspection:
        scene.say("The open inspection is over too.")
        game = game.with_inspection(None)
    for job in jobs.with_freight_in(game, lost):
        game = jobs.fail(game, scene, job)
    return game


def _plunder(game: Campaign, scene: Scene, tap: Tap[Boarded]) -> Campaign:
    """Have a hostile ship take the purse and every lot in the hold."""
    return _lose_purse_and_hold(game, scene, tap.about.standoff.foe, "plunders")


def _strip(game: Campaign, scene: Scene, tap: Tap[Boarded]) -> Campaign:
    """Have a hostile ship plunder the ship, and wreck all three drives."""
    game = damage.with_failures(_lose_purse_and_hold(game, scene, tap.about.standoff.foe, "strips"), damage.DRIVES)
    scene.steps += damage.warnings(game)
    return game


def _seize(game: Campaign, scene: Scene, tap: Tap[Boarded]) -> Campaign:
    """Have a patrol take the purse and the hold, and freeze the crew."""
    game = _lose_purse_and_hold(game, scene, tap.about.standoff.foe, "seizes")
    if taken := [*game.aboard, *game.in_cold_sleep]:
        scene.say(f"{formatting.listing(member.name for member in taken)}, until the referee wakes them", "Frozen")
    for member in taken:
        game = game.with_character(replace(member, frozen="patrol"))
    scene.facts.affected += taken
    scene.say(f"The ship will be sold {conduct.sale_in_words(game)}.")
    return game


def _plunder_button(game: Campaign, boarded: Boarded) -> list[Control]:
    return [
        Control(prospect=f"they take {_loot_in_words(game) or 'nothing, as there is no cash or cargo'}", style="grave")
    ]


def _seize_button(game: Campaign, boarded: Boarded) -> list[Control]:
    prospect = f"as Plunder; the crew aboard are frozen, and the ship is to be sold {conduct.sale_in_words(game)}"
    return [Control(prospect=prospect, style="grave")] if boarded.standoff.foe.is_patrol else []


def _damage_select(game: Campaign, boarded: Boarded) -> list[Control]:
    items = [Item(part, name, shown=part not in damage.failed(game)) for part, name in damage.NAMES.items()]
    return [Control.select(items, shown=game.ship is not None)]


def _add_damage(game: Campaign, scene: Scene, tap: Tap[Boarded]) -> Campaign:
    """Make a part of the ship fail, before settling a boarding or a fight."""
    scene.facts.recalled.append(tap.about.opened)
    return damage.inflict(game, scene, damage.picked(tap))


def _spare_button(game: Campaign, boarded: Boarded) -> list[Control]:
    if boarded.standoff.answer == "fight":
        return [Control("Won, or got away", "nothing is taken, and any damage stays")]
    return [Control(prospect="nothing is taken")]


_STRIPPING = Control(prospect="as Plunder, and all three drives fail", style="grave")
SPARE = Action("spare", "Spare", REFEREE, _spare, _spare_button, Boarded)
PLUNDER = Action("plunder", "Plunder", REFEREE, _plunder, _plunder_button, Boarded)
STRIP = Action("strip", "Strip", REFEREE, _strip, always(_STRIPPING), Boarded)
SEIZE = Action("seize", "Seize", REFEREE, _seize, _seize_button, Boarded)
ADD_DAMAGE = Action("damage", "First add damage…", REFEREE, _add_damage, _damage_select, Boarded)
