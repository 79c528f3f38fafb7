"""Read the cells of the tables of patrons, twists and events: where a row fits, its checks and its effects."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, get_args

from rules.basics import limits, parsing, skill_names
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.fights import strangers
from rules.people import characteristics
from rules.people.skill_checks import Check
from rules.ship import damage
from rules.state.campaign import Campaign
from rules.state.trade import TradeClass
from rules.state.world import World
from rules.trade import classes

EffectKind = Literal["money", "days", "stores", "wound", "damage", "lot", "job", "flag", "fight"]
NAMES = ("crew", "passenger", "stranger", "patron", "world")  # that a text can have in curly brackets
_RANGES = {"money": (-100, 100), "days": (1, 30), "stores": (-1_000, 1_000), "lot": (1, 1_000)}
_PLACEHOLDER = re.compile(r"\{([^{}]*)\}")


def prose(text: str, names: Sequence[str]) -> str:
    """Tidy a cell of text, and refuse a name in curly brackets that is not one of `names`."""
    text = parsing.line(text, "cell of text", limits.PROSE) if text.strip() else ""
    return _PLACEHOLDER.sub(lambda found: f"{{{parsing.choice(found[1], names, 'a name in curly brackets')}}}", text)


def filled(text: str, names: Mapping[str, str]) -> str:
    return _PLACEHOLDER.sub(lambda found: names.get(found[1], found[0]), text)


@dataclass(frozen=True)
class Where:
    """Hold what a world must be like for a row to fit it."""

    laws: range | None = None
    ports: str = ""
    classes: frozenset[TradeClass] = frozenset()  # it must have one of these

    def fits(self, world: World | None, its_classes: Collection[TradeClass]) -> bool:
        if not world:
            return self == Where()
        has_the_law = self.laws is None or (world.law is not None and world.law in self.laws)
        has_a_class = not self.classes or not self.classes.isdisjoint(its_classes)
        return has_the_law and has_a_class and (not self.ports or world.port in self.ports)


@lru_cache(maxsize=512)
def where(text: str) -> Where:
    """Parse conditions such as "law 7+, port AB, Ag Ri"."""
    found = Where()
    for part in filter(None, (each.strip() for each in re.split("[,;]", parsing.fold(text)))):
        if law := re.fullmatch(r"law ?([0-9]{1,2}) ?(?:(\+)|- ?([0-9]{1,2}))?", part):
            found = replace(found, laws=range(int(law[1]), 1 + int(99 if law[2] else law[3] or law[1])))
        elif port := re.fullmatch(r"ports? ([a-ex /]+)", part):
            found = replace(found, ports=re.sub("[ /]", "", port[1]).upper())
        elif part.startswith(("law", "port")):
            raise Refusal(
                f"{parsing.quote(part)} is no condition. Write law 7+, law 0-3 or port ABC.", code="bad_where"
            )
        else:
            found = replace(found, classes=found.classes | set(map(classes.read_code, part.split())))
    return found


@lru_cache(maxsize=512)
def checks(text: str) -> tuple[Check, ...]:
    """Parse a check such as "Mechanic or INT 7+" into its alternatives. It needs 8+ unless it says otherwise."""
    found = re.fullmatch(r"(.*?)(?: ([0-9]{1,2}) ?\+?)?", parsing.tidy(text))
    names, target = (found[1], int(found[2] or 8)) if found else ("", 8)
    return tuple(_check(name, target) for name in re.split("(?i), ?| or ", names) if name)


def _check(name: str, target: int) -> Check:
    if score := characteristics.named(name):
        return Check("", score, target)
    if not (skill := skill_names.read(name)).is_in_the_table:
        hint = parsing.did_you_mean(name, skill_names.USUAL_CHARACTERISTIC)
        raise Refusal(f"{parsing.quote(name)} is no skill or characteristic.{hint}", code="unknown_skill")
    return Check(str(skill), skill.characteristic, target)


@dataclass(frozen=True)
class Effect:
    kind: EffectKind
    number: int = 0  # a percent of money, days, LSU, dice of a wound, or tons
    detail: str = ""  # the part that fails, the lot's name, or the foes


@lru_cache(maxsize=1024)
def ending(text: str) -> tuple[str, tuple[Effect, ...]]:
    """Parse a cell such as "It holds. [money +3; days 1]" into its words and its effects."""
    found = re.fullmatch(r"([^\[\]]*)(?:\[([^\[\]]*)\]\.?)?", text)
    if not found:
        raise Refusal("Effects go last, in one pair of square brackets, like [money -3; days 1].", code="bad_effect")
    effects = tuple(_effect(each.strip()) for each in (found[2] or "").split(";") if each.strip())
    if len({effect.kind for effect in effects}) < len(effects):
        raise Refusal("A cell can have each kind of effect only once.", code="bad_effect")
    return found[1].strip(), effects


def _effect(text: str) -> Effect:
    word, _, rest = text.partition(" ")
    kind: EffectKind = parsing.choice(word, get_args(EffectKind), "an effect")
    if kind in _RANGES:
        number, _, name = rest.partition(" ") if kind == "lot" else (rest.removesuffix("%"), "", "")
        figure = parsing.whole(number, f"The figure after {kind}", *_RANGES[kind])
        return Effect(kind, figure, parsing.name(name) if kind == "lot" else "")
    if kind == "wound":
        return Effect(kind, parsing.whole(re.sub("(?i)d6?$", "", rest), "The dice of a wound", 1, 6))
    if kind == "damage":
        return Effect(kind, detail=parsing.choice(rest, list(damage.NAMES), "a part"))
    if kind == "fight":
        strangers.foes(Campaign(), rest, ())
    elif rest:
        raise Refusal(f"The effect {kind} takes nothing after it. Part effects with semicolons.", code="bad_effect")
    return Effect(kind, detail=rest)
