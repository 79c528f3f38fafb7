"""Plain rolls, such as `2D+1 8+ spot the ambush`."""

import re
from dataclasses import replace

from rules.core import limits, parsing
from rules.core.dice import Dice
from rules.core.refusal import Refusal
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.steps import Throw

_EXPRESSION = re.compile(
    r"(?P<dice>flux|boon|bane|(?P<count>\d{0,6})d(?P<sides>d|66|6|3|))"
    r"(?P<modifiers>(?: ?[-+] ?\d{1,6}){0,10})"
    r"(?: (?P<target>\d{1,6})(?P<way>[-+]))?(?= |$)"
)
_EXAMPLES = "Try 2D, 2d6+1, D66, D3, 1DD, flux, boon or bane; then a target such as 8+, then a comment."


def roll(expression: str, dice: Dice) -> Throw:
    """Rolls `expression`. The throw's label is its comment, or else the dice. Raises Refusal."""
    typed = parsing.line(expression, "roll", limits.MEMO)
    folded = parsing.fold(typed)
    match = _EXPRESSION.match(folded)
    if not match or re.match(r" [-+] ?(\d|d|$)", folded[match.end() :]):
        raise Refusal(f"{parsing.quote(typed)} is not a roll of six-sided dice. {_EXAMPLES}")
    faces, worth = _draw(match["dice"], match["sides"], int(match["count"] or 1), dice)
    modifier = sum(map(int, re.findall(r"[-+]\d+", match["modifiers"].replace(" ", ""))))
    comment = " ".join(typed.split()[len(match[0].split()) :])
    name = (match["dice"] + match["modifiers"]).replace(" ", "")
    name = name.capitalize() if match["sides"] is None else name.upper()
    thrown = Throw(
        f"{comment} ({name})" if comment else name, faces, (("", modifier),) if modifier else (), worth=worth
    )
    if not match["target"]:
        return thrown
    target = int(match["target"])
    if match["way"] == "+":
        judged, effect = thrown.at_least(target), thrown.total - target
    else:
        judged, effect = thrown.at_most(target), target - thrown.total
    return replace(judged, verdict=f"{'success' if judged.passed else 'failure'}, Effect {effect:+}")


def _draw(name: str, sides: str | None, count: int, dice: Dice) -> tuple[tuple[int, ...], int | None]:
    """The faces, and what they are worth where that is not their sum."""
    if name == "flux":
        faces = dice.roll(2)
        return faces, faces[0] - faces[1]
    if name in ("boon", "bane"):
        faces = dice.roll(3)
        return faces, sum(faces) - (min(faces) if name == "boon" else max(faces))
    if sides == "66":
        if count != 1:
            raise Refusal("D66 is one result, read from two dice. Roll D66 once for each result.")
        faces = dice.roll(2)
        return faces, 10 * faces[0] + faces[1]
    if not 1 <= count <= limits.DICE:
        raise Refusal(f"A roll takes 1 to {limits.DICE} dice, not {count:,}. Change the number.")
    faces = dice.roll(count)
    if sides == "3":
        return faces, sum((face + 1) // 2 for face in faces)
    return faces, 10 * sum(faces) if sides == "d" else None


def plain_roll(game: Campaign, scene: Scene, expression: str, secret: bool) -> Campaign:
    thrown = scene.show(roll(expression, scene.dice))
    scene.as_note(secret)
    if thrown.needs:
        scene.headline(f"Rolled {thrown.total}: {thrown.verdict}", "good" if thrown.passed else "bad")
    else:
        scene.headline(f"Rolled {thrown.total}")
    return game
