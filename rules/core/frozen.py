"""`replace`, as in dataclasses but several times quicker. A command makes dozens of changed copies."""

from typing import TYPE_CHECKING

__all__ = ["replace"]

if TYPE_CHECKING:  # mypy checks the names and types of the changes only for the standard one
    from dataclasses import replace
else:

    def replace(frozen: object, /, **changes: object) -> object:
        copy = object.__new__(type(frozen))
        object.__setattr__(copy, "__dict__", frozen.__dict__ | changes)
        return copy
