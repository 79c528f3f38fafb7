"""Define the exception that turns down a user's input."""


class Refusal(Exception):
    """Turn down bad input, before anything has changed. The message names the cause and the next step.

    `code` is a short name for the cause. It stays the same when the message is reworded, so tests and programs use it.
    Pass `remedy` separately where the `cause` is also shown alone, as in the list of a file's skipped lines.
    """

    def __init__(self, cause: str = "", remedy: str = "", *, code: str = "refused") -> None:
        super().__init__(f"{cause} {remedy}" if remedy else cause)
        self.cause, self.code = cause, code
