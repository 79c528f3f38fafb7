"""Define the exception that turns down a user's input."""

from collections.abc import Iterator
from contextlib import contextmanager


class Refusal(Exception):
    """Turn down bad input, before anything has changed. The message names the cause and the next step.

    `code` is a short name for the cause. It stays the same when the message is reworded, so tests and programs use it.
    Pass `remedy` separately where the `cause` is also shown alone, as in the list of a file's skipped lines.
    """

    def __init__(self, cause: str = "", remedy: str = "", *, code: str = "refused") -> None:
        super().__init__(f"{cause} {remedy}" if remedy else cause)
        self.cause, self.code = cause, code


@contextmanager
def on_line(number: int) -> Iterator[None]:
    """Start any refusal that is raised inside with the number of the line that is being read."""
    try:
        yield
    except Refusal as reason:
        raise Refusal(f"Line {number}: {reason}", code=reason.code) from None
