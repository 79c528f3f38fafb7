"""Keep the ship in port for its turnaround, under that house rule."""

from rules.basics import formatting
from rules.basics.refusal import Refusal
from rules.engine import clock
from rules.engine.scene import Scene
from rules.state.campaign import Campaign


def least_days(game: Campaign) -> int:
    """Return the fewest days that a stay at a world lasts. The rule applies only with the books open."""
    return int(game.house.turnaround) if game.open_books else 0


def days_still_to_stay(game: Campaign) -> int:
    """Return how many days a jump would first wait out here."""
    return max(least_days(game) - (game.day - game.visit.since), 0) if game.world else 0


def require_unbroken(game: Campaign, scene: Scene, days: int) -> None:
    """Refuse if waiting these days would stop early for something that awaits an answer, such as a trial."""
    for day, event in clock.calendar(game, scene.hooks):
        if event.awaits and game.day < day < game.day + days:
            raise Refusal(
                f"The ship's week in port would stop on {formatting.date(day)} for {event.awaits}. "
                "`/wait` goes to that day, and `/jump now:true` leaves at once.",
                code="stay_interrupted",
            )
