"""Let the referee say what a hostile ship takes, once it has boarded or the fight is over."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Self

from rules.basics import formatting
from rules.basics.records import replace
from rules.battles import standoffs
from rules.encounters import conduct
from rules.engine.actions import Action, Control, Tap, always, plain
from rules.engine.controls import Item
from rules.engine.decisions import Decision, Prompt
from rules.engine.reports import Fate
from rules.engine.rights import REFEREE
from rules.engine.scene import Scene
from rules.engine.steps import Line
from rules.engine.sums import Sum
from rules.engine.terms import Terms
from rules.money import purse, tickets
from rules.ship import cargo, damage, designs
from rules.state.campaign import Campaign
from rules.state.vessel import Foe, Standoff
from rules.trade import jobs

FIGHTING_SKILLS = ("Pilot", "Gunner", "Engineer")


def is_fought_in_rounds(game: Campaign, standoff: Standoff) -> bool:
    return standoff.answer == "fight" and standoffs.sides(game, standoff.foe) is not None


@dataclass(frozen=True)
class Boarded(Decision):
    """Ask the referee how a boarding or a fight ends."""

    standoff: Standoff

    @classmethod
    def open_in(cls, game: Campaign) -> Sequence[Self]:
        standoff = game.visit.standoff
        is_open = (
            standoff and standoff.answer in ("comply", "fight") and is_fought_in_rounds(game, standoff) == cls.is_live
        )
        return [cls(standoff.pause, standoff)] if standoff and is_open else []

    def prompt(self, game: Campaign) -> Prompt:
        if self.standoff.answer == "comply" or (game.ship and game.ship.hull == 0):
            return Prompt("Referee, what do they take?", game.first_referee)
        return Prompt("Referee, how does the fight end?", game.first_referee, shared=_forces(game, self.standoff.foe))


def _forces(game: Campaign, foe: Foe) -> list[Line]:
    """List both ships' figures, and who aboard has each skill that a fight needs."""
    lines = [Line(foe.figures, foe.name)]
    if game.ship:
        lines.append(
            Line(
                f"{designs.describe(game.ship.design)}, {'armed' if game.ship.design.armed else 'unarmed'}",
                game.name or "",
            )
        )
    for skill in FIGHTING_SKILLS:
        levels = [f"{each.name} {level}" for each in game.hands if (level := each.level_in(skill)) is not None]
        lines.append(Line(formatting.shorten(", ".join(levels), 100) or "nobody aboard", skill))
    return lines


def _spare(game: Campaign, scene: Scene, tap: Tap[Boarded]) -> Campaign:
    """End a boarding or a fight with nothing lost."""
    scene.headline(f"The {tap.about.standoff.foe.name} takes nothing from the {game.name or 'ship'}", "good")
    scene.facts.news.append(scene.title)
    scene.steps += damage.warnings(game)
    return game.with_standoff(None)


@dataclass(frozen=True)
class Plunder(Terms):
    """State what a hostile ship takes: the purse, the passage tickets and every lot in the hold."""

    cash: int
    tickets: int
    lots: tuple[tuple[int, float], ...]  # each one's id and tons
    foe: Foe = field(compare=False)

    verb: ClassVar[str] = "plunders"

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        scene.headline(f"The {self.foe.name} {self.verb} the {game.name or 'ship'}", "bad")
        worth = sum(lot.value or 0 for lot in cargo.in_hold(game))
        goods = f"cargo worth {formatting.credits(worth)}" if worth else "the cargo" if self.lots else ""
        loot = ", and ".join(filter(None, (formatting.credits(self.cash) if self.cash else "", goods)))
        taken = f"The {self.foe.name} took {loot or 'what little there was'}"
        scene.explain(f"{taken}.")
        scene.facts.fates.append(Fate("plunder", taken))
        scene.detail(standoffs.lots_in_words(game) or "nothing, as it was empty", "Taken from the hold")
        if self.tickets:
            scene.say(tickets.holdings(game), "Passage tickets taken")
        if self.cash:
            game = purse.earn(game, scene, -self.cash, f"Taken by the {self.foe.name}", "losses")
        lost = cargo.in_hold(game)
        game = game.with_cargo(tuple(lot for lot in game.cargo if lot not in lost)).with_standoff(None)
        if game.inspection:
            scene.say("The open inspection is over too.")
            game = game.with_inspection(None)
        for job in jobs.with_freight_in(game, lost):
            game = jobs.fail(game, scene, job)
        return replace(game, passages={})

    def sums(self) -> Sequence[Sum]:
        return [Sum("The purse", -self.cash)]

    def prospect(self, game: Campaign) -> str:
        loot = [
            f"the purse's {formatting.credits(self.cash)}" if self.cash else "",
            formatting.count(self.tickets, "passage ticket") if self.tickets else "",
            standoffs.lots_in_words(game),
        ]
        taken = formatting.listing(filter(None, loot)) if any(loot) else "nothing, as there is no cash or cargo"
        return f"they take {taken}"


