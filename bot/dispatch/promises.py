"""Check that a button or an approval still does what its card said. `rules/campaign/terms.py` works out the terms."""

from dataclasses import dataclass

from rules.campaign import terms
from rules.campaign.terms import Terms
from rules.core.rehearsals import Rule, rehearse
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign


@dataclass
class TermsFound(Exception):
    """Stop a job that was run only to learn its terms, before it does anything."""

    terms: Terms


@dataclass
class TermsChanged(Exception):
    """Stop a job whose card no longer says what it would do."""

    terms: Terms
    stamp: str  # of the new terms, for a fresh control


@dataclass(frozen=True)
class Promise:
    """Hold what a card said that an action would do. A typed command has no card, so its promise is empty."""

    stamp: str = ""  # a hash of the terms, from the control's id or from the request
    offer: str = ""  # the odds or the price that the control states now
    is_wanted: bool = False  # a request is being made, and its card needs the terms

    def check(self, game: Campaign, scene: Scene, rule: Rule) -> None:
        """Rehearse a rule. Raise TermsChanged if it would break this promise, or TermsFound if the terms are wanted."""
        rehearsal = rehearse(game, scene, rule)
        if rehearsal.after and rehearsal.scene.kind == "repost":
            return  # it only shows something
        found = terms.of(rehearsal, self.offer)
        if self.stamp and not found.match(self.stamp):
            raise TermsChanged(found, found.stamp(self.stamp[0]))
        if self.is_wanted:
            raise TermsFound(found)
