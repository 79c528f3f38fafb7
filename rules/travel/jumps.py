"""Jump the ship from one place to another."""

import json
from collections.abc import Sequence
from dataclasses import astuple, replace
from typing import Literal, Self

from rules.core import characters, clock, formatting
from rules.core.actions import Action, Control, Tap
from rules.core.chance import chance
from rules.core.clock import WEEK
from rules.core.decisions import Prompt, Question
from rules.core.refusal import Refusal
from rules.core.rights import CLOCK
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.world import Place, Spot, World
from rules.money import berthing
from rules.ship import cargo, damage, drives, life_support, tanks, waiting
from rules.travel import misjumps, stays, visits
from rules.worlds.hexes import distance

JUMP_DAYS = WEEK
# When a jump asks for confirmation: before any loss (for a tap), only before leaving unsold goods (for a typed
# command), or never (once confirmed).
Asks = Literal["always", "goods", "never"]
_FATE_IF_LEFT = {"landed": "would be gone for good", "dockside": "would wait here"}


def jump(
    game: Campaign, scene: Scene, to: Place, force: bool, inside: int | None, asks: Asks = "goods", now: bool = False
) -> Campaign:
    """Jump to a place, or ask for confirmation first if the crew would lose something by leaving.

    `inside` is 100 or 10 for a jump from within that many diameters of the world, which risks a misjump. With `now`
    the ship does not wait out its turnaround.
    """
    parsecs, stay = distance(game, to), 0 if now else stays.days_still_to_stay(game)
    _require_possible(game, scene, to, parsecs, force, stay)
    _state_the_stakes(game, scene, to, parsecs, inside)
    game = ConfirmJump.withdraw(game)
    if not force and (reason := _reason_to_ask(game, asks)):
        scene.headline(f"The ship has not left yet: the jump to {to.label} {reason}", "warning")
        return ConfirmJump.ask(game, scene, _encode_jump(to, inside, now))
    if stay:
        scene.say(
            f"{formatting.count(stay, 'more day')}, loading and finding business",
            f"First{game.at_this_world() or ' in port'}",
        )
        scene.cite("turnaround")
        game = clock.advance(game, scene, stay)
    if game.ship and not _has_anyone_aboard(game):
        scene.warn("The ship jumps with no character aboard. `/crew list` shows where everyone is.")
    if game.inspection:
        scene.warn("The ship runs from an open inspection.")
    if (bound := visits.bound_for(game)) and isinstance(to, World) and to.id not in bound:
        scene.warn(f"Passengers or freight aboard are for {formatting.listing(map(game.world_name, sorted(bound)))}.")
    origin = f" from {game.place.label}" if game.place else ""
    scene.headline(f"The {game.name or 'ship'} arrives at {to.label} on {formatting.date(game.day + JUMP_DAYS)}")
    game = visits.depart(berthing.charge(game, scene), scene)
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
    game = damage.end_rigs(clock.advance(game, scene, JUMP_DAYS), scene)
    game = visits.arrive(game, scene, to) if isinstance(to, World) else visits.drift(game, scene, to)
    scene.steps += damage.warnings(game)
    if game.ship:
        tanks.warn_if_low(game, scene)
        life_support.warn_if_low(game, scene)
    return game


def _state_the_stakes(game: Campaign, scene: Scene, to: Place, parsecs: int | None, inside: int | None) -> None:
    """Add the destination, and any risk to the drives, to the action's terms."""
    scene.stake(to.label + (f", {formatting.count(parsecs, 'parsec')}" if parsecs else ""), "To")
    if left := visits.crew_left_behind(game):
        scene.stake(formatting.listing(left), "Left behind")
    if broken := [part for part in damage.failed(game) if part in damage.TO_JUMP]:
        scene.stake(f"its {damage.in_words(broken)}, which is for the referee to allow", "It jumps without")
    if scene.is_rehearsal and inside:
        misjump = chance(lambda dice: drives.misjump_check(dice, game, inside).passed)
        scene.stake(f"{formatting.percent(misjump)}, from inside {inside} diameters", "Misjump")
    if scene.is_rehearsal and drives.drives_at_risk(game):
        scene.stake(drives.risk_in_words(game), "Risk")