class Stripping(Plunder):
    """State a plunder after which all three drives fail."""

    verb = "strips"

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        game = damage.with_failures(super().carry_out(game, scene), damage.DRIVES)
        scene.reach("damage")
        scene.steps += damage.warnings(game)
        return game

    def prospect(self, game: Campaign) -> str:
        return "as Plunder, and all three drives fail"


@dataclass(frozen=True)
class Seizure(Plunder):
    """State a plunder by a patrol, and whom it freezes."""

    crew: tuple[int, ...]

    verb = "seizes"

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        game = super().carry_out(game, scene)
        if taken := [game.character(id) for id in self.crew]:
            scene.say(f"{formatting.listing(member.name for member in taken)}, until the referee wakes them", "Frozen")
        for member in taken:
            game = game.with_character(member.moved("seized"))
        scene.facts.affected += taken
        scene.say(f"The ship will be sold {conduct.sale_in_words(game)}.")
        return game

    def prospect(self, game: Campaign) -> str:
        return f"as Plunder; the crew aboard are frozen, and the ship is to be sold {conduct.sale_in_words(game)}"


def _loot(game: Campaign) -> tuple[int, int, tuple[tuple[int, float], ...]]:
    return purse.at_hand(game), sum(game.passages.values()), tuple((lot.id, lot.tons) for lot in cargo.in_hold(game))


def _plunder(game: Campaign, scene: Scene, tap: Tap[Boarded]) -> Terms:
    """Have a hostile ship take the purse, the passage tickets and every lot in the hold."""
    return Plunder(*_loot(game), tap.about.standoff.foe)


def _strip(game: Campaign, scene: Scene, tap: Tap[Boarded]) -> Terms:
    """Have a hostile ship plunder the ship, and wreck all three drives."""
    return Stripping(*_loot(game), tap.about.standoff.foe)


def _seize(game: Campaign, scene: Scene, tap: Tap[Boarded]) -> Terms:
    """Have a patrol take the purse and the hold, and freeze the crew."""
    crew = tuple(member.id for member in (*game.aboard, *game.in_cold_sleep))
    return Seizure(*_loot(game), tap.about.standoff.foe, crew)


def _seize_button(game: Campaign, boarded: Boarded) -> list[Control]:
    return [Control(style="grave")] if boarded.standoff.foe.is_patrol else []


def _damage_select(game: Campaign, boarded: Boarded) -> list[Control]:
    items = [Item(part, name, shown=part not in damage.failed(game)) for part, name in damage.NAMES.items()]
    return [Control.select(items, shown=game.ship is not None)]


def _add_damage(game: Campaign, scene: Scene, tap: Tap[Boarded]) -> Campaign:
    """Make a part of the ship fail, before settling a boarding or a fight."""
    scene.facts.recalled.append(tap.about.opened)
    return damage.inflict(game, scene, damage.picked(tap))


def _spare_button(game: Campaign, boarded: Boarded) -> list[Control]:
    if boarded.standoff.answer == "fight":
        return [Control("Break it off", "nothing is taken, and any damage stays")]
    return [Control(prospect="nothing is taken")]


SPARE = Action("spare", "Spare", REFEREE, plain(_spare), _spare_button, Boarded)
PLUNDER = Action("plunder", "Plunder", REFEREE, _plunder, always(Control(style="grave")), Boarded)
STRIP = Action("strip", "Strip", REFEREE, _strip, always(Control(style="grave")), Boarded)
SEIZE = Action("seize", "Seize", REFEREE, _seize, _seize_button, Boarded)
ADD_DAMAGE = Action("damage", "First add damage…", REFEREE, plain(_add_damage), _damage_select, Boarded)
