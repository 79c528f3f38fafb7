"""Define what a campaign remembers of its patrons, twists and events."""

from dataclasses import dataclass
from typing import Annotated

from annotated_types import MaxLen

from rules.basics import limits
from rules.state.money import Job
from rules.state.values import Name


@dataclass(frozen=True)
class Twist:
    """Hold the hidden twist of a job that was found. It outlasts the job until the ship leaves."""

    job: Job  # as it was offered
    title: Name  # of its row


@dataclass(frozen=True)
class Stories:
    twists: Annotated[tuple[Twist, ...], MaxLen(2 * limits.JOBS)] = ()
    told: Annotated[tuple[Name, ...], MaxLen(limits.TOLD)] = ()  # the titles of the latest rows, oldest first
    served: Annotated[str, MaxLen(limits.NAME)] = ""  # the patron of the latest found job that was done
