"""Define users, characters, and what the law holds against them."""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Interval, MaxLen

from rules.core import limits
from rules.core.state.values import Credits, Day, Law, Mass, Memo, Mood, Name, Serial, Skill

Role = Literal["pilot", "navigator", "engineer", "steward", "medic", "gunner"]
Whereabouts = Literal["aboard", "ashore", "custody", "prison", "brig"]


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
    left_record: bool = False  # this case gave the suspect a record


@dataclass(frozen=True)
class Post:
    """Hold one of a character's roles aboard, and their skill in it."""

    role: Role
    skill: Skill = 1


@dataclass(frozen=True)
class Character:
    """Describe one member of the crew."""

    id: Serial
    name: Name
    player: Person | None = None
    admin: Skill = 0
    bribery: Skill = 0
    endurance: Annotated[int, Interval(ge=1, le=limits.ENDURANCE)] = 7
    exotic: bool = False  # needs exotic life support
    mass: Mass | None = None  # in kg
    ashore: bool = False
    left_at: Serial | None = None  # the world where the ship left them behind, if it did
    case: Case | None = None
    records: tuple[Record, ...] = ()
    stand_in: bool = False  # made up for a check in a campaign that has no crew
    posts: Annotated[tuple[Post, ...], MaxLen(2)] = ()
    salary: Credits | None = None  # replaces the usual salary for their posts
    wallet: Credits = 0

    @property
    def where(self) -> Whereabouts:
        if not self.case or self.case.stage == "closed":
            return "ashore" if self.ashore else "aboard"
        return "custody" if self.case.stage == "sentencing" else self.case.stage

    @property
    def free(self) -> bool:
        """Tell whether the character is neither in custody nor serving a sentence."""
        return self.where in ("aboard", "ashore")

    @property
    def imprisoned(self) -> bool:
        return self.where in ("prison", "brig")

    def skill_as(self, role: Role) -> int | None:
        """Return the character's skill in a role, or None if they do not hold that post."""
        return next((post.skill for post in self.posts if post.role == role), None)

    def admin_or(self, override: int | None) -> int:
        """Return `override` if it is given, or else the character's own Admin skill."""
        return self.admin if override is None else override

    def record_on(self, world: int | None) -> Record | None:
        return next((record for record in self.records if record.world == world), None)

    def played_by(self, person: Person) -> bool:
        return self.player is not None and self.player.id == person.id
