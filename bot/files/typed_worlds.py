"""Read a few worlds that are typed one to a line, each with a name, and a profile or a hex in any order."""

import re

from rules.basics import parsing
from rules.basics.refusal import Refusal, on_line
from rules.state.world import World
from rules.worlds import editing

_PROFILE = re.compile(r"(?i)(?<![\w?])[a-hxy?](?=[\w?]{0,5}[\d?])[\w?]{4,8}(?: ?- ?[\w?])?(?![\w?])")
_HEX = re.compile(r"(?<![\w-])\d{4}(?![\w-])")


def read(text: str) -> list[World]:
    """Read every line, or refuse the first that is not one world."""
    worlds = []
    for number, line in enumerate(parsing.DASHES.sub("-", text).splitlines(), 1):
        with on_line(number):
            worlds += [_world(line)] if line.strip(" \t,;|") else []
    if not worlds:
        raise Refusal("No world was typed. Give one a line, like Regina 1910 A788899-C.", code="empty_text")
    return worlds


def _world(line: str) -> World:
    profiles, hexes = _PROFILE.findall(line), _HEX.findall(line)
    parts = re.split(r"[,;|\t]", _HEX.sub(",", _PROFILE.sub(",", line)))
    names = [name for part in parts if (name := part.strip(" -:()"))]
    if len(names) != 1 or profiles[1:] or hexes[1:] or not (profiles or hexes):
        raise Refusal(
            f"{parsing.quote(line)} is not one world's name with its hex or its profile.",
            "Type it like Regina 1910 A788899-C. `/world edit` adds bases and zones.",
            code="bad_world_line",
        )
    return editing.revise(World(), editing.Details(names[0], next(iter(profiles), None), hex=next(iter(hexes), None)))
