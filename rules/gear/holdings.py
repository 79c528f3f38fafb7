"""Read, describe and change what a character holds."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import reduce

from rules.basics import limits, parsing
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.gear import catalogue
from rules.state.campaign import Campaign
from rules.state.gear import Gear
from rules.state.people import Character
from rules.state.world import World

_COUNT_FIRST = re.compile(r"(?P<count>\d+)(?: ?[x×] | ?×| )(?P<name>\D.*)")
_COUNT_LAST = re.compile(r"(?P<name>.*?\D) \(?[x×] ?(?P<count>\d+)\)?")


def with_a_count(text: str) -> tuple[str, int]:
    """Split text such as "2 Dagger" or "Dagger x2" into a name and a count, which is 1 unless given."""
    text = parsing.tidy(text)
    found = _COUNT_FIRST.fullmatch(text) or _COUNT_LAST.fullmatch(text)
    return (found["name"], parsing.whole(found["count"], "A count", 1, limits.OF_ONE_ITEM)) if found else (text, 1)


def read(text: str) -> tuple[Gear, ...]:
    """Parse a list such as "Revolver, 2 Dagger, Jack". The items have no figures until `with_figures`."""
    items = [] if parsing.means_none(text) else re.split(r"[,;\n](?![^()]*\))(?!\d{3}\b)", text)
    counted = (with_a_count(re.sub(r"(?i)^(and|an?) ", "", item.strip(" ."))) for item in items if item.strip(" ."))
    return tuple(Gear(parsing.name(name), count) for name, count in counted)


def with_figures(game: Campaign, item: Gear) -> Gear:
    """Give an item the table's spelling and ban, and the table's figures unless it has its own."""
    row = catalogue.listed(game, item.name) or catalogue.listed(game, re.sub(r" ?\(.*\)$", "", item.name))
    if not row:
        return item
    return (
        replace(item, name=row.name, banned_at=row.gear.banned_at)
        if item.weapon or item.armour
        else replace(row.gear, count=item.count)
    )


def given(member: Character, item: Gear) -> Character:
    """Return the character with an item added. It joins any that they hold with the same figures."""
    same = next(
        (
            each
            for each in member.gear
            if replace(each, count=item.count, name=item.name) == item
            and catalogue.key(each.name) == catalogue.key(item.name)
        ),
        None,
    )
    if (same.count if same else 0) + item.count > limits.OF_ONE_ITEM or (not same and len(member.gear) >= limits.GEAR):
        raise Refusal(
            f"A character holds at most {limits.GEAR} kinds of item, and {limits.OF_ONE_ITEM:,} of each.",
            "`/gear remove` makes room.",
            code="too_much_gear",
        )
    if not same:
        return replace(member, gear=(*member.gear, item))
    more = replace(same, count=same.count + item.count)
    return replace(member, gear=tuple(more if each is same else each for each in member.gear))


def merged(items: Iterable[Gear]) -> tuple[Gear, ...]:
    """Add up the items of a list that are alike."""
    return reduce(given, items, Character(0, "")).gear


def topped_up(member: Character, item: Gear) -> Character:
    """Return the character with an imported item, in place of any of that name, so that no import doubles it."""
    old = next((each for each in member.gear if catalogue.key(each.name) == catalogue.key(item.name)), None)
    return (
        replace(member, gear=tuple(item if each is old else each for each in member.gear))
        if old
        else given(member, item)
    )


def held(member: Character, name: str, count: int = 1) -> Gear:
    """Return this many of an item that a character holds, or refuse."""
    keys = (catalogue.key(name), catalogue.key(name.strip().removesuffix("s")))
    alike = [each for each in member.gear if catalogue.key(each.name) in keys]
    if not alike:
        hint = parsing.did_you_mean(name, (each.name for each in member.gear))
        raise Refusal(
            f"{member.name} holds no {parsing.quote(name)}.{hint} `/crew show` lists their gear.", code="unknown_item"
        )
    most = max(alike, key=lambda each: each.count >= count)
    if most.count < count:
        raise Refusal(f"{member.name} holds only {in_words(most)}. Give that many or fewer.", code="too_few_items")
    return replace(most, count=count)


def without(member: Character, item: Gear) -> Character:
    """Return the character without an item that `held` found."""
    stack = next(each for each in member.gear if replace(each, count=item.count) == item)
    left = [replace(stack, count=stack.count - item.count)] if stack.count > item.count else []
    return replace(member, gear=tuple(one for each in member.gear for one in (left if each is stack else [each])))


def counts(member: Character) -> dict[str, int]:
    found: Counter[str] = Counter()
    for item in member.gear:
        found[item.name] += item.count
    return dict(found)


def is_banned(item: Gear, world: World | None) -> bool:
    """Tell whether a world forbids an item, by its law level or by name."""
    if not world:
        return False
    by_law = item.banned_at is not None and world.law is not None and world.law >= item.banned_at
    return by_law or any(catalogue.key(name) == catalogue.key(item.name) for name in world.bans)


def in_words(item: Gear) -> str:
    return item.name if item.count == 1 else f"{item.count:,} × {item.name}"


def figures(item: Gear) -> str:
    """Give a weapon's or an armour's figures in a few words, or "" for any other item."""
    parts = []
    if weapon := item.weapon:
        parts += [weapon.damage, weapon.reach if isinstance(weapon.reach, str) else f"{weapon.reach:,} m"]
        parts += [f"burst +{weapon.burst}" if weapon.burst else "", f"AP {weapon.ap}" if weapon.ap else ""]
    if armour := item.armour:
        parts.append(f"stops {armour.protection}")
        parts.append(f"{armour.against_lasers} of a laser" if armour.against_lasers != armour.protection else "")
    return ", ".join(filter(None, parts))


def describe(item: Gear, world: World | None = None) -> str:
    """Name an item with its figures, and mark it if this world bans it."""
    notes = "; ".join(filter(None, (figures(item), "banned here" if is_banned(item, world) else "")))
    return in_words(item) + (f" ({notes})" if notes else "")
