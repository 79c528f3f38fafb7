"""Read the text of `/help` and of docs/rules.md from manual.toml."""

import tomllib
from dataclasses import dataclass
from importlib import resources

from rules.basics import limits
from rules.engine.steps import Line
from rules.state.campaign import HouseRules


@dataclass(frozen=True)
class Topic:
    """Hold one page of `/help`."""

    title: str
    lines: tuple[tuple[str, str, str], ...]  # label, text, and the editions that it is for; empty for all


@dataclass(frozen=True)
class Ruling:
    """Describe how a gap in the original rules was closed or, if it has `values`, describe a house rule."""

    topic: str
    says: str
    why: str
    values: str = ""
    editions: str = ""  # those that it is for; empty for all


_MANUAL = tomllib.loads((resources.files("rules") / "manual.toml").read_text(encoding="utf-8"))

USUAL_BANS: list[str] = _MANUAL["usual_bans"]
CALLED: dict[str, str] = _MANUAL["called"]  # everyday words for a command, by its name
_PLACEHOLDERS = vars(limits) | {"USUAL_BANS": "; ".join(f"{law} {bans}" for law, bans in enumerate(USUAL_BANS, 1))}
TOPICS = {
    key: Topic(
        topic["title"],
        tuple((label, text.format_map(_PLACEHOLDERS), "".join(only)) for label, text, *only in topic["lines"]),
    )
    for key, topic in _MANUAL["topics"].items()
}
RULINGS = {key: Ruling(**ruling) for key, ruling in _MANUAL["rulings"].items()}


def citation(key: str, house: HouseRules) -> Line:
    """Return the line that a card shows when a result rests on this ruling or house rule."""
    ruling = RULINGS[key]
    says = (
        f"The house rule {in_words(key)} is set to {in_words(getattr(house, key))}."
        if ruling.values
        else f"Ruling: {ruling.says}"
    )
    return Line(says, key, style="ruling")


def in_words(name: str) -> str:
    """Write the name or the value of a house rule as people would. Commands accept either spelling."""
    return name.replace("_", " ")


def is_for(editions: str, edition: str) -> bool:
    """Tell whether a line or a ruling that names these editions, or none, applies in an edition."""
    return not editions or edition in editions.split()
