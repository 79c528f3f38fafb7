"""Define the JSON forms of what is stored and exported, and check values against them."""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import repeat
from types import NoneType
from typing import Annotated, Any, Literal, TypeVar

from annotated_types import Interval
from pydantic import TypeAdapter, ValidationError, with_config

from bot.storage import upgrades
from rules.basics import limits
from rules.basics.records import field_names, quick, remembered
from rules.basics.refusal import Refusal
from rules.engine.reports import Report
from rules.state.campaign import Campaign
from rules.state.people import Person
from rules.state.trade import Goods
from rules.state.values import Day, Serial
from rules.state.vessel import Vessel, Visit

LATER = with_config(defer_build=True)  # a schema is slow to build, so this one waits until it is used


@quick
class Entry:
    """Hold one entry of a campaign's log."""

    position: Serial  # in the log, counting secrets
    number: Serial | None  # the number that users see; a secret has none
    kind: Literal["change", "note", "undo", "request"]
    day: Day
    at: Annotated[int, Interval(ge=0, le=2**35)]  # Unix time
    actor: Person | None
    report: Report
    stores: Serial | None = None  # the ship's life support afterwards, in sevenths of an LSU
    answers: Serial | None = None  # the position of the decision, secret or pinned note that it closes
    undone: bool = False
    settles: Serial | None = None  # the position of the request that it approves or declines
    asker: Person | None = None  # who made that request; read from the request's entry, not stored with this one

    @property
    def secret(self) -> bool:
        return self.number is None

    @property
    def written_note(self) -> bool:
        """Tell whether this is a note and not a plain roll, which has the kind "note" too."""
        return self.kind == "note" and not self.report.throws


@LATER
@dataclass(frozen=True)
class Document:
    """Hold a campaign's state with the version of its format.

    A field that is added with a default needs no new version. Any other change needs a step in upgrades.py.
    """

    version: Annotated[int, Interval(ge=upgrades.VERSION, le=upgrades.VERSION)] = upgrades.VERSION
    campaign: Campaign = Campaign()


DOCUMENT = TypeAdapter(Document)


# What reading JSON of the wrong shape raises. ValidationError is a ValueError.
MISSHAPEN = (ValueError, LookupError, TypeError, AttributeError, RecursionError)
_OUT_OF_RANGE = ("less_than_equal", "greater_than_equal", "too_long", "string_too_long")
_PLAIN = (int, str, NoneType)

# These parts are most of a state and seldom change, so the JSON of each is kept with it.
_WRITTEN_APART: dict[type, tuple[str, ...]] = {
    Campaign: ("crew", "vessel"),
    Vessel: ("cargo", "visit"),
    Visit: ("suppliers",),
}

Checked = TypeVar("Checked")
_FORMS: dict[type, TypeAdapter[Any]] = {}


def form_of(kind: type[Checked]) -> TypeAdapter[Checked]:
    """Return the JSON form of a record of the rules. It is built when first wanted, which spares the start."""
    if kind not in _FORMS:
        _FORMS[kind] = TypeAdapter(kind)
    return _FORMS[kind]


def load_campaign(document: str) -> Campaign | None:
    """Read a stored state of any release. Return None if it cannot be read."""
    with suppress(ValidationError):
        return DOCUMENT.validate_json(document).campaign
    with suppress(*MISSHAPEN):
        older = json.loads(document)
        if older["version"] < upgrades.VERSION:
            state = upgrades.upgrade_state(older["campaign"], older["version"])
            return DOCUMENT.validate_python({"campaign": state}).campaign
    return None


def salvage(document: str) -> Campaign:
    """Recover only the referees from an unreadable state, so that they can delete it. Manage Server allows that too."""
    with suppress(*MISSHAPEN):
        referees = json.loads(document)["campaign"]["referees"]
        return DOCUMENT.validate_python({"campaign": {"started": bool(referees), "referees": referees}}).campaign
    return Campaign(started=True)


def dump_campaign(game: Campaign) -> str:
    """Write a state as JSON, and refuse one that could not be read back."""
    return checked_campaign(game, None)[0]


def checked_campaign(game: Campaign, before: Campaign | None) -> tuple[str, Campaign]:
    """Return a state's JSON, and the state as it would be read back. Only what differs from `before` is checked."""
    document = _within_bounds(DOCUMENT.validator.validate_python, {"campaign": _as_data(game, before)})
    # If the two are equal, keep the first, with all that has been worked out from it.
    kept = game if game == document.campaign else document.campaign
    return f'{{"version":{document.version},"campaign":{_written(kept)}}}', kept


def _written(record: Any) -> str:
    """Write a record of the state as JSON, with the JSON of its large parts put in."""
    apart = _WRITTEN_APART.get(type(record), ())
    rest = form_of(type(record)).serializer.to_json(record, exclude=set(apart) or None).decode()
    parts = [f',"{name}":{_written_part(getattr(record, name))}' for name in apart]
    return "".join([rest.removesuffix("}"), *parts, "}"])


def _written_part(part: Any) -> str:
    return f"[{','.join(map(_written_once, part))}]" if isinstance(part, tuple) else _written_once(part)


_written_once = remembered(_written)


def _as_data(value: Any, before: Any) -> Any:
    """Turn whatever is new into plain data, since pydantic checks plain data but takes instances on trust."""
    if isinstance(value, tuple):
        before = before if isinstance(before, tuple) else ()
        known = set(map(id, before))
        in_its_place = before if len(before) == len(value) else repeat(None)  # most likely its old self
        return [
            each if id(each) in known else _as_data(each, old) for each, old in zip(value, in_its_place, strict=False)
        ]
    if not hasattr(value, "__dataclass_fields__"):
        return value
    if isinstance(value, Goods):  # a market copies a score of these rows from its table, so each is checked only once
        return _checked_row(value)
    return _fields_as_data(value, vars(before) if type(before) is type(value) else {})


@remembered
def _checked_row(row: Goods) -> Goods:
    checked = _within_bounds(form_of(Goods).validate_python, _fields_as_data(row, {}))
    return row if row == checked else checked


def _fields_as_data(value: Any, old: Mapping[str, Any]) -> dict[str, Any]:
    data, names = dict(vars(value)), field_names(value.__class__)
    for name, part in data.items():
        if part is not old.get(name) and name in names and not isinstance(part, _PLAIN):
            data[name] = _as_data(part, old.get(name))
    return data


def checked_json(form: TypeAdapter[Checked], value: Checked) -> str:
    """Write a world or a report as JSON, and refuse one that could not be read back."""
    document = form.serializer.to_json(value, warnings=False)
    _within_bounds(form.validator.validate_json, document)
    return document.decode()


def _within_bounds(validate: Callable[[Any], Checked], data: object) -> Checked:
    """Validate data, and refuse it if a figure is out of range. Any other fault is a bug, and is raised as one."""
    try:
        return validate(data)
    except ValidationError as error:
        if error.errors()[0]["type"] not in _OUT_OF_RANGE:
            raise
        raise Refusal(
            f"That would take {place_of_fault(error)} past what a campaign can store. "
            "Use a smaller figure; `/help limits` lists the limits.",
            code="too_large_to_store",
        ) from None


def place_of_fault(error: ValidationError) -> str:
    """Return the dotted path of the first field that failed validation."""
    return ".".join(str(part) for part in error.errors()[0]["loc"] if part != "vessel")[: limits.NAME]
