"""Define users, characters, and what the law holds against them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, ClassVar, Literal

from annotated_types import Interval, MaxLen

from rules.basics import limits, skill_names
from rules.basics.records import remembered, replace, shortcut
from rules.basics.skill_names import SkillName
from rules.state.gear import Gear
from rules.state.values import Count, Credits, Day, Law, Mass, Memo, Mood, Name, Serial, Skill

Score = Annotated[int, Interval(ge=0, le=limits.ENDURANCE)]  # of a characteristic
# "seized" is in a patrol's low berth, and "frozen" in the ship's own.
Where = Literal["aboard", "ashore", "frozen", "seized", "custody", "prison", "brig", "dead", "travelling"]


@dataclass(frozen=True)
class Person:
    """Identify a user, as opposed to a character."""

    id: Name
    name: Name


@dataclass(frozen=True)
class Record:
    """Hold a character's criminal record on one world."""

    world: Serial
    day: Day
    why: Memo


@dataclass(frozen=True)
class Whereabouts:
    """Say where a character is."""

    kind: Where = "aboard"
    world: Serial | None = None  # the world where they are held, or were left behind; None for wherever the ship is
    arrives: Day = 0  # at that world, for someone who is travelling there by passage
    is_low: bool = False  # they travel in a low berth


@dataclass(frozen=True)
class Case:
    """Track one arrest. A closed case is kept until the ship leaves, so that the referee can still overrule it."""

    stage: Literal["custody", "sentencing", "prison", "brig", "closed"]
    opened: Serial  # the log position of the arrest
    pause: Serial  # the log position that opened the current decision
    why: Memo  # the charge
    world: Serial | None  # None while the ship is at no world
    until: Day  # the day of the trial, and after that the day on which the term ends
    law: Law = 0
    admin: Skill | None = None  # a typed level that replaces the suspect's own
    judge: Mood = 7  # the judge's reaction
    bribe_refused: bool = False
    lawyer: Skill = 0  # the lawyer's skill; 0 for no lawyer
    sentence: Annotated[int, Interval(ge=0, le=100)] = 0  # in years
    debt_offered: bool = False  # the purse could not cover the fine, so it may be taken as a debt
    paid: Credits = 0  # so far; refunded if the referee overrules the case
    paid_at: Serial = 0  # the log position of that payment
    left_record: bool = False  # this case gave the suspect a record
    taken_ashore: bool = False  # so they are ashore again if the referee overrules the arrest


@dataclass(frozen=True)
class Characteristics:
    """Hold a character's six characteristics, in the order of a UPP, and any psionic strength."""

    STR: Score = 7
    DEX: Score = 7
    END: Score = 7
    INT: Score = 7
    EDU: Score = 7
    SOC: Score = 7
    PSI: Score = 0  # 0 for none


@dataclass(frozen=True)
class SheetSkill:
    """Hold one skill on a character's sheet, or one speciality of it."""

    name: Name  # as the table of skills spells it, if it is there
    level: Skill = 1
    speciality: Annotated[str, MaxLen(limits.NAME)] = ""  # without one, the level counts for every speciality

    @cached_property
    def skill(self) -> SkillName:
        return skill_names.spelled(self.name, self.speciality)


def best_level(sheet: Sequence[SheetSkill], wanted: Sequence[str | SkillName]) -> int | None:
    """Return a sheet's best level in any of the wanted skills, or None if it has none of them."""
    skills = [skill_names.spelled(each) if isinstance(each, str) else each for each in wanted]
    levels = [entry.skill.level_for(skill, entry.level) for entry in sheet for skill in skills]
    return max((level for level in levels if level is not None), default=None)


Condition = Literal["unhurt", "hurt", "serious", "unconscious", "dead"]
BODY = ("STR", "DEX", "END")  # the characteristics that a wound lowers


@dataclass(frozen=True)
class Wounds:
    """Hold the points that a character has lost for now, and the care that they have had."""

    STR: Score = 0
    DEX: Score = 0
    END: Score = 0
    aided: bool = False  # first aid has been tried since they last took damage
    operated_on: Day | None = None


@dataclass(frozen=True)
class Study:
    """Track the one skill that a character is learning."""

    skill: Name
    level: Skill
    opened: Serial  # the log position at which it was begun
    weeks: Count = 0
    passes: Count = 0  # of the throws that Mongoose's rules ask for


