"""The states that were saved last, so that a campaign's next command need not parse its document."""

from rules.core.state.campaign import Campaign

MOST_CHARACTERS = 3_000_000  # in all their documents


class RecentStates:
    def __init__(self) -> None:
        self._kept: dict[int, tuple[str, Campaign]] = {}  # by campaign, oldest first
        self._characters = 0

    def get(self, campaign: int, document: str) -> Campaign | None:
        """Only if the document is the very same, so it does not matter who else writes to the file."""
        kept = self._kept.get(campaign)
        return kept[1] if kept and kept[0] == document else None

    def put(self, campaign: int, document: str, game: Campaign) -> None:
        self.forget(campaign)
        self._kept[campaign] = document, game
        self._characters += len(document)
        while self._characters > MOST_CHARACTERS:
            self.forget(next(iter(self._kept)))

    def forget(self, campaign: int) -> None:
        if kept := self._kept.pop(campaign, None):
            self._characters -= len(kept[0])
