"""Check that a button or an approval still does what its card said, by the stamp of its terms."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.basics.records import quick
from rules.engine.terms import Repost, Terms, stamp_of


@quick
class Proposal:
    """Hold an action's terms as they stand, with any typed dice that would decide it for someone who must ask."""

    terms: Terms
    typed_faces: Sequence[int] = ()

    @property
    def stamp(self) -> str:
        return stamp_of(self.terms.record, *self.typed_faces)


@dataclass
class TermsFound(Exception):
    """Stop a job that was run only to learn its terms, before it does anything."""

    proposal: Proposal


@dataclass
class TermsChanged(Exception):
    """Stop a job whose card no longer says what it would do."""

    proposal: Proposal


class NeedsApproval(Exception):
    """Stop a job whose terms turn out to need a right that its user must ask for."""


@quick
class Promise:
    """Hold what a card said that an action would do. What a user types has no card, so its promise is empty."""

    stamp: str | None = None  # from the control's id; "" for an id that has none
    is_wanted: bool = False  # a request is being made or shown, and its card needs the terms

    def check(self, terms: Terms, typed_faces: Sequence[int], is_approval: bool) -> None:
        """Raise TermsChanged if these terms would break the promise, or TermsFound if they are wanted."""
        if isinstance(terms, Repost):
            return
        proposal = Proposal(terms, typed_faces if is_approval else ())
        if self.stamp is not None and self.stamp != proposal.stamp:
            raise TermsChanged(proposal)
        if self.is_wanted:
            raise TermsFound(Proposal(terms, typed_faces))
