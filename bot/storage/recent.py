"""Keep in memory the campaigns that were played last, which spares parsing them and reading their worlds again."""

import secrets
from dataclasses import field

from bot.storage.documents import Entry
from rules.basics.records import quick, replace
from rules.state.campaign import Campaign
from rules.state.world import World

CHANGES = 16  # of the log's latest, which a port card lists
REMEMBERED = 2_500_000  # characters of JSON, in all


@quick
class Stored:
    """Hold a campaign as it was loaded. At position 0 it is an empty one that has no row in the database yet."""

    server: str
    channel: str
    id: int = field(default_factory=lambda: 1 + secrets.randbits(62))
    position: int = 0  # of the latest log entry
    entries: int = 0  # how many entries are public
    worlds: int = 0  # how many worlds it has
    game: Campaign = field(default_factory=Campaign)
    already_done: bool = False  # the interaction being handled is in the log already
    unreadable: bool = False  # the state could not be read, so `game` has only its referees
    remind_hours: int | None = None
    has_pin: bool = False
    nearby: dict[object, list[World]] = field(default_factory=dict, compare=False)  # found already, by the search
    changes: list[Entry] = field(default_factory=list, compare=False)  # the latest that stand, newest first, once read

    def after(self, entry: Entry, game: Campaign) -> "Stored":
        """Return the campaign as it is once an entry that changes no world has been saved."""
        is_a_change = entry.kind == "change" and not entry.secret
        known = [] if entry.kind == "undo" or entry.settles else self.changes
        return replace(
            self,
            position=entry.position,
            entries=entry.number or self.entries,
            game=game,
            unreadable=False,
            changes=[entry, *known][:CHANGES] if is_a_change and known else [*known],
        )


class Recent:
    """Hold each campaign as it was last loaded or saved, with its JSON. The database says whether that is current."""

    def __init__(self) -> None:
        self._kept: dict[int, tuple[str, Stored]] = {}
        self._size = 0

    def get(self, campaign: int) -> tuple[str, Stored] | None:
        return self._kept.get(campaign)

    def keep(self, document: str, stored: Stored) -> None:
        self.forget(stored.id)
        self._kept[stored.id], self._size = (document, stored), self._size + len(document)
        while self._size > REMEMBERED:
            self.forget(next(iter(self._kept)))

    def clear(self) -> None:
        self._kept, self._size = {}, 0

    def forget(self, campaign: int) -> None:
        if kept := self._kept.pop(campaign, None):
            self._size -= len(kept[0])
