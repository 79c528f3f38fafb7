"""Plain rolls, such as `2D+1 8+ spot the ambush`."""

import re
from dataclasses import dataclass, field, replace

from rules.core import limits, notation, parsing
from rules.core.dice import Dice
from rules.core.formulas import Formula, Group
from rules.core.notation import Part
from rules.core.refusal import Refusal
from rules.core.scene import Audience, Scene
from rules.core.state.campaign import Campaign
from rules.core.steps import Modifier, Throw

_EXAMPLES = (
    "Try 2D+1 8+, 3d6 k2, 2D boon, 3D-2D, 2Dx100, 3#2D, D66 or flux. After # or in quotes, anything is a comment."
)
# What other dice bots would act on. It must never pass for a comment.
_LIKE_NOTATION = re.compile(
    r"""(?<![^\s(\[,])(
        \d*d(\d|%)\S* | \d+d[df]? | (k[hl]|d[hl])\d+ | ^flux$ | ^(explod|re-?roll)\w*           # dice
        | ^(?!(?-i:[A-Z])\d+\s\w)(k|ro?|rr|i?e|t|f|cs|cf|min|max|mi|ma)[<>=]?\d+ | !+\S*          # but not "R2 unit"
        | [-+*/×÷^]\S*\d\S* | [+*/×÷^x](?=\s\d) | x\d+ | \d+x | [-+](?=$) | \d+\+\S+              # arithmetic
        | ^\+\s?[a-z]+ | [-+]\s?(str|dex|end|int|edu|soc)                                         # with no figure
        | [<>≥≤=]=?\s?\d+ | \d+[-+]                                                               # targets
        | (^|with\s)(adv|dis|(dis)?advantage) | ^twice$ | ^\d+\stimes$
    )(?![^\s)\],.])""",
    re.VERBOSE | re.IGNORECASE,
)
LONGEST_LABEL = 3  # words


@dataclass
class _Roll:
    """One roll of a line, while it is being read."""

    formula: Formula = Formula("")
    labelled: list[Modifier] = field(default_factory=list)
    edges: set[str] = field(default_factory=set)  # boon or bane
    target: int | None = None
    at_most: bool = False
    comment: list[str] = field(default_factory=list)


def roll(expression: str, dice: Dice) -> Throw:
    """Rolls `expression`. The throw's label is its comment, or else the dice. Raises Refusal."""
    rolls = _read(expression)
    if len(rolls) > 1:
        raise Refusal(f"That is {len(rolls)} rolls. Roll them one at a time.", code="several_rolls")
    return _throw(rolls[0], dice)


def plain_roll(game: Campaign, scene: Scene, expression: str, audience: Audience) -> Campaign:
    throws = [scene.show(_throw(each, scene.dice)) for each in _read(expression)]
    scene.kind, scene.audience = "note", audience
    title, judged = f"Rolled {', '.join(str(each.total) for each in throws)}", [each for each in throws if each.needs]
    if len(throws) == 1 and judged:
        scene.headline(f"{title}: {judged[0].verdict}", "good" if judged[0].passed else "bad")
    elif judged:
        scene.headline(f"{title}: {sum(each.passed for each in judged)} of {len(judged)} succeed")
    else:
        scene.headline(title)
    return game


def _throw(read: _Roll, dice: Dice) -> Throw:
    thrown = read.formula.throw(dice, " ".join(read.comment), *read.labelled)
    if read.formula.dice == (Group(len(thrown.faces)),):
        thrown = replace(thrown, worth=None)  # simply added, and so counted by `/log dice`
    if read.target is None:
        return thrown
    if read.at_most:
        judged, effect = thrown.at_most(read.target), read.target - thrown.total
    else:
        judged, effect = thrown.at_least(read.target), thrown.total - read.target
    return replace(judged, verdict=f"{'success' if judged.passed else 'failure'}, Effect {effect:+}")


def _read(expression: str) -> list[_Roll]:
    typed = parsing.line(expression, "roll", limits.MEMO)
    parts, repeats = notation.read_line(typed), 1
    if parts and parts[0].kind == "REPEAT":
        repeats, parts = int(parts[0].formula.text.rstrip(" #")), parts[1:]
    if not parts or parts[0].kind not in ("opening", "EDGE"):
        raise Refusal(f"{parsing.quote(typed)} is not a roll of six-sided dice. {_EXAMPLES}", code="not_dice")
    rolls = [_assemble(typed, each) for each in _split(typed, _with_words_joined(typed, parts))]
    if not 1 <= repeats * len(rolls) <= limits.ROLLS:
        raise Refusal(
            f"One command makes 1 to {limits.ROLLS} rolls, not {repeats * len(rolls):,}. Change the number.",
            code="too_many_rolls",
        )
    return rolls * repeats


def _not_understood(text: str) -> Refusal:
    return Refusal(
        f"{parsing.quote(text)} looks like dice notation, and is not understood there. {_EXAMPLES}",
        code="misplaced_notation",
    )


