"""Define situations, such as a hostile ship, in which only what is listed may be done.

A right lists the situations that it holds in, with `Right.even_in`. In any other it is for a referee, so a new rule
is safe by default.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal

from rules.basics.refusal import Refusal
from rules.state.campaign import Campaign


@dataclass(frozen=True, eq=False)
class Situation:
    """Describe a state of affairs that holds up the ship's usual business."""

    name: str  # completes "even during", in the manual
    is_open: Callable[[Campaign], bool]
    says: str  # what is going on, as a sentence for a refusal
    code: str = "referee_only"  # of that refusal
    stops_clock: Literal["never", "unless forced", "always"] = "never"  # even for a referee
    holds_up: bool = True  # if False, it only stops the clock, and all else can be done as usual


HOSTILE_SHIP = Situation(
    "a meeting with a hostile ship",
    lambda game: game.visit.standoff is not None,
    "A hostile ship holds the crew until they get away, or the referee settles it.",
)
SEIZURE = Situation(
    "a seizure",
    lambda game: "seized" in [member.where for member in game.crew],
    "A patrol holds the ship until the referee wakes its crew.",
)
BOARDING = Situation(
    "a boarding",
    lambda game: game.inspection is not None and game.inspection.stage != "officer_offer",
    "A boarding is open.",
    "inspection_open",
    "unless forced",
)
INSPECTION = Situation(
    "an inspection",
    lambda game: game.inspection is not None and game.inspection.stage == "officer_offer",
    "An inspection is open.",
    "inspection_open",
    "unless forced",
)
FIGHT = Situation("a fight", lambda game: game.fight is not None, "A fight is on.", "fight_open", "always")


def open_in(game: Campaign, situations: Iterable[Situation]) -> list[Situation]:
    """List those of the situations that the campaign is in."""
    return [situation for situation in situations if situation.is_open(game)]


def holding_up(game: Campaign, situations: Iterable[Situation]) -> list[Situation]:
    """List the open situations in which only what is listed may be done."""
    return [situation for situation in situations if situation.holds_up and situation.is_open(game)]


def require_over(game: Campaign, *situations: Situation) -> None:
    """Refuse anyone, even a referee, while one of these situations is open."""
    for situation in open_in(game, situations):
        raise Refusal(situation.says, "Finish it first; `/status` has its buttons.", code=situation.code)
