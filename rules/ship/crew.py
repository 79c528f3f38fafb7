"""Add, claim, change and remove the campaign's characters."""

from dataclasses import dataclass, replace
from typing import Literal

from rules.core import characteristics, characters, formatting, limits, parsing, roles, skills
from rules.core.characteristics import Scores
from rules.core.refusal import Refusal
from rules.core.scene import Scene
from rules.core.skill_lists import TypedSkill
from rules.core.state.campaign import Campaign
from rules.core.state.people import Character, Person
from rules.money import salaries, wallets
from rules.ship import cold_sleep, life_support

Move = Literal["aboard", "ashore", "frozen"]  # where a user can put a character
_MOVES = {"aboard": "comes back aboard", "ashore": "goes ashore", "frozen": "goes into cold sleep"}
UNPAID = ("unpaid", "no pay", "no salary", "nothing", "nil", "zero", "free", "volunteer")  # ways to type Cr0


@dataclass(frozen=True)
class Details:
    """Hold what a user typed about a character. A field of None leaves that figure as it is."""

    name: str | None = None
    player: Person | None = None
    admin: int | None = None
    bribery: int | None = None
    endurance: int | None = None
    exotic: bool | None = None
    mass: int | None = None  # in kg
    role: str | None = None
    skill: int | None = None  # in that role
    salary: str | None = None  # as typed: an amount, or "usual" for the pay of their roles
    scores: Scores | None = None  # their characteristics
    skills: tuple[TypedSkill, ...] = ()
    notes: str | None = None
    shares: int | None = None


def describe(game: Campaign, member: Character) -> str:
    """Describe a character in one line: their roles, UPP, skills, traits and salary."""
    parts = [formatting.listing(member.roles)] if member.roles else []
    parts += [characteristics.upp(member.characteristics), skills.in_words(member), *life_support.traits(member)]
    if pay := salaries.monthly(game, member):
        parts.append(f"{formatting.credits(pay)} a month")
    if member.shares:
        parts.append(formatting.count(member.shares, "share"))
    return ", ".join(filter(None, parts))


def revised(game: Campaign, member: Character, details: Details) -> Character:
    """Return the character with the typed details applied."""
    given = {name: getattr(details, name) for name in ("name", "player", "exotic", "mass", "shares")}
    member = replace(member, **{name: value for name, value in given.items() if value is not None})
    if details.salary is not None:
        usual = parsing.fold(details.salary) in ("usual", "auto", "default", "standard")
        typed = "0" if parsing.means_none(details.salary) or parsing.fold(details.salary) in UNPAID else details.salary
        member = replace(member, salary=None if usual else parsing.price(typed, "A salary", limits.PRICE))
    member = roles.revised(game, _with_sheet(member, details), details.role, details.skill)
    return replace(member, name=parsing.name(member.name), stand_in=False)


def _with_sheet(member: Character, details: Details) -> Character:
    """Apply the characteristics, skills and notes. An option for one figure, such as `admin`, comes before a list."""
    scores = (details.scores or {}) | ({} if details.endurance is None else {"END": details.endurance})
    member = skills.edited(replace(member, characteristics=replace(member.characteristics, **scores)), details.skills)
    for name, level in (("Admin", details.admin), ("Bribery", details.bribery)):
        member = member if level is None else skills.with_best(member, (name,), level)
    if details.notes is None:
        return member
    notes = "" if parsing.means_none(details.notes) else parsing.line(details.notes, "character's note", limits.NOTE)
    return replace(member, notes=notes)


def _apply_details(game: Campaign, scene: Scene, member: Character, details: Details) -> Campaign:
    """Apply the details to a character, put them in the campaign and report it. Refuse a name that is taken."""
    member = revised(game, member, details)
    if parsing.namesake([other for other in game.crew if other.id != member.id], member.name):
        raise Refusal(
            f"There is already a character called {member.name}. Use `/crew edit`, or another name.", code="name_taken"
        )
    game = game.with_character(member)
    scene.say(f"{describe(game, member)}; {characters.whereabouts(game, member)}", member.name)
    life_support.warn_if_low(game, scene)
    if details.role and member.roles and member.salary is None and not salaries.monthly(game, member):
        scene.hint(f"There is no usual salary for {formatting.listing(member.roles)}. `/crew edit salary:` sets one.")
    if details.shares and (left_out := [each.name for each in game.crew if each.player and not each.shares]):
        scene.hint(f"Payouts now go by shares, so {formatting.listing(left_out)} would get nothing.")
    if not member.player and game.is_referee(scene.actor):
        scene.hint(f"{member.name} has no player, so the referee decides for them. `/crew edit` names one.")
    return game


def add(game: Campaign, scene: Scene, details: Details) -> Campaign:
    """Add a character to the crew. If a stand-in has that name, it becomes the new character."""
    member = parsing.named([member for member in game.crew if member.stand_in], details.name or "")
    if not member:
        game, member = characters.new_character(game, details.name or "")
    scene.headline(f"{member.name} joins the crew")
    if not details.player and not game.is_referee(scene.actor):
        details = replace(details, player=scene.actor)
    return _apply_details(game, scene, member, details)


def unclaimed(game: Campaign) -> list[Character]:
    """List the living characters who have no player, leaving out stand-ins."""
    return [member for member in game.crew if not (member.player or member.stand_in or member.dead)]


