"""Read a world's profile and law level as people write them."""

import re

from rules.basics import limits, parsing
from rules.basics.refusal import Refusal
from rules.state.world import EHEX, digit

PROFILE = r"[A-HXY?][0-9A-Z?]{6}-[0-9A-Z?-]"


def read_uwp(text: str) -> str:
    """Parse a world profile into the form A788899-C, or refuse. A missing tech level becomes "?"."""
    typed = parsing.fold(text).upper().replace(" ", "")
    if len(bare := re.sub("[-/._]", "", typed)) == 8:  # every digit is there, so the dashes can be anywhere
        typed = bare
    typed = re.sub("^(.)[-/._]", r"\1", typed)
    profile = f"{typed[:7]}-{re.sub('^[-/._]', '', typed[7:]) or '?'}"
    if not re.fullmatch(PROFILE, profile):
        raise Refusal(
            f"{parsing.quote(text)} is not a world profile.",
            "Type it like A788899-C, with ? for unknowns.",
            code="bad_profile",
        )
    return profile


def read_law(text: str) -> int:
    """Parse a law level, typed as a number or as an extended hex digit, or refuse."""
    typed = re.sub("[.,]0+$", "", parsing.fold(text).upper())
    level = int(typed) if re.fullmatch("[0-9]{1,2}", typed) else digit(typed) if len(typed) == 1 else None
    if level is None or level > limits.LAW:
        raise Refusal(
            f"{parsing.quote(text)} is not a law level.",
            f"Type 0 to {limits.LAW}, or a digit such as A.",
            code="bad_law_level",
        )
    return level


def with_port(uwp: str, port: str) -> str:
    return port + uwp[1:]


def with_law(uwp: str, text: str) -> str:
    """Return the profile with its law level replaced by a typed one, which may be "unknown"."""
    unknown = parsing.fold(text) in ("?", "x", "i", "o", "unknown", "n/a")
    return uwp[:6] + ("?" if unknown else EHEX[read_law(text)]) + uwp[7:]