def _with_words_joined(typed: str, parts: list[Part]) -> list[Part]:
    joined = parts[:1]
    for part in parts[1:]:
        # "Deck D" and "flux capacitor" start no second roll.
        if part.kind == "opening" and typed[part.start : part.end].isalpha() and joined[-1].kind != "EDGE":
            part = replace(part, kind="WORD")
        if part.kind == joined[-1].kind == "WORD":
            joined[-1] = replace(joined[-1], end=part.end)
        else:
            joined.append(part)
    return joined


def _split(typed: str, parts: list[Part]) -> list[list[Part]]:
    """Dice start another roll, unless they stand in a comment."""
    rolls: list[list[Part]] = [[]]
    for part in parts:
        has_dice = any(earlier.kind == "opening" for earlier in rolls[-1])
        if part.kind == "opening" and has_dice and rolls[-1][-1].kind == "WORD":
            raise _not_understood(typed[part.start : part.end])
        if part.kind == "NEXT" or (part.kind == "opening" and has_dice):
            rolls.append([])
        if part.kind != "NEXT":
            rolls[-1].append(part)
    return [each for each in rolls if each]


def _assemble(typed: str, parts: list[Part]) -> _Roll:
    read, labels = _Roll(), _labels(typed, parts)
    for index, part in enumerate(parts):
        text = typed[part.start : part.end]
        if part.kind in ("WORD", "LABEL") and (stray := _stray(typed, part)):
            raise _not_understood(stray)
        if part.kind == "opening":
            read.formula = part.formula.plus(read.formula)
        elif part.kind == "term" and index in labels and not part.formula.dice:
            label = parts[labels[index]]
            read.labelled.append((typed[label.start : label.end].strip("[](), :"), part.formula.constant))
        elif part.kind == "term":
            read.formula = read.formula.plus(part.formula)
        elif part.kind == "EDGE":
            read.edges.add("boon" if "boon" in part.formula.text.lower() else "bane")
        elif part.kind == "TARGET":
            if read.target is not None:
                raise Refusal(f"That has two targets, {read.target} and {text}. Give one.", code="two_targets")
            read.target = int("".join(filter(str.isdecimal, part.formula.text)))
            read.at_most = any(sign in part.formula.text for sign in "-<≤")
        elif not any(label == index and not parts[term].formula.dice for term, label in labels.items()):
            read.comment.append(text)
    read.formula = _with_edge(read, named_dice=any(part.kind == "opening" for part in parts))
    if not 1 <= read.formula.count <= limits.DICE:
        raise Refusal(
            f"A roll takes 1 to {limits.DICE} dice, not {read.formula.count:,}. Change the number.",
            code="too_many_dice",
        )
    return read


def _stray(typed: str, words: Part) -> str | None:
    """Notation among the words; or words that are only a number, or are stuck to the dice."""
    text = notation.plainly(typed[words.start : words.end])
    stuck = words.kind == "WORD" and typed[words.start - 1] not in " ])" and text[0] not in ",;:"
    if re.fullmatch(r"[\d .,]*\d|[(\[]\d+[)\]]", text) or (stuck and not re.match(r"[^\W\d]{2}", text)):
        return text
    found = _LIKE_NOTATION.search(text)
    return found[0] if found else None


def _labels(typed: str, parts: list[Part]) -> dict[int, int]:
    """Which part labels which term, by their indexes: all after their terms (+1 edu), or all before (edu +1)."""
    texts = {index for index, part in enumerate(parts) if part.kind in ("WORD", "LABEL")}
    terms = [index for index, part in enumerate(parts) if part.kind == "term"]
    among = sorted(index for index in texts if terms and index < terms[-1])
    if not among:
        return {}

    def is_short(index: int, most: int) -> bool:
        return parts[index].kind == "LABEL" or len(typed[parts[index].start : parts[index].end].split()) <= most

    loose = [index for index in among if index - 1 not in terms]
    if all(is_short(index, LONGEST_LABEL) for index in among) and all(parts[at].kind == "LABEL" for at in loose):
        return {term: term + 1 for term in terms if term + 1 in texts and is_short(term + 1, LONGEST_LABEL)}
    trailing_words = terms[-1] + 1 in texts and parts[terms[-1] - 1].end != parts[terms[-1]].start
    if all(index + 1 in terms and is_short(index, 1) for index in among) and not trailing_words:
        return {index + 1: index for index in among}
    # A number in the middle of a sentence, as in "survive at -40 degrees".
    raise _not_understood(typed[parts[among[0]].start : parts[terms[-1]].end])


def _with_edge(read: _Roll, named_dice: bool) -> Formula:
    """A boon is 3D keeping the highest two, and a bane the lowest. Together they cancel."""
    formula = read.formula
    if not read.edges:
        return formula
    if named_dice and formula.dice[:1] != (Group(2),):
        raise Refusal(
            "A boon or a bane goes with 2D. For other dice, say which to keep, as in 4d6 k3.", code="boon_needs_2d"
        )
    others, edge = formula.dice[1:] if named_dice else formula.dice, " and ".join(sorted(read.edges, reverse=True))
    group = {"boon": Group(3, highest=2), "bane": Group(3, lowest=2)}.get(edge, Group(2))
    text = f"{formula.text} with {edge}" if named_dice else edge.capitalize() + formula.text
    return Formula(text, (group, *others), formula.constant)
