"""Change a character's details, and move them aboard, ashore or into a low berth."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from rules.basics import formatting
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine import steps
from rules.engine.actions import Action, Tap
from rules.engine.controls import Viewer
from rules.engine.rights import BUSINESS
from rules.engine.scene import Scene
from rules.engine.steps import Line
from rules.engine.terms import Differences, Terms, differences
from rules.gear import holdings
from rules.money import salaries
from rules.people import characteristics, characters, skills, wounds
from rules.ship import cold_sleep, crew, low_berths
from rules.ship.crew import Details
from rules.state.campaign import Campaign
from rules.state.people import Character

Move = Literal["aboard", "ashore", "frozen"]  # where a user can put a character
_MOVES = {"aboard": "comes back aboard", "ashore": "goes ashore", "frozen": "goes into cold sleep"}


@dataclass(frozen=True)
class Edit(Terms):
    """State what is to change about a character, and the risk if that wakes them."""

    who: int
    changes: Differences
    chance_of_death: Fraction
    new: Character = field(compare=False)
    typed: Details = field(compare=False)
    is_a_walk: bool = field(default=False, compare=False)  # by a sheet's button, so the card offers the way back

    lists_options = False

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        old, new = game.character(self.who), self.new
        _announce(scene, old, new)
        scene.offer(*(WALKS if self.is_a_walk else ()), about=self.who)
        scene.steps += changes_in_words(game, old, new)
        after = crew.put(game, scene, new, self.typed)
        if new.frozen and not old.frozen:
            cold_sleep.explain(game, after, scene)
        elif old.frozen and not new.frozen and not cold_sleep.throw_to_wake(game, scene, new):
            return after.with_character(new.moved("dead"))
        return after

    def prospect(self, game: Campaign) -> str:
        return f"{formatting.percent(self.chance_of_death)} risk of death" if self.chance_of_death else ""

    def details(self, game: Campaign) -> Sequence[Line]:
        return [*changes_in_words(game, game.character(self.who), self.new), *super().details(game)]

    def deed(self, game: Campaign) -> str:
        return f"to change {game.character(self.who).name}'s sheet"


def plan(game: Campaign, scene: Scene, name: str, details: Details, where: Move | None) -> Edit:
    """Plan to change a character's details, or to move them."""
    new = old = characters.find(game, name)
    scene.act_for(old)
    if details == Details() and not where:
        raise Refusal(
            "Nothing to change was given. Add an option such as admin, player or where.", code="nothing_to_change"
        )
    if where and where != old.where and not (where == "frozen" and old.frozen):
        new = _moved(game, scene, old, where)
    new = crew.revised(game, new, details)
    crew.require_name_free(game, new)
    risk = low_berths.chance_of_death(game) if old.frozen and not new.frozen else Fraction()
    return Edit(old.id, differences(old, new), risk, new, details)


def _announce(scene: Scene, old: Character, new: Character) -> None:
    """Give an edit its title, by where it moves the character."""
    if old.where == new.where:
        has_a_new_player = new.player is not None and not old.played_by(new.player)
        scene.headline(f"{old.name} has a new player" if has_a_new_player else f"{old.name}'s sheet is changed")
        return
    scene.cite("aboard-only")
    if old.dead:
        scene.headline(f"{old.name} is alive after all", "good")
    elif old.case and not old.free:
        scene.headline(f"{old.name} is freed", "good")
        scene.say("The case is closed, and any record stays.")
    else:
        scene.headline(f"{old.name} {_MOVES[new.where]}")


def _moved(game: Campaign, scene: Scene, member: Character, to: Move) -> Character:
    """Return the character moved. Only a referee may free a prisoner, bring back the dead or fetch the absent."""
    if to == "ashore" and game.visit.in_deep_space and member.free:
        raise Refusal("There is no shore in deep space. Cold sleep spares the stores.", code="in_deep_space")
    who = f"{member.name}, who is {characters.whereabouts(game, member)}"
    if member.dead:
        scene.needs_referee(f"bring back {who}")
    elif not member.free:
        scene.needs_referee(f"free {who}")
    elif member.where == "seized":
        scene.needs_referee(f"wake {who}")
    else:
        crew.require_not_presenting(game, member)
        if not game.is_here(member):
            scene.needs_referee(f"fetch {who}")
    if to == "frozen":
        cold_sleep.require_a_free_berth(game)
    moved = member.moved(to, member.place.world if to == "ashore" and not game.is_here(member) else None)
    if member.dead:
        moved = replace(moved, wounds=None)
    return moved if member.free else replace(moved, case=None)


def changes_in_words(game: Campaign, old: Character, new: Character) -> list[Line]:
    """Return a line for each figure and each skill of a character that has changed."""
    was, now = skills.levels(old), skills.levels(new)
    lines = steps.changes(_figures(game, old), _figures(game, new))
    lines += steps.changes(dict.fromkeys(now) | was, dict.fromkeys(was) | now)
    if old.player != new.player:
        wallet = f", and so their wallet of {formatting.credits(old.wallet)}" if old.wallet else ""
        lines.append(Line(f"{'another' if old.player else 'a'} user takes them over{wallet}", "Player"))
    return lines


def _figures(game: Campaign, member: Character) -> dict[str, object]:
    """Return the figures that an edit compares, leaving out the player so that users' names stay out of the log."""
    return {
        "Name": member.name,
        "UPP": characteristics.upp(member.characteristics),
        "Exotic": member.exotic,
        "Mass": member.mass,
        "Role": formatting.listing(member.roles),
        "Salary": formatting.credits(salaries.monthly(game, member)),
        "Where": characters.whereabouts(game, member),
        "Gear": "; ".join(map(holdings.describe, member.gear)),
        "Health": wounds.in_words(member) if member.wounds and not member.dead else "unhurt",
        "Notes": member.notes,
        "Shares": member.shares,
    }


def _walk(game: Campaign, scene: Scene, id: str, where: Move) -> Terms:
    """Plan to take a free character ashore or aboard. Unlike an edit, this frees no prisoner."""
    member = characters.with_id(game, int(id))
    if member.where == where or not characters.at_hand(game, member):
        raise Refusal(
            f"{member.name} is {characters.whereabouts(game, member)} now. `/crew show` has the sheet as it stands.",
            code="character_moved",
        )
    return replace(plan(game, scene, member.name, Details(), where), is_a_walk=True)


def _go_ashore(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Terms:
    """Take your character ashore."""
    return _walk(game, scene, tap.token, "ashore")


def _come_aboard(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Terms:
    """Bring your character back aboard."""
    return _walk(game, scene, tap.token, "aboard")


GO_ASHORE = Action("ashore", "Go ashore", BUSINESS, _go_ashore, lasting=True)
COME_ABOARD = Action("aboard", "Come aboard", BUSINESS, _come_aboard, lasting=True)
WALKS = (GO_ASHORE, COME_ABOARD)  # a sheet offers whichever can be done
