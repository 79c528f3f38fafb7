"""Work out what the crew would lose by leaving a world."""

from dataclasses import dataclass

from rules.basics import formatting
from rules.people import characters
from rules.ship import cargo
from rules.state.campaign import Campaign
from rules.state.vessel import LotState
from rules.travel import visits

_FATE_IF_LEFT = {"landed": "would be gone for good", "dockside": "would wait here"}


@dataclass(frozen=True)
class Losses:
    """Hold the ids of whoever and whatever a jump would leave behind."""

    crew: tuple[int, ...]
    unsold: tuple[tuple[int, LotState], ...]  # with where each lot is
    unlanded: tuple[int, ...]  # the lots whose sale would be off
    nobody_aboard: bool

    def reason_to_ask(self, is_a_tap: bool) -> str:
        """Return why the jump needs confirming, as the end of a headline, or "" if it does not.

        A tap is easily made by mistake, so it asks about more than a typed command does.
        """
        reasons = {
            "would leave goods unsold": self.unsold,
            "would cancel a sale": is_a_tap and self.unlanded,
            "has nobody aboard": self.nobody_aboard and (is_a_tap or self.crew),
            "would leave crew behind": self.crew,
        }
        return next((reason for reason, holds in reasons.items() if holds), "")

    def names(self, game: Campaign) -> str:
        """Name the characters who would be left behind."""
        return formatting.listing(game.character(id).name for id in self.crew)

    def in_words(self, game: Campaign) -> list[str]:
        """Describe each loss in a sentence."""
        lots = {lot.id: lot.name for lot in game.cargo}
        told = [f"{self.names(game)} would be left behind."] if self.crew else []
        told += [f"{lots[id]} ({where}) {_FATE_IF_LEFT[where]}." for id, where in self.unsold]
        told += [f"The sale of {lots[id]} would be off, for want of landing." for id in self.unlanded]
        return told + (["No character is aboard."] if self.nobody_aboard else [])


def losses(game: Campaign) -> Losses:
    return Losses(
        tuple(member.id for member in visits.crew_left_behind(game)),
        tuple((lot.id, lot.where) for lot in cargo.unsold_ashore(game) if game.open_books),
        tuple(lot.id for lot in cargo.sold_but_not_landed(game)),
        characters.has_crew(game) and not has_anyone_aboard(game),
    )


def has_anyone_aboard(game: Campaign) -> bool:
    """Tell whether any character is aboard, awake or frozen."""
    return bool(game.aboard) or any(member.frozen for member in game.crew)
