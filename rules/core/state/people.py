"""Users, characters, and what the law holds against them."""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Interval, MaxLen

from rules.core import limits
from rules.core.state.values import Credits, Day, Law, Mass, Memo, Mood, Name, Serial, Skill

Role = Literal["pilot", "navigator", "engineer", "steward", "medic", "gunner"]
Whereabouts = Literal["aboard", "ashore", "custody", "prison", "brig"]


@dataclass(frozen=True)
class Person:
    """A user, as opposed to a character."""

    id: Name
    name: Name


@dataclass(frozen=True)
class Record:
    world: Serial
    day: Day
    why: Memo


@dataclass(frozen=True)
class Case:
    """One arrest. It stays, closed, until the ship leaves, so that the referee can still overrule it."""

    stage: Literal["custody", "sentencing", "prison", "brig", "closed"]
    opened: Serial  # the log position of the arrest
    pause: Serial  # the log position that opened the present choice
    why: Memo
    world: Serial | None  # None while the ship is at no world
    until: Day  # the trial, and then the end of the term
    law: Law = 0
    admin: Skill | None = None  # where it stands in for the suspect's own
    judge: Mood = 7
    bribe_refused: bool = False
    lawyer: Skill = 0
    sentence: Annotated[int, Interval(ge=0, le=100)] = 0
    debt_offered: bool = False
    paid: Credits = 0
    left_record: bool = False


@dataclass(frozen=True)
class Post:
    role: Role
    skill: Skill = 1


@dataclass(frozen=True)
class Character:
    id: Serial
    name: Name
    player: Person | None = None
    admin: Skill = 0
    bribery: Skill = 0
    endurance: Annotated[int, Interval(ge=1, le=limits.ENDURANCE)] = 7
    exotic: bool = False
    mass: Mass | None = None
    ashore: bool = False
    left_at: Serial | None = None  # the world where the ship left them behind, if it did
    case: Case | None = None
    records: tuple[Record, ...] = ()
    stand_in: bool = False  # made up for a check in a campaign that has no crew
    posts: Annotated[tuple[Post, ...], MaxLen(2)] = ()
    salary: Credits | None = None  # where it is not that of their posts
    wallet: Credits = 0

    @property
    def where(self) -> Whereabouts:
        if not self.case or self.case.stage == "closed":
            return "ashore" if self.ashore else "aboard"
        return "custody" if self.case.stage == "sentencing" else self.case.stage

    @property
    def free(self) -> bool:
        return self.where in ("aboard", "ashore")

    @property
    def imprisoned(self) -> bool:
        return self.where in ("prison", "brig")

    def skill_as(self, role: Role) -> int | None:
        return next((post.skill for post in self.posts if post.role == role), None)

    def admin_or(self, override: int | None) -> int:
        return self.admin if override is None else override

    def record_on(self, world: int | None) -> Record | None:
        return next((record for record in self.records if record.world == world), None)

    def played_by(self, person: Person) -> bool:
        return self.player is not None and self.player.id == person.id
