"""Work quickly with frozen records: copy one with changes, and remember what is worked out from one."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import wraps
from typing import TYPE_CHECKING, Any, TypeVar, cast, dataclass_transform

__all__ = ["quick", "remembered", "replace"]

Function = TypeVar("Function", bound=Callable[..., Any])
Record = TypeVar("Record")
MOST = 500  # results for one record, so that what users type cannot fill the memory


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def quick(kind: type[Record]) -> type[Record]:
    """Declare a record of which a tap makes many. Only mypy holds it frozen, as a frozen one is slow to make."""
    return dataclass(unsafe_hash=True)(kind)


def remembered(function: Function) -> Function:
    """Keep a pure function's results with its first argument. The others must be hashable, and are given by place.

    A result is shared by its callers, so it must not be changed.
    Unlike `functools.cache`, this never hashes the record, which for a campaign would cost more than it saves.
    """

    @wraps(function)
    def recall(record: Any, *arguments: Any) -> Any:
        known, key = record.__dict__.setdefault("_remembered", {}), (function, arguments)
        if key in known:
            return known[key]
        result = function(record, *arguments)
        if len(known) < MOST:
            known[key] = result
        return result

    return cast(Function, recall)


if TYPE_CHECKING:
    from dataclasses import replace
else:

    def replace(record, /, **changes):
        """Do what `dataclasses.replace` does, in a quarter of its time. A tap makes about a hundred such copies."""
        fields, held = record.__dataclass_fields__.keys(), record.__dict__
        if not changes.keys() <= fields:
            raise TypeError(f"{type(record).__name__} has no {', '.join(changes.keys() - fields)}")
        copy = object.__new__(type(record))
        copy.__dict__.update(held if held.keys() <= fields else {name: held[name] for name in held if name in fields})
        copy.__dict__.update(changes)
        return copy
