"""Define a life that is being lived, which is kept beside the campaign until its character joins the crew."""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Interval

from rules.dice.throws import Throw
from rules.state.money import Passage
from rules.state.people import Character, Service
from rules.state.values import Count, Credits, Name

# What the life waits for: a choice of schooling, of a career, of what to do when turned down, of a table of skills,
# of another term or leaving, or nothing more.
Stage = Literal["schooling", "career", "rejected", "training", "term over", "done"]


@dataclass(frozen=True)
class Life:
    """Hold a character in the making. The last of their careers is the one that they are in, or have just left."""

    sheet: Character
    most_terms: Annotated[int, Interval(ge=1, le=7)] = 7
    wanted: str = ""  # a career to try for first
    stage: Stage = "schooling"
    terms: Count = 0  # that were begun, so counting one that a mishap cut short
    skill_throws: Count = 0  # that this term has left
    next_term: Literal["free", "forced", "refused"] = "free"  # in the same career
    was_drafted: bool = False
    benefits: Count = 0  # the throws that this career has earned
    cash_throws: Count = 0  # that have been made in all
    cash: Credits = 0  # below 0 for a debt that later cash must pay
    tickets: tuple[Passage, ...] = ()
    grants: tuple[Name, ...] = ()  # ships and memberships, which are put to the referee
    mishap: str = ""  # how this career was cut short, if it was
    story: tuple[str, ...] = ()  # a clause for each career that is over
    news: tuple[str, ...] = ()  # what the latest choice led to
    throws: tuple[Throw, ...] = ()

    @property
    def service(self) -> Service:
        return self.sheet.careers[-1]
