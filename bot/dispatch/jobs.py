"""A command or a button, ready to run."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from bot.cards.card import Card
from bot.dispatch.turn import Turn
from rules.core.rights import When
from rules.core.scene import Wish


@dataclass(frozen=True)
class Job:
    name: str
    run: Callable[[Turn], Awaitable[Card]]
    pressed: bool = False  # a button, not a command
    referee: bool = False
    asks: Sequence[When] = ()
    wish: Wish = field(default_factory=Wish)  # how to run it again
    options: Mapping[str, Any] = field(default_factory=dict)
    about: str = ""  # what it does, for a request's card
    costly: bool = False  # a picture, an import or an export
    private: bool = False
    own_thread: bool = False  # in a thread, leaves the parent's campaign alone
    if_unreadable: bool = False  # works on a campaign that cannot be read, too
