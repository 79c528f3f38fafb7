"""Build formulas from dice notation, by the grammar in dice.lark. Lark is slow to load, so import this late."""

import re
from functools import reduce
from importlib import resources
from typing import cast

from lark import Lark, Token, Transformer, UnexpectedInput

from rules.basics import limits, parsing
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.dice.formulas import Formula, Group, Kind, Part

_KINDS: dict[str, Kind] = {"": "six", "6": "six", "3": "three", "d": "tens", "66": "d66"}
Node = Part | Token


def _as_part(node: Node) -> Part:
    """Wrap one of Lark's tokens as a Part. Return a Part as it is."""
    if isinstance(node, Part):
        return node
    number = Formula(str(int(node)), constant=int(node)) if node.type in ("NUMBER", "FACTOR") else Formula(str(node))
    return Part(node.type, node.start_pos or 0, node.end_pos or 0, number)


def _part_spanning(nodes: list[Node], kind: str, formula: Formula) -> Part:
    """Make one Part that runs from the first of these nodes to the last."""
    return Part(kind, _as_part(nodes[0]).start, _as_part(nodes[-1]).end, formula)


class _PartBuilder(Transformer[Token, list[Part]]):
    """Build Parts as the text is parsed. Lark calls each method for the grammar's rule of the same name."""

    def line(self, nodes: list[Node]) -> list[Part]:
        return list(map(_as_part, nodes))

    def dice(self, nodes: list[Node]) -> Part:
        name, *keep = (str(node).lower() for node in nodes)
        formula = _dice(name.replace(" ", ""))
        return _part_spanning(nodes, "dice", _with_keep(formula, keep[0]) if keep else formula)

    def group(self, nodes: list[Node]) -> Part:
        inner = _as_part(nodes[1]).formula
        return _part_spanning(nodes, "group", replace(inner, text=f"({inner.text})"))

    def opening(self, nodes: list[Node]) -> Part:
        parts = list(map(_as_part, nodes))
        if parts[0].kind == "FACTOR" and parts[1].formula.text in "xX":
            times, dice = parts[0].formula.text, parts[2].formula.text
            raise Refusal(
                f"That could be {times} rolls, or one multiplied. Type {times}#{dice} or {dice}x{times}.",
                code="ambiguous_dice",
            )
        return _part_spanning(nodes, "opening", _product(parts))

    def term(self, nodes: list[Node]) -> Part:
        parts = list(map(_as_part, nodes))
        minuses = sum(part.kind == "SIGN" and part.formula.text.lower() in ("-", "minus ") for part in parts)
        value = _product(parts)
        signed = value.times(-1, f"-{value.text}") if minuses % 2 else value.times(1, f"+{value.text}")
        return _part_spanning(nodes, "term", signed)

    def first_term(self, nodes: list[Node]) -> Part:
        signed = self.term(nodes).formula
        return _part_spanning(nodes, "term", replace(signed, text=signed.text.removeprefix("+")))

    def sum(self, nodes: list[Node]) -> Part:
        return _part_spanning(nodes, "sum", reduce(Formula.plus, (_as_part(node).formula for node in nodes)))


def _dice(name: str) -> Formula:
    """Parse the name of one group of dice, such as 2d, 3d6, d66 or flux."""
    if name == "flux":
        return Formula("Flux", (Group(2, "flux"),))
    typed, _, sides = name.partition("d")
    count, kind = int(typed or 1), _KINDS[sides]
    if kind == "d66" and count != 1:
        raise Refusal(
            f"D66 is one result, read from two dice. For several, type {count}#D66.", code="d66_is_one_result"
        )
    if not 1 <= count <= limits.DICE:
        raise Refusal(f"A roll takes 1 to {limits.DICE} dice, not {count:,}. Change the number.", code="too_many_dice")
    return Formula(name.upper(), (Group(2 if kind == "d66" else count, kind),))


def _with_keep(formula: Formula, typed: str) -> Formula:
    """Apply a keep or a drop, such as k2. Unless it says otherwise, keep the highest dice and drop the lowest."""
    group, digits = formula.dice[0], re.search(r"\d+", typed)
    number, drops = int(digits[0]) if digits else 1, typed.startswith("d")
    if drops:
        number, highest = group.count - number, not re.search("^dh|high|best", typed)
    else:
        highest = not re.search("^kl|low|worst", typed)
    if group.kind in ("d66", "flux") or not 1 <= number <= group.count:
        raise Refusal(
            f"{parsing.quote(typed)} does not fit {formula.text}. Keep from one of its dice to all of them.",
            code="bad_keep",
        )
    kept = replace(group, highest=number) if highest else replace(group, lowest=number)
    return Formula(f"{formula.text} keep {'highest' if highest else 'lowest'} {number}", (kept,))


def _product(parts: list[Part]) -> Formula:
    """Multiply the factors among these parts, ignoring their signs. Only one of them can have dice."""
    result, *others = (part.formula for part in parts if part.kind not in ("SIGN", "TIMES"))
    for other in others:
        if result.dice and other.dice:
            raise Refusal("Dice can be multiplied only by a number. Roll the two apart.", code="bad_multiplier")
        dice, number = (other, result) if other.dice else (result, other)
        result = dice.times(number.constant, f"{dice.text}x{number.text}")
        if max([abs(result.constant), *(abs(group.times) for group in result.dice)]) > limits.MULTIPLIER:
            raise Refusal(
                f"Dice can be multiplied by at most {limits.MULTIPLIER:,}. Use a smaller number.",
                code="multiplier_too_large",
            )
    return result


_GRAMMAR = (resources.files(__package__) / "dice.lark").read_text(encoding="utf-8")
_PARSER = Lark(_GRAMMAR, parser="lalr", start=["line", "sum"], transformer=_PartBuilder())


def parts_of(text: str, start: str) -> list[Part] | None:
    """Parse a `line` into its parts, or a `sum` into one. Return None if the text breaks the grammar."""
    try:
        found = _PARSER.parse(text, start=start)
    except UnexpectedInput:
        return None
    return [found] if isinstance(found, Part) else cast(list[Part], found)
