"""Add, claim and remove the campaign's characters."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.basics import formatting, limits, parsing
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine.scene import Scene
from rules.engine.steps import Line
from rules.engine.terms import Terms
from rules.gear import holdings
from rules.money import salaries, wallets
from rules.people import characteristics, characters, roles, skills, wounds
from rules.people.characteristics import Scores
from rules.people.skill_lists import TypedSkill
from rules.ship import life_support
from rules.state.campaign import Campaign
from rules.state.gear import Gear
from rules.state.people import Character, Person, Wounds

# Ways to type a salary of Cr0.
UNPAID = ("unpaid", "no pay", "no salary", "nothing", "nil", "zero", "free", "volunteer", "share", "shares", "owner")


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
    gear: tuple[Gear, ...] = ()  # each takes the place of any item of its name
    wounds: Wounds | None = None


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
    for item in holdings.merged(holdings.with_figures(game, each) for each in details.gear):
        member = holdings.topped_up(member, item)
    if details.wounds and not member.dead:
        member = wounds.as_imported(member, details.wounds)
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


def name_taken(name: str) -> Refusal:
    return Refusal(f"The name {name} is taken, by one of the crew. Choose another.", code="name_taken")


def require_name_free(game: Campaign, member: Character) -> None:
    if parsing.namesake([other for other in game.crew if other.id != member.id], member.name):
        raise name_taken(member.name)


def put(game: Campaign, scene: Scene, member: Character, details: Details) -> Campaign:
    """Put a character in the campaign and report it, with hints about the `details` that were typed."""
    game = characters.enlist(game, member).with_character(member)
    scene.say(f"{describe(game, member)}; {characters.whereabouts(game, member)}", member.name)
    life_support.warn_if_low(game, scene)
    if details.role and member.roles and member.salary is None and not salaries.monthly(game, member):
        scene.hint(f"There is no usual salary for {formatting.listing(member.roles)}. `/crew edit salary:` sets one.")
    if details.shares and (left_out := [each.name for each in game.crew if each.player and not each.shares]):
        scene.hint(f"Payouts now go by shares, so {formatting.listing(left_out)} would get nothing.")
    if not member.player and game.is_referee(scene.actor):
        scene.hint(f"{member.name} has no player, so the referee decides for them. `/crew edit` names one.")
    return game


@dataclass(frozen=True)
class Joining(Terms):
    """State the character who is to join the crew, or who is there already and is to get a player."""

    sheet: Character  # with no id, since that of a new character changes with whatever else is added first
    is_new: bool
    member: Character = field(compare=False)
    typed: Details = field(compare=False)

    lists_options = False

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        if self.is_new:
            scene.headline(f"{self.member.name} joins the crew")
        else:
            scene.headline(f"{self.member.name} has a player now", "good")
        return put(game, scene, self.member, self.typed)

    def details(self, game: Campaign) -> Sequence[Line]:
        member = self.member
        wallet = [Line(formatting.credits(member.wallet), "With their wallet of")] if member.wallet else []
        notes = [Line(member.notes, "Notes")] if member.notes else []
        return [Line(describe(game, member), member.name), *wallet, *notes]

    def deed(self, game: Campaign) -> str:
        return f"to join with {self.member.name}" if self.is_new else f"to play {self.member.name}"


def _joining(game: Campaign, member: Character, details: Details, is_new: bool) -> Joining:
    member = revised(game, member, details)
    require_name_free(game, member)
    return Joining(replace(member, id=0), is_new, member, details)


def plan_to_add(game: Campaign, scene: Scene, details: Details) -> Joining:
    """Plan to add a character to the crew. If a stand-in has that name, it becomes the new character."""
    member = parsing.named([member for member in game.crew if member.stand_in], details.name or "")
    if not member:
        _, member = characters.new_character(game, details.name or "")
    if not details.player and not game.is_referee(scene.actor):
        details = replace(details, player=scene.actor)
    return _joining(game, member, details, is_new=True)


def unclaimed(game: Campaign) -> list[Character]:
    """List the living characters who have no player, leaving out stand-ins."""
    return [member for member in game.crew if not (member.player or member.stand_in or member.dead)]


def plan_to_join(game: Campaign, scene: Scene, details: Details) -> Joining:
    """Plan to give the acting user the unclaimed character of that name, or else a new character."""
    member = parsing.named(unclaimed(game), details.name or "")
    if not member:
        return plan_to_add(game, scene, replace(details, player=scene.actor))
    if details != Details(details.name):
        raise Refusal(
            f"{member.name} has their figures already. Give the name alone to play them, or another name.",
            code="character_has_figures",
        )
    return _joining(game, member, Details(player=scene.actor), is_new=False)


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
