"""The one way to say no."""


class Refusal(Exception):
    """Bad input. The message names the cause and the next step; nothing has been changed.

    The `remedy` is given apart where the `cause` is also wanted alone, as in the list of a file's skipped lines.
    """

    def __init__(self, cause: str = "", remedy: str = "") -> None:
        super().__init__(f"{cause} {remedy}" if remedy else cause)
        self.cause = cause
