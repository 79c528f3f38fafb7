"""The text of `/help` and of docs/rules.md, read from manual.toml."""

import tomllib
from dataclasses import dataclass
from importlib import resources

from rules.core import limits
from rules.core.state.campaign import HouseRules
from rules.core.steps import Line


@dataclass(frozen=True)
class Topic:
    title: str
    lines: tuple[tuple[str, str], ...]  # label and text


@dataclass(frozen=True)
class Ruling:
    """A gap in the original rules and how it was closed; or, with `values`, a house rule."""

    topic: str
    says: str
    why: str
    values: str = ""


_TEXT = tomllib.loads((resources.files("rules") / "manual.toml").read_text(encoding="utf-8"))

USUAL_BANS: list[str] = _TEXT["usual_bans"]
_FIGURES = vars(limits) | {"USUAL_BANS": "; ".join(f"{law} {bans}" for law, bans in enumerate(USUAL_BANS, 1))}
TOPICS = {
    key: Topic(topic["title"], tuple((label, text.format_map(_FIGURES)) for label, text in topic["lines"]))
    for key, topic in _TEXT["topics"].items()
}
RULINGS = {key: Ruling(**ruling) for key, ruling in _TEXT["rulings"].items()}


def citation(key: str, house: HouseRules) -> Line:
    ruling = RULINGS[key]
    says = f"House rule {key} is {getattr(house, key)}." if ruling.values else f"Ruling: {ruling.says}"
    return Line(says, key, style="ruling")