def _reason_to_ask(game: Campaign, asks: Asks) -> str:
    """Return why the jump needs confirming, as the end of a headline, or "" if it does not."""
    if asks != "never" and game.open_books and cargo.unsold_ashore(game):
        return "would leave goods unsold"
    if asks == "always" and cargo.sold_but_not_landed(game):
        return "would cancel a sale"
    return "has nobody aboard" if asks == "always" and _has_left_its_crew(game) else ""


def _has_left_its_crew(game: Campaign) -> bool:
    return characters.has_crew(game) and not _has_anyone_aboard(game)


def _has_anyone_aboard(game: Campaign) -> bool:
    """Tell whether any character is aboard, awake or frozen."""
    return bool(game.aboard) or any(member.frozen for member in game.crew)


def _losses(game: Campaign) -> list[str]:
    """List what a jump would cost the crew, a sentence for each."""
    unsold = cargo.unsold_ashore(game) if game.open_books else []
    losses = [f"{lot.name} ({lot.where}) {_FATE_IF_LEFT[lot.where]}." for lot in unsold]
    losses += [f"The sale of {lot.name} would be off, for want of landing." for lot in cargo.sold_but_not_landed(game)]
    return losses + (["No character is aboard, so all would be left behind."] if _has_left_its_crew(game) else [])


def _require_possible(game: Campaign, scene: Scene, to: Place, parsecs: int | None, force: bool, stay: int) -> None:
    """Refuse a jump to where the ship is, or one that an open decision, the range, the fuel or the time rules out."""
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
    drive = game.ship.jump if game.ship else None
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


def _encode_jump(to: Place, inside: int | None, now: bool) -> str:
    """Encode a jump's destination, `inside` and `now` as JSON, to be stored with its question."""
    return json.dumps([to.id if isinstance(to, World) else astuple(to), inside, now], ensure_ascii=False)


def _decode_jump(written: str) -> tuple[int | Spot, int | None, bool]:
    """Decode a stored jump into its destination (a world's id or an empty hex), `inside` and `now`."""
    to, inside, *now = json.loads(written)  # release 1.1 stored no `now`
    return Spot(*to) if isinstance(to, list) else to, inside, any(now)


class ConfirmJump(Question):
    """Ask whether to make a jump that would leave goods unsold, cancel a sale, or go with nobody aboard."""

    kind = "leaving-goods"  # its `about` text comes from `_encode_jump`
    risks_the_ship = True

    @classmethod
    def open_in(cls, game: Campaign) -> Sequence[Self]:
        """List only the questions that were asked during this visit."""
        return [decision for decision in super().open_in(game) if decision.opened > game.visit.opened]

    def prompt(self, game: Campaign) -> Prompt:
        losses = _losses(game)
        return Prompt("Leave all the same?" if losses else "Nothing would be left now", game.first_referee, losses)


def _jump_anyway_controls(game: Campaign, leaving: ConfirmJump) -> list[Control]:
    to, _, _ = _decode_jump(leaving.question.about)
    losses = _losses(game)
    control = Control(style="usual", world=None if isinstance(to, Spot) else to, terms=" ".join(losses))
    return [replace(control, label="Jump anyway", style="grave") if losses else control]


def _jump_anyway(game: Campaign, scene: Scene, tap: Tap[ConfirmJump]) -> Campaign:
    """Jump, though goods, a sale or the crew would be left behind."""
    to, inside, now = _decode_jump(tap.about.question.about)
    place = to if isinstance(to, Spot) else tap.require_world()
    return jump(game, scene, place, force=False, inside=inside, asks="never", now=now)


def _stay(game: Campaign, scene: Scene, tap: Tap[ConfirmJump]) -> Campaign:
    """Call off a jump that would leave something behind."""
    scene.headline(f"{scene.doer} calls off the jump, and the ship stays in port")
    return game


JUMP_ANYWAY = Action("confirm", "Jump", CLOCK, _jump_anyway, _jump_anyway_controls, ConfirmJump)
STAY = Action("stay", "Stay in port", CLOCK, _stay, decision=ConfirmJump)
