"""Jump the ship from one place to another."""

import json
from collections.abc import Sequence
from dataclasses import astuple, dataclass, field
from fractions import Fraction
from typing import Self

from rules.basics import formatting
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine import clock
from rules.engine.actions import Action, Control, Tap, plain
from rules.engine.clock import WEEK
from rules.engine.decisions import Prompt, Question
from rules.engine.rights import CLOCK
from rules.engine.scene import Scene
from rules.engine.steps import Line, warning
from rules.engine.sums import Sum
from rules.engine.terms import Terms
from rules.money import berthing, delays
from rules.money.delays import Delay
from rules.ship import damage, drives, fleet, fuel, life_support, tanks, waiting
from rules.ship.fleet import Convoy
from rules.state.campaign import Campaign
from rules.state.vessel import Part
from rules.state.world import Place, Spot, World
from rules.travel import misjumps, stays, visits
from rules.travel.visits import Losses
from rules.worlds.hexes import distance

JUMP_DAYS = WEEK


@dataclass(frozen=True)
class Order:
    """Hold how a jump is to be made."""

    inside: int | None = None  # 100 or 10, for a jump from within that many diameters, which risks a misjump
    now: bool = False  # the ship does not wait out its turnaround
    force: bool = False


@dataclass(frozen=True)
class Jump(Terms):
    """State where a jump goes, what it leaves behind, what it risks, and the money that moves on the way."""

    to: int | Spot  # a world's id, or an empty hex
    order: Order
    losses: Losses
    broken: tuple[Part, ...]  # the parts that it needs, and would go without
    misjump: Fraction
    drive_failure: Fraction
    delay: Delay
    due: tuple[Sum, ...]  # the berthing, and what is paid on arrival
    parsecs: int | None
    convoy: Convoy
    place: Place | None = field(default=None, compare=False)  # a stored question has only a world's id
    asks_first: str = field(default="", compare=False)  # why it is to be confirmed before the ship leaves

    lists_options = False

    @property
    def stay(self) -> int:
        """Return the days that the ship first waits in port."""
        return self.delay.days - JUMP_DAYS

    def destination(self) -> Place:
        if self.place:
            return self.place
        raise Refusal("That world is gone. `/world list` shows those that there are.", code="world_gone")

    def require(self, game: Campaign, scene: Scene) -> None:
        _require_possible(game, scene, self.destination(), self.order.force, self.stay)

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        game, to = ConfirmJump.withdraw(game), self.destination()
        if not self.asks_first:
            return _jump(game, scene, to, self.order.inside, self.stay, self.convoy)
        scene.headline(f"The ship has not left yet: the jump to {to.label} {self.asks_first}", "warning")
        return ConfirmJump.ask(game, scene, _encode_jump(self.to, self.order, self.parsecs))

    def sums(self) -> Sequence[Sum]:
        return *self.due, *self.convoy.sums, *self.delay.sums

    def prospect(self, game: Campaign) -> str:
        risks = {"misjump": self.misjump, "drive failure": self.drive_failure}
        return ", ".join(f"{formatting.percent(odds)} {what}" for what, odds in risks.items() if odds)

    def details(self, game: Campaign) -> Sequence[Line]:
        inside, far = self.order.inside, f", {formatting.count(self.parsecs, 'parsec')}" if self.parsecs else ""
        lines = {
            "To": self.place and self.place.label + far,
            "Leaving": "at once, without its days in port" if self.order.now else "",
            "Risk": self.prospect(game) + (f", from inside {inside} diameters" if inside else ""),
            "It jumps without": self.broken and f"its {damage.in_words(self.broken)}",
        }
        told = [Line(text, label) for label, text in lines.items() if text]
        warnings = [*self.losses.in_words(game), *self.convoy.reasons, *_bound_elsewhere(game, self.to)]
        return [*told, *map(warning, warnings), *self.delay.details(game)]

    def deed(self, game: Campaign) -> str:
        return f"to jump to {self.destination().label}"