@dataclass(frozen=True)
class Service:
    """Record a character's time in one career."""

    career: Name
    terms: Count = 0  # that were served whole
    rank: Annotated[int, Interval(ge=0, le=6)] = 0
    title: Annotated[str, MaxLen(limits.NAME)] = ""  # of that rank, if it has one


@dataclass(frozen=True)
class Character:
    """Describe one member of the crew."""

    id: Serial
    name: Name
    player: Person | None = None
    characteristics: Characteristics = Characteristics()
    skills: Annotated[tuple[SheetSkill, ...], MaxLen(limits.SKILLS)] = ()
    notes: Annotated[str, MaxLen(limits.NOTE)] = ""  # such as contacts
    exotic: bool = False  # needs exotic life support
    mass: Mass | None = None  # in kg
    place: Whereabouts = Whereabouts()
    case: Case | None = None
    records: tuple[Record, ...] = ()
    stand_in: bool = False  # made up for a check in a campaign that has no crew
    roles: Annotated[tuple[Name, ...], MaxLen(2)] = ()  # in lower case
    salary: Credits | None = None  # replaces the usual salary for their roles
    wallet: Credits = 0
    shares: Annotated[int, Interval(ge=0, le=limits.SHARES)] = 0  # of each payout
    gear: Annotated[tuple[Gear, ...], MaxLen(limits.GEAR)] = ()
    wounds: Wounds | None = None
    study: Study | None = None
    age: Count | None = None  # of a character who was made here, as they joined
    careers: Annotated[tuple[Service, ...], MaxLen(7)] = ()
    pension: Annotated[int, Interval(ge=0, le=limits.PRICE)] = 0  # a year
    ship_shares: Count = 0

    where: ClassVar[Where] = shortcut("place.kind")

    @cached_property
    def scores(self) -> Characteristics:
        """Return the characteristics as they are now, lowered by any wounds. Every throw uses these."""
        full, wounds = self.characteristics, self.wounds
        return (
            replace(full, **{name: max(getattr(full, name) - getattr(wounds, name), 0) for name in BODY})
            if wounds
            else full
        )

    @property
    def lowered(self) -> list[str]:
        return [name for name in BODY if getattr(self.wounds, name)] if self.wounds else []

    @property
    def is_serious(self) -> bool:
        """Tell whether a living character has STR, DEX and END all lowered, whether or not they are conscious."""
        return len(self.lowered) == len(BODY) and not self.dead

    @cached_property
    def conscious(self) -> bool:
        """Tell whether the character lives, and no wound has brought their STR or DEX to 0."""
        return not self.dead and not any(name != "END" and not getattr(self.scores, name) for name in self.lowered)

    @property
    def condition(self) -> Condition:
        if not self.conscious:
            return "dead" if self.dead else "unconscious"
        return "serious" if self.is_serious else "hurt" if self.lowered else "unhurt"

    @property
    def dead(self) -> bool:
        return self.where == "dead"

    @property
    def frozen(self) -> bool:
        """Tell whether the character is in a low berth, the ship's own or a patrol's."""
        return self.where in ("frozen", "seized")

    def moved(self, kind: Where, world: int | None = None) -> "Character":
        return replace(self, place=Whereabouts(kind, world))

    def held(self, case: Case) -> "Character":
        """Return the character with this case, in the custody, the prison or the brig that its stage means."""
        kind: Where = "prison" if case.stage == "prison" else "brig" if case.stage == "brig" else "custody"
        case = replace(case, taken_ashore=self.where == "ashore") if self.free else case
        return replace(self, case=case).moved(kind, case.world)

    @property
    def free(self) -> bool:
        """Tell whether the character is neither in custody nor serving a sentence."""
        return self.where not in ("custody", "prison", "brig")

    @property
    def imprisoned(self) -> bool:
        return self.where in ("prison", "brig")

    @remembered
    def level_in(self, *wanted: str | SkillName) -> int | None:
        """Return the character's best level in any of these skills, or None if they have none of them."""
        return best_level(self.skills, wanted)

    @cached_property
    def admin(self) -> int:
        """Return the Admin level that the law uses, which has no penalty for lacking the skill."""
        return self.level_in("Admin") or 0

    def admin_or(self, override: int | None) -> int:
        """Return `override` if it is given, or else the character's own Admin skill."""
        return self.admin if override is None else override

    def record_on(self, world: int | None) -> Record | None:
        return next((record for record in self.records if record.world == world), None)

    def played_by(self, person: Person) -> bool:
        return self.player is not None and self.player.id == person.id
