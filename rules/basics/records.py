"""Work quickly with frozen records: copy one with changes, and remember what is worked out from one."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from functools import cache, wraps
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeVar, cast, dataclass_transform

__all__ = ["Remembers", "field_names", "quick", "remembered", "remembered_by_identity", "replace", "shortcut"]

Function = TypeVar("Function", bound=Callable[..., Any])
Record = TypeVar("Record")
MOST = 500  # results for one record, so that what users type cannot fill the memory
_UNKNOWN = object()


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def quick(kind: type[Record]) -> type[Record]:
    """Declare a record of which a tap makes many. Only mypy holds it frozen, as a frozen one is slow to make."""
    return dataclass(unsafe_hash=True, slots=True)(kind)


def shortcut(path: str) -> Any:
    """Make a property that reads a dotted path, such as "vessel.ship". It is quicker than one written in Python."""
    return property(attrgetter(path))


class Remembers:
    """Let a `quick` record keep what is `remembered` of it. Without this it has room only for its fields."""

    __slots__ = ("_remembered",)


def remembered(function: Function) -> Function:
    """Keep a pure function's results with its first argument. The others must be hashable, and are given by place.

    A result is shared by its callers, so it must not be changed.
    Unlike `functools.cache`, this never hashes the record, which for a campaign would cost more than it saves.
    """

    @wraps(function)
    def recall(record: Any, *arguments: Any) -> Any:
        known = getattr(record, "_remembered", None)
        if known is None:
            known = {}
            object.__setattr__(record, "_remembered", known)
        key = (function, arguments) if arguments else function
        result = known.get(key, _UNKNOWN)
        if result is _UNKNOWN:
            result = function(record, *arguments)
            if len(known) < MOST:
                known[key] = result
        return result

    return cast(Function, recall)


def remembered_by_identity(most: int) -> Callable[[Function], Function]:
    """Keep up to `most` of a pure function's results, for as long as its arguments are the very same objects.

    Give the function parts of a campaign, such as the crew. Its results then outlast changes to the other parts.
    """

    def decorate(function: Function) -> Function:
        known: dict[tuple[int, ...], tuple[Any, Any]] = {}

        @wraps(function)
        def recall(*arguments: Any) -> Any:
            key = tuple(map(id, arguments))
            if not (found := known.get(key)):
                if len(known) >= most:
                    known.clear()
                found = known[key] = function(*arguments), arguments  # which are held, so that no id is used again
            return found[0]

        return cast(Function, recall)

    return decorate


if TYPE_CHECKING:
    from dataclasses import replace
else:

    def replace(record, /, **changes):
        """Do what `dataclasses.replace` does, but more quickly. A tap makes about a hundred such copies."""
        kind = type(record)
        if values_of := _reader_of_slots(kind):
            copy = kind(*values_of(record))
            for name, value in changes.items():
                setattr(copy, name, value)
            return copy
        names, held = field_names(kind), {**record.__dict__, **changes}
        held.pop("_remembered", None)
        if len(held) > len(names):  # it holds a cached property, or a change is misspelt
            if not names.issuperset(changes):
                raise TypeError(f"{kind.__name__} has no {', '.join(changes.keys() - names)}")
            for name in held.keys() - names:
                del held[name]
        copy = object.__new__(kind)
        object.__setattr__(copy, "__dict__", held)
        return copy


@cache
def field_names(kind: type) -> frozenset[str]:
    return frozenset(each.name for each in fields(kind))


@cache
def _reader_of_slots(kind: type) -> Callable[[Any], tuple[Any, ...]] | None:
    """Return a function that lists the values of a record with slots, or None if this kind has no slots."""
    if "__slots__" not in vars(kind):
        return None
    names = [each.name for each in fields(kind)]
    return attrgetter(*names) if names[1:] else lambda record: (getattr(record, names[0]),)