def plan(game: Campaign, scene: Scene, to: Place, order: Order, is_a_tap: bool = False) -> Jump:
    """Plan a jump, which asks for confirmation first if the crew would lose something by leaving."""
    terms = _terms(game, scene, to.id if isinstance(to, World) else to, order, distance(game, to))
    reason = terms.losses.reason_to_ask(is_a_tap) or ("would leave a ship behind" if terms.convoy.left else "")
    if is_a_tap and isinstance(to, World) and not fuel.could_jump_on(game, to, terms.parsecs):
        reason = "would strand it, with no fuel to be had there"
    return replace(terms, place=to, asks_first="" if order.force else reason)


def _terms(game: Campaign, scene: Scene, to: int | Spot, order: Order, parsecs: int | None) -> Jump:
    """Work out the terms that need no more of a world than its id."""
    stay, world = 0 if order.now else stays.days_still_to_stay(game), None if isinstance(to, Spot) else to
    return Jump(
        to=to,
        order=order,
        losses=visits.losses(game),
        broken=tuple(part for part in damage.failed(game) if part in damage.TO_JUMP),
        misjump=drives.chance_of_a_misjump(game, order.inside),
        drive_failure=drives.chance_of_a_failure(game),
        delay=delays.of(game, scene, stay + JUMP_DAYS),
        due=(*berthing.sums(game, stay), *scene.hooks.due_on_arrival(game, world, game.day + stay + JUMP_DAYS)),
        parsecs=parsecs,
        convoy=fleet.convoy(game, parsecs),
    )


def _bound_elsewhere(game: Campaign, to: int | Spot) -> list[str]:
    """Return a warning if the passengers and the freight aboard are all for other worlds than this one."""
    bound = visits.bound_for(game)
    if not bound or isinstance(to, Spot) or to in bound:
        return []
    return [f"Passengers or freight aboard are for {formatting.listing(map(game.world_name, sorted(bound)))}."]


def _jump(game: Campaign, scene: Scene, to: Place, inside: int | None, stay: int, convoy: Convoy) -> Campaign:
    """Wait out the `stay` in port, and then jump."""
    parsecs = distance(game, to)
    if stay:
        scene.say(
            f"{formatting.count(stay, 'more day')}, loading and finding business",
            f"First{game.at_this_world() or ' in port'}",
        )
        scene.cite("turnaround")
        game = clock.advance(game, scene, stay)
    if game.ship and not visits.has_anyone_aboard(game):
        scene.warn("The ship jumps with no character aboard. `/crew list` shows where everyone is.")
    if game.inspection:
        scene.warn("The ship runs from an open inspection.")
    scene.steps += map(warning, _bound_elsewhere(game, to.id if isinstance(to, World) else to))
    origin = f" from {game.place.label}" if game.place else ""
    scene.headline(f"The {game.name or 'ship'} arrives at {to.label} on {formatting.date(game.day + JUMP_DAYS)}")
    game = visits.depart(convoy.depart(berthing.charge(game, scene), scene), scene)
    game = tanks.burn_for_jump(game, scene, parsecs)

    if inside or drives.unsafe_fuel(game):
        check = drives.misjump_check(scene.dice, game, inside)
        if check.total >= drives.LOST:
            scene.show_behind_why(check.meaning(f"misjump, and on {drives.LOST}+ the ship is lost"))
            scene.headline("Misjump: the ship is lost, if the referee confirms", "bad")
            return misjumps.LostShip.ask(game, scene)
        if scene.show_behind_why(check).passed:
            return misjumps.go_astray(game, scene)
    game = drives.check_drives(game, scene)

    length = f"{formatting.count(parsecs, 'parsec')}, " if parsecs else ""
    unchecked = ". The distance is unknown, so the range was not checked." if parsecs is None else ""
    scene.say(f"{length}{JUMP_DAYS} days{origin}{unchecked}", "Jump")
    game = damage.end_rigs(clock.advance_idly(game, scene, JUMP_DAYS), scene)
    had_company = any(group.travel_class != "low" and not group.tiny for group in game.passengers)
    game = visits.arrive(game, scene, to) if isinstance(to, World) else visits.drift(game, scene, to)
    game = game.with_visit(replace(game.visit, jumped=True, brought_passengers=had_company))
    scene.reach("arrival")
    scene.steps += damage.warnings(game)
    if game.ship:
        tanks.warn_if_low(game, scene)
        life_support.warn_if_low(game, scene)
    return game


