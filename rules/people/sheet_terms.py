"""Find the skills and characteristics in a line of `/roll`, as in 2D+pilot+dex."""

import re
from dataclasses import dataclass

from rules.basics import skill_names
from rules.basics.refusal import Refusal
from rules.dice import notation
from rules.dice.throws import Modifier
from rules.engine.scene import Scene
from rules.people import characteristics, skill_checks
from rules.state.campaign import Campaign

_SIGN_BEFORE_A_WORD = re.compile(r"[-+] ?(?=[^\W\d])")
_END_OF_A_NAME = re.compile(r"(?<=\S)(?=[-+,; ]|$)(?! ?[*×x] ?\d)")  # but a name cannot be multiplied
_COMMENT = re.compile(r' [#"“]')


@dataclass(frozen=True)
class SheetTerm:
    """Hold the modifier that a name stands for, and where the name was in the line."""

    at: int
    modifier: Modifier


def take_from(game: Campaign, scene: Scene, typed: str) -> tuple[str, list[SheetTerm]]:
    """Return the line with spaces in place of each signed name, and the modifiers that those names stand for."""
    dice = _COMMENT.split(notation.plainly(typed))[0]
    terms, taken_up_to = [], 0
    for sign in _SIGN_BEFORE_A_WORD.finditer(dice):
        ends = [end.start() for end in _END_OF_A_NAME.finditer(dice, sign.end() + 1)]
        end = next((end for end in reversed(ends) if _is_a_name(game, dice[sign.end() : end])), None)
        if end is None or sign.start() < taken_up_to:
            continue
        member = skill_checks.roller(game, scene, who=None)
        check = skill_checks.read(game, dice[sign.end() : end], with_="none")
        (label, value), *_ = skill_checks.modifiers(game, member, check)
        terms.append(SheetTerm(sign.start(), (label, -value if "-" in sign[0] else value)))
        typed, taken_up_to = typed[: sign.start()] + " " * (end - sign.start()) + typed[end:], end
    return typed, terms


def _is_a_name(game: Campaign, text: str) -> bool:
    """Tell whether the text is exactly a characteristic, or a skill that the campaign knows."""
    if re.search(r"[+,;:]| - |\).|\D-$", text):
        return False
    try:
        return bool(characteristics.named(text)) or skill_checks.is_known(game, skill_names.read(text))
    except Refusal:
        return False