def claim(game: Campaign, scene: Scene, id: int) -> Campaign:
    """Make the acting user the player of an unclaimed character."""
    member = next((member for member in unclaimed(game) if member.id == id), None)
    if not member:
        raise Refusal("That character has a player already, or is gone. `/join` makes another.", code="character_taken")
    scene.headline(f"{member.name} has a player now", "good")
    return _apply_details(game, scene, member, Details(player=scene.actor))


def join(game: Campaign, scene: Scene, details: Details) -> Campaign:
    """Give the acting user the unclaimed character of that name, or else a new character."""
    member = parsing.named(unclaimed(game), details.name or "")
    if not member:
        return add(game, scene, replace(details, player=scene.actor))
    if details != Details(details.name):
        raise Refusal(
            f"{member.name} has their figures already. Give the name alone to play them, or another name.",
            code="character_has_figures",
        )
    return claim(game, scene, member.id)


def edit(game: Campaign, scene: Scene, name: str, details: Details, where: Move | None) -> Campaign:
    """Change a character's details, or move them aboard, ashore or into a low berth."""
    member = old = characters.find(game, name)
    scene.act_for(member)
    if details == Details() and not where:
        raise Refusal(
            "Nothing to change was given. Add an option such as admin, player or where.", code="nothing_to_change"
        )
    scene.headline(f"{member.name}'s sheet is changed")
    if where and where != member.where:
        scene.headline(f"{member.name} {_MOVES[where]}")
        member = _with_berth(game, scene, _moved(game, scene, member, ashore=where == "ashore"), where == "frozen")
    show_changes(game, scene, old, revised(game, member, details))
    after = _apply_details(game, scene, member, details)
    if member.frozen and not old.frozen:
        cold_sleep.explain(game, after, scene)
    elif old.frozen and not member.frozen and not cold_sleep.throw_to_wake(game, scene, member):
        return after.with_character(replace(after.character(member.id), dead=True, ashore=False))
    return after


def _with_berth(game: Campaign, scene: Scene, member: Character, frozen: bool) -> Character:
    """Return the character in or out of a low berth. Only a referee may take anyone out of a patrol's."""
    if member.frozen == "patrol":
        scene.needs_referee(f"wake {member.name}, who is {characters.whereabouts(game, member)}")
    if frozen:
        cold_sleep.require_a_free_berth(game)
    return replace(member, frozen="ship" if frozen else None)


def walk(game: Campaign, scene: Scene, member: Character, where: Move) -> Campaign:
    """Take a free character ashore or aboard, as their sheet's button does. Unlike an edit, it frees no prisoner."""
    if member.where == where or not characters.at_hand(game, member):
        raise Refusal(
            f"{member.name} is {characters.whereabouts(game, member)} now. `/crew show` has the sheet as it stands.",
            code="character_moved",
        )
    return edit(game, scene, member.name, Details(), where)


def _moved(game: Campaign, scene: Scene, member: Character, ashore: bool) -> Character:
    """Return the character moved aboard or ashore. Moving a prisoner frees them, which only a referee may do."""
    scene.cite("aboard-only")
    if ashore and game.visit.in_deep_space and member.free:
        raise Refusal("There is no shore in deep space. Cold sleep spares the stores.", code="in_deep_space")
    if member.dead:
        scene.needs_referee(f"bring back {member.name}, who is dead")
        scene.headline(f"{member.name} is alive after all", "good")
        return replace(member, dead=False, ashore=ashore, left_at=None)
    if member.free or not member.case:
        require_not_presenting(game, member)
        if not ashore and not game.is_here(member):
            scene.needs_referee(f"fetch {member.name}, who is {characters.whereabouts(game, member)}")
        return replace(member, ashore=ashore, left_at=None)
    scene.needs_referee(f"free {member.name}, who is {characters.whereabouts(game, member)}")
    scene.headline(f"{member.name} is freed", "good")
    scene.say("The case is closed, and any record stays.")
    elsewhere = ashore and member.case.world != game.here
    return replace(member, case=None, ashore=ashore, left_at=member.case.world if elsewhere else None)


def show_changes(game: Campaign, scene: Scene, old: Character, new: Character) -> None:
    """Add a line for each figure and each skill of a character that has changed."""
    scene.show_changes(_figures(game, old), _figures(game, new))
    was, now = skills.levels(old), skills.levels(new)
    scene.show_changes(dict.fromkeys(now) | was, dict.fromkeys(was) | now)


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
        "Notes": member.notes,
        "Shares": member.shares,
    }


def require_not_presenting(game: Campaign, member: Character) -> None:
    """Refuse if the character is the presenter in an open inspection."""
    if game.inspection and game.inspection.presenter == member.id:
        raise Refusal(
            f"{member.name} is in an open inspection. Finish it first; `/status` has its buttons.",
            code="inspection_open",
        )


def remove(game: Campaign, scene: Scene, name: str) -> Campaign:
    """Take a character out of the campaign, and empty their wallet."""
    member = characters.find(game, name)
    require_not_presenting(game, member)
    scene.headline(f"{member.name} leaves the campaign")
    game = wallets.empty(game, scene, member)
    game = replace(game, crew=tuple(other for other in game.crew if other.id != member.id))
    life_support.warn_if_low(game, scene)
    return game
