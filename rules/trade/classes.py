"""Work out a world's trade classes from its profile alone, and read and write the modifiers that go with them.

A world is never in a class that depends on a digit of its profile that is unknown.
"""

import re
from collections.abc import Collection

from rules.core import formatting, parsing
from rules.core.refusal import Refusal
from rules.core.state.trade import ClassModifiers, TradeClass
from rules.core.state.world import EHEX, World
from rules.core.steps import Modifier

ANY = range(len(EHEX))  # every value of a profile's digit, so ANY[9:] means 9 or more
NAMES: dict[TradeClass, str] = {
    "A": "agricultural", "NA": "non-agricultural", "I": "industrial", "NI": "non-industrial", "R": "rich", "P": "poor",
    # The later editions' classes, for a referee's own table of goods.
    "As": "asteroid", "Ba": "barren", "De": "desert", "Fl": "fluid oceans", "Ga": "garden", "Hi": "high population",
    "Ht": "high tech", "Ic": "ice-capped", "Lo": "low population", "Lt": "low tech", "Va": "vacuum",
    "Wa": "water world",
}  # fmt: skip
# A world is in a class if each digit named here has one of the values given.
_REQUIRED_DIGITS: dict[TradeClass, dict[str, Collection[int]]] = {
    "A": {"atmosphere": range(4, 10), "hydrographics": range(4, 9), "population": range(5, 8)},
    "NA": {"atmosphere": range(4), "hydrographics": range(4), "population": ANY[6:]},
    "I": {"atmosphere": (0, 1, 2, 4, 7, 9), "population": ANY[9:]},
    "NI": {"population": range(7)},
    "R": {"atmosphere": (6, 8), "population": range(6, 9), "government": range(4, 10)},
    "P": {"atmosphere": range(2, 6), "hydrographics": range(4)},
    "As": {"size": (0,), "atmosphere": (0,), "hydrographics": (0,)},
    "Ba": {"population": (0,), "government": (0,), "law": (0,)},
    "De": {"atmosphere": range(2, 10), "hydrographics": (0,)},
    "Fl": {"atmosphere": ANY[10:], "hydrographics": ANY[1:]},
    "Ga": {"size": range(6, 9), "atmosphere": (5, 6, 8), "hydrographics": range(5, 8)},
    "Hi": {"population": ANY[9:]},
    "Ht": {"tech": ANY[12:]},
    "Ic": {"atmosphere": (0, 1), "hydrographics": ANY[1:]},
    "Lo": {"population": range(1, 4)},
    "Lt": {"population": ANY[1:], "tech": range(6)},
    "Va": {"atmosphere": (0,)},
    "Wa": {"atmosphere": (*range(3, 10), *ANY[13:]), "hydrographics": ANY[10:]},
}
_SPELLINGS: dict[str, TradeClass] = {
    "ag": "A",
    "in": "I",
    "ri": "R",
    "po": "P",
    **{code.lower(): code for code in NAMES},
}


def of(world: World | None) -> list[TradeClass]:
    """List the trade classes of a world."""
    if not world:
        return []
    return [
        code
        for code, digits in _REQUIRED_DIGITS.items()
        if all(getattr(world, name) in fits for name, fits in digits.items())
    ]


def modifiers_at(world: World | None, modifiers: ClassModifiers) -> list[Modifier]:
    """Return those of the modifiers that apply at a world, each with the name of its class."""
    world_classes = of(world)
    return [(NAMES[code], value) for code, value in modifiers if code in world_classes]


def read_modifiers(text: str) -> ClassModifiers:
    """Read modifiers typed like `A-7 NA-5` or `Ag +2, Ri +1`, and refuse anything else."""
    if parsing.means_none(text):
        return ()
    typed = re.sub(r"[ ,;/]", "", parsing.fold(text))
    found = re.findall(r"([a-z]+)([-+][0-9]{1,2})", typed)
    if "".join(code + value for code, value in found) != typed or not all(code in _SPELLINGS for code, _ in found):
        raise Refusal(
            f"{parsing.quote(text)} are not modifiers. Type them like A-7 NI+3, "
            f"with the classes {formatting.listing(NAMES)}.",
            code="bad_modifiers",
        )
    modifiers = {_SPELLINGS[code]: int(value) for code, value in found}
    if len(modifiers) < len(found) or any(abs(value) > 20 for value in modifiers.values()):
        raise Refusal(
            f"In {parsing.quote(text)}, each class can have one modifier, from -20 to +20.", code="bad_modifiers"
        )
    return tuple(modifiers.items())


def write_modifiers(modifiers: ClassModifiers) -> str:
    """Write modifiers like `A-7 NA-5`, as `read_modifiers` reads them."""
    return " ".join(f"{code}{value:+}" for code, value in modifiers)
