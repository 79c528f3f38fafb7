"""The JSON forms of what is stored and exported."""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Interval
from pydantic import TypeAdapter

from rules.core.scene import Report
from rules.core.state.campaign import Campaign
from rules.core.state.people import Person
from rules.core.state.values import Day, Serial
from rules.core.state.world import World


@dataclass(frozen=True)
class Entry:
    position: Serial
    number: Serial | None  # what users see; a secret has none
    kind: Literal["change", "note", "undo"]
    day: Day
    at: Annotated[int, Interval(ge=0, le=2**35)]  # Unix time
    actor: Person | None
    report: Report
    stores: Serial | None = None
    answers: Serial | None = None
    undone: bool = False

    @property
    def secret(self) -> bool:
        return self.number is None

    @property
    def written_note(self) -> bool:
        """A plain roll is of the kind "note" too."""
        return self.kind == "note" and not self.report.throws


@dataclass(frozen=True)
class Document:
    """A field that is added with a default needs no new version. Any other change does; see docs/architecture.md."""

    version: Literal[1] = 1
    campaign: Campaign = Campaign()


DOCUMENT = TypeAdapter(Document)
WORLD = TypeAdapter(World)
REPORT = TypeAdapter(Report)
ENTRY = TypeAdapter(Entry)


def load_campaign(document: str) -> Campaign:
    return DOCUMENT.validate_json(document).campaign


def dump_campaign(game: Campaign) -> str:
    return DOCUMENT.dump_json(Document(campaign=game)).decode()
