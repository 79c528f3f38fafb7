"""Read and throw plain rolls, such as `2D+1 8+ spot the ambush`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.basics import limits, parsing, skill_names
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.dice import notation
from rules.dice.formulas import EDGES, Formula, Group, Part
from rules.dice.sources import Dice
from rules.dice.throws import Modifier, Throw
from rules.engine.scene import Audience, Scene
from rules.people import characteristics, characters, skill_checks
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
        member = characters.named_or_own(game, scene.actor, who=None)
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


_EXAMPLES = (
    "Try 2D+1 8+, 3d6 k2, 2D boon, 3D-2D, 2Dx100, 3#2D, D66 or flux. After # or in quotes, anything is a comment."
)
# Notation that other dice bots would act on. It is refused, since taking it for a comment would give a wrong result.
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
    """Collect the parts of one roll while its line is being read."""

    formula: Formula = Formula("")
    labelled: list[Modifier] = field(default_factory=list)  # modifiers that have a name, as in "+1 edu"
    edges: set[str] = field(default_factory=set)  # boon or bane
    target: int | None = None
    at_most: bool = False  # the total must be the target or less
    comment: list[str] = field(default_factory=list)


def roll(expression: str, dice: Dice) -> Throw:
    """Roll `expression`, or raise Refusal. The throw is labelled with the roll's comment, or else with its dice."""
    rolls = _parse_rolls(parsing.line(expression, "roll", limits.MEMO))
    if len(rolls) > 1:
        raise Refusal(f"That is {len(rolls)} rolls. Roll them one at a time.", code="several_rolls")
    return _throw(rolls[0], dice)


def plain_roll(game: Campaign, scene: Scene, expression: str, audience: Audience) -> Campaign:
    """Make every roll in `expression`, and log the results as a note."""
    throws = [scene.show(_throw(each, scene.dice)) for each in _parse_with_the_sheet(game, scene, expression)]
    scene.kind, scene.audience = "note", audience
    roller = characters.doer(game, scene.actor, otherwise="")
    rolled = f"{roller} rolled" if roller else "Rolled"
    title, judged = f"{rolled} {', '.join(str(each.total) for each in throws)}", [each for each in throws if each.needs]
    if len(throws) == 1 and judged:
        scene.headline(f"{title}: {judged[0].verdict}", "good" if judged[0].passed else "bad")
    elif judged:
        scene.headline(f"{title}: {sum(each.passed for each in judged)} of {len(judged)} succeed")
    else:
        scene.headline(title)
    return game


def _throw(read: _Roll, dice: Dice) -> Throw:
    """Throw one roll and, if it has a target, add its success or failure and its Effect."""
    thrown = read.formula.throw(dice, " ".join(read.comment), *read.labelled)
    if read.formula.dice == (Group(len(thrown.faces)),):
        thrown = replace(thrown, worth=None)  # simply added, and so counted by `/log dice`
    return thrown if read.target is None else thrown.with_effect(read.target, read.at_most)


def _parse_with_the_sheet(game: Campaign, scene: Scene, expression: str) -> list[_Roll]:
    """Parse a line that may add the user's skills and characteristics, as in 2D+pilot+dex.

    A line that can be read without the sheet is read so, since a skill's name may be a word of its comment.
    """
    typed = parsing.line(expression, "roll", limits.MEMO)
    try:
        return _parse_rolls(typed)
    except Refusal:
        rest, terms = take_from(game, scene, typed)
        if not terms:
            raise
    return _parse_rolls(rest, terms)


def _parse_rolls(typed: str, terms: Sequence[SheetTerm] = ()) -> list[_Roll]:
    """Parse a line into its rolls, repeating them if it starts with a count such as 3#."""
    parts, repeats = notation.read_line(typed), 1
    if parts and parts[0].kind == "REPEAT":
        repeats, parts = int(parts[0].formula.text.rstrip(" #")), parts[1:]
    if not parts or parts[0].kind not in ("opening", "EDGE"):
        raise Refusal(f"{parsing.quote(typed)} is not a roll of six-sided dice. {_EXAMPLES}", code="not_dice")
    split = _split_into_rolls(typed, _with_words_joined(typed, parts))
    rolls = [_assemble(typed, each) for each in split]
    for term in terms:  # each belongs to the last roll that starts before it
        rolls[sum(each[0].start < term.at for each in split[1:])].labelled.append(term.modifier)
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
    """Join each run of words into one part."""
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