def _require_possible(game: Campaign, scene: Scene, to: Place, force: bool, stay: int) -> None:
    """Refuse a jump to where the ship is, or one that an open decision, the range, the fuel or the time rules out."""
    parsecs = distance(game, to)
    if to.id == game.here if isinstance(to, World) else parsecs == 0:
        raise Refusal(
            f"The ship is at {to.label} already. Name another world; `/wait` passes time in port.", code="already_there"
        )
    clock.require_running(game, scene, force)
    if not force:
        _require_range(game, to, parsecs)
        damage.require(game, damage.TO_JUMP, "jump", " The referee can force it.")
        tanks.require_for_jump(game, parsecs)
    stays.require_unbroken(game, scene, stay)
    what = "A jump, with the rest of the stay in port," if stay else "A jump"
    waiting.require_time(game, scene, stay + JUMP_DAYS, force, what, "the referee can force it")


def _require_range(game: Campaign, to: Place, parsecs: int | None) -> None:
    """Refuse a jump that is too long for the drive. An unknown drive or distance is not checked."""
    drive = game.ship.design.jump if game.ship else None
    if drive == 0:
        raise Refusal(
            "The ship has no jump drive. The referee can change that with `/ship edit`, or force it.",
            code="no_jump_drive",
        )
    if drive and parsecs and parsecs > drive:
        raise Refusal(
            f"It is {parsecs} parsecs to {to.label}, too far for jump {drive}. "
            "`/lsu plan` finds a route there, and the referee can force it.",
            code="too_far",
        )


def _encode_jump(to: int | Spot, order: Order, parsecs: int | None) -> str:
    """Encode a jump's destination, `inside`, `now` and length as JSON, to be stored with its question."""
    place = astuple(to) if isinstance(to, Spot) else to
    return json.dumps([place, order.inside, order.now, parsecs], ensure_ascii=False)


def _decode_jump(written: str) -> tuple[int | Spot, Order, int | None]:
    """Decode a stored jump into its destination, which is a world's id or an empty hex, its order and its length."""
    to, inside, now, parsecs = json.loads(written)
    return Spot(*to) if isinstance(to, list) else to, Order(inside, now), parsecs


class ConfirmJump(Question):
    """Ask whether to make a jump that would leave crew or a ship behind, leave goods unsold or cancel a sale."""

    kind = "leaving-goods"  # its `about` text comes from `_encode_jump`
    risks_the_ship = True

    @classmethod
    def open_in(cls, game: Campaign) -> Sequence[Self]:
        """List only the questions that were asked during this visit."""
        return [decision for decision in super().open_in(game) if decision.opened > game.visit.opened]

    def losses(self, game: Campaign) -> list[str]:
        _, _, parsecs = _decode_jump(self.question.about)
        return [*visits.losses(game).in_words(game), *fleet.convoy(game, parsecs).reasons]

    def prompt(self, game: Campaign) -> Prompt:
        losses = self.losses(game)
        return Prompt("Leave all the same?" if losses else "Nothing would be left now", game.first_referee, losses)


def _jump_anyway_controls(game: Campaign, question: ConfirmJump) -> list[Control]:
    to, _, _ = _decode_jump(question.question.about)
    control = Control(style="usual", world=None if isinstance(to, Spot) else to)
    return [replace(control, label="Jump anyway", style="grave") if question.losses(game) else control]


def _jump_anyway(game: Campaign, scene: Scene, tap: Tap[ConfirmJump]) -> Terms:
    """Jump, though goods, a sale or the crew would be left behind."""
    to, order, parsecs = _decode_jump(tap.about.question.about)
    return replace(_terms(game, scene, to, order, parsecs), place=to if isinstance(to, Spot) else tap.world)


def _stay(game: Campaign, scene: Scene, tap: Tap[ConfirmJump]) -> Campaign:
    """Call off a jump that would leave something behind."""
    scene.headline(f"{scene.doer} calls off the jump, and the ship stays in port")
    scene.reach("staying")
    return game


JUMP_ANYWAY = Action("confirm", "Jump", CLOCK, _jump_anyway, _jump_anyway_controls, ConfirmJump)
STAY = Action("stay", "Stay in port", CLOCK, plain(_stay), decision=ConfirmJump)
