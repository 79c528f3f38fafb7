"""Describe a world in words, from its profile. The wording is Purser's own."""

from rules.basics import formatting
from rules.state.world import World

# Each table gives the words for a digit, under the highest digit that they cover.
_SIZES = {0: "an asteroid belt", 2: "a tiny world", 4: "a small world", 7: "a middling world", 99: "a large world"}
_AIR = {
    0: "no air", 1: "a trace of air", 2: "very thin, tainted air", 3: "very thin air", 4: "thin, tainted air",
    5: "thin air", 6: "good air", 7: "tainted air", 8: "dense air", 9: "dense, tainted air", 10: "unbreathable air",
    12: "corrosive air", 99: "strange air",
}  # fmt: skip
_WATER = {0: "no open water", 2: "a few lakes", 5: "some seas", 8: "wide oceans", 99: "hardly any dry land"}
_PEOPLE = {
    1: "A few dozen people", 2: "Hundreds of people", 3: "Thousands of people", 4: "Tens of thousands",
    5: "Hundreds of thousands", 6: "Millions", 7: "Tens of millions", 8: "Hundreds of millions", 9: "Billions",
    99: "Tens of billions",
}  # fmt: skip
_RULERS = {
    0: "in families and clans", 1: "under a company", 2: "in a direct democracy", 3: "under a closed elite",
    4: "in an elected democracy", 5: "under technocrat lords", 6: "under another world's rule", 7: "in rival states",
    8: "under a civil service", 9: "under a remote bureaucracy", 10: "under a popular dictator",
    11: "under a dictator", 12: "under a popular junta", 13: "under a theocracy", 99: "under an autocratic state",
}  # fmt: skip
_LAWS = {0: "no laws", 3: "lax laws", 6: "moderate laws", 9: "strict laws", 99: "oppressive laws"}
_TECHNOLOGY = {
    0: "stone-age tools", 3: "pre-industrial crafts", 6: "industrial-age machines", 8: "early spaceflight",
    11: "starfaring technology", 99: "advanced technology",
}  # fmt: skip


def _words(table: dict[int, str], digit: int | None) -> str:
    """Look a digit up, or return "" if it is unknown."""
    return "" if digit is None else next(words for highest, words in table.items() if digit <= highest)


def in_words(world: World) -> str:
    """Describe a world in a sentence or two, leaving out whatever its profile does not tell."""
    return " ".join(filter(None, (_place(world), _society(world))))


def _place(world: World) -> str:
    size = _words(_SIZES, world.size)
    nature = list(filter(None, (_words(_AIR, world.atmosphere), _words(_WATER, world.hydrographics))))
    if world.size == 0 or not nature:
        return f"{world.label} is {size}." if size else ""
    return f"{world.label} is {size or 'a world'} with {formatting.listing(nature)}."


def _society(world: World) -> str:
    if world.population == 0:
        return "Nobody lives there."
    ways = list(filter(None, (_words(_LAWS, world.law), _words(_TECHNOLOGY, world.tech))))
    if world.population is None:
        return f"It has {formatting.listing(ways)}." if ways else ""
    people = f"{_words(_PEOPLE, world.population)} live there {_words(_RULERS, world.government)}".strip()
    return f"{people}, with {formatting.listing(ways)}." if ways else f"{people}."