def _split_into_rolls(typed: str, parts: list[Part]) -> list[list[Part]]:
    """Split a line's parts into rolls. Further dice start a new roll, but are refused in the middle of a comment."""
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
    """Build one roll from its parts: dice, modifiers, boon or bane, target and comment."""
    parsed, labels = _Roll(), _labels(typed, parts)
    for index, part in enumerate(parts):
        text = typed[part.start : part.end]
        if part.kind in ("WORD", "LABEL") and (stray := _stray_notation(typed, part)):
            raise _not_understood(stray)
        if part.kind == "opening":
            parsed.formula = part.formula.plus(parsed.formula)
        elif part.kind == "term" and index in labels and not part.formula.dice:
            label = parts[labels[index]]
            parsed.labelled.append((typed[label.start : label.end].strip("[](), :"), part.formula.constant))
        elif part.kind == "term":
            parsed.formula = parsed.formula.plus(part.formula)
        elif part.kind == "EDGE":
            parsed.edges.add("boon" if "boon" in part.formula.text.lower() else "bane")
        elif part.kind == "TARGET":
            if parsed.target is not None:
                raise Refusal(f"That has two targets, {parsed.target} and {text}. Give one.", code="two_targets")
            parsed.target = int("".join(filter(str.isdecimal, part.formula.text)))
            parsed.at_most = any(sign in part.formula.text for sign in "-<≤")
        elif not any(label == index and not parts[term].formula.dice for term, label in labels.items()):
            parsed.comment.append(text)
    parsed.formula = _with_boon_or_bane(parsed, named_dice=any(part.kind == "opening" for part in parts))
    if not 1 <= parsed.formula.count <= limits.DICE:
        raise Refusal(
            f"A roll takes 1 to {limits.DICE} dice, not {parsed.formula.count:,}. Change the number.",
            code="too_many_dice",
        )
    return parsed


def _stray_notation(typed: str, words: Part) -> str | None:
    """Return any text in a comment that may be meant as notation, or None.

    That is anything that looks like notation, a number by itself, or text that is stuck to the dice.
    """
    text = notation.plainly(typed[words.start : words.end])
    stuck = words.kind == "WORD" and typed[words.start - 1] not in " ])" and text[0] not in ",;:"
    if re.fullmatch(r"[\d .,]*\d|[(\[]\d+[)\]]", text) or (stuck and not re.match(r"[^\W\d]{2}", text)):
        return text
    found = _LIKE_NOTATION.search(text)
    return found[0] if found else None


def _labels(typed: str, parts: list[Part]) -> dict[int, int]:
    """Map the index of each labelled term to the index of its label.

    The labels must all come after their terms (+1 edu), or all before them (edu +1).
    """
    texts = {index for index, part in enumerate(parts) if part.kind in ("WORD", "LABEL")}
    terms = [index for index, part in enumerate(parts) if part.kind == "term"]
    before_last_term = sorted(index for index in texts if terms and index < terms[-1])
    if not before_last_term:
        return {}

    def is_short(index: int, most: int) -> bool:
        return parts[index].kind == "LABEL" or len(typed[parts[index].start : parts[index].end].split()) <= most

    not_after_a_term = [index for index in before_last_term if index - 1 not in terms]
    if all(is_short(index, LONGEST_LABEL) for index in before_last_term) and all(
        parts[at].kind == "LABEL" for at in not_after_a_term
    ):
        return {term: term + 1 for term in terms if term + 1 in texts and is_short(term + 1, LONGEST_LABEL)}
    trailing_words = terms[-1] + 1 in texts and parts[terms[-1] - 1].end != parts[terms[-1]].start
    if all(index + 1 in terms and is_short(index, 1) for index in before_last_term) and not trailing_words:
        return {index + 1: index for index in before_last_term}
    # A number in the middle of a sentence, as in "survive at -40 degrees".
    raise _not_understood(typed[parts[before_last_term[0]].start : parts[terms[-1]].end])


def _with_boon_or_bane(read: _Roll, named_dice: bool) -> Formula:
    """Apply a boon (3D, keeping the highest two) or a bane (keeping the lowest two). Together they cancel."""
    formula = read.formula
    if not read.edges:
        return formula
    if named_dice and formula.dice[:1] != (Group(2),):
        raise Refusal(
            "A boon or a bane goes with 2D. For other dice, say which to keep, as in 4d6 k3.", code="boon_needs_2d"
        )
    others, edge = formula.dice[1:] if named_dice else formula.dice, " and ".join(sorted(read.edges, reverse=True))
    group = EDGES.get(edge, Group(2))
    text = f"{formula.text} with {edge}" if named_dice else edge.capitalize() + formula.text
    return Formula(text, (group, *others), formula.constant)
