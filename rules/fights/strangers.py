"""Make the sheets of non-player characters, from the stock table or from what a referee types."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import count

from rules.basics import formatting, limits, parsing
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine import tables
from rules.engine.scene import Audience, Scene
from rules.engine.tables import Cells
from rules.gear import catalogue, holdings
from rules.people import characteristics, characters, skill_checks, skill_lists
from rules.people.skill_checks import Check
from rules.ship import crew
from rules.state.campaign import Campaign
from rules.state.people import Character


@cache
def stock() -> dict[str, Cells]:
    """Return the rows of npcs.csv by their names."""
    return {row["name"]: row for row in tables.records(tables.OURS, "npcs")}


def _stock_name(name: str) -> str | None:
    return next((each for each in stock() if parsing.fold(name) in (each.casefold(), f"{each.casefold()}s")), None)


def like(game: Campaign, kind: str) -> Character:
    """Make a sheet from a row of the stock table, or refuse with the nearest names."""
    if not (name := _stock_name(kind)):
        hint = parsing.did_you_mean(kind, stock())
        raise Refusal(
            f"{parsing.quote(kind)} is no stock foe.{hint} Use {formatting.listing(stock(), 'or')}.", code="unknown_foe"
        )
    row = stock()[name]
    if row["gear"]:
        catalogue.require_tables(game)
    details = crew.Details(
        scores=characteristics.read(row["upp"]),
        skills=skill_lists.read(row["skills"]) if row["skills"] else (),
        gear=holdings.read(row["gear"]),
    )
    return crew.revised(game, Character(0, name), details)


def foes(game: Campaign, typed: str, npcs: Sequence[Character]) -> list[Character]:
    """Make copies of the foes in a list such as "2 Thug, Vance". Each is an NPC, or else a row of the stock table."""
    found: list[Character] = []
    for part in [typed] if parsing.named(npcs, typed) else filter(str.strip, re.split(r"(?i)[,;+&\n]|\band\b", typed)):
        name, many = (
            (part.strip(), 1) if parsing.named(npcs, part) else holdings.with_a_count(re.sub(r"(?i)^\s*an? ", "", part))
        )
        sheet = parsing.named(npcs, name) or (
            None if _stock_name(name) else parsing.named(npcs, name.removesuffix("s"))
        )
        if not sheet and not _stock_name(name):
            hint = parsing.did_you_mean(name, [*(npc.name for npc in npcs), *stock()])
            raise Refusal(
                f"There is no NPC or stock foe called {parsing.quote(name)}.{hint}",
                f"The stock foes are {formatting.listing(stock())}, and `/npc add` makes others.",
                code="unknown_foe",
            )
        require_room(len(found) + many)
        found += [replace(sheet or like(game, name), notes="", wounds=None)] * many
    if not found:
        raise Refusal("No foe was named. Type them like 2 Thug, Vance.", code="unknown_foe")
    return found


def require_room(fighters: int) -> None:
    if fighters > limits.FIGHTERS:
        raise Refusal(
            f"A fight holds {limits.FIGHTERS} on a side, and that makes {fighters:,}. Name fewer.", code="fight_full"
        )


def enlisted(game: Campaign, new: Sequence[Character], taken: Sequence[Character]) -> tuple[Campaign, list[Character]]:
    """Give each new foe an id, and a number after their name if there are several of their kind or it is `taken`."""
    kinds, named = Counter(foe.name for foe in new), list(taken)
    for foe in new:
        game, id = game.next_id()
        kind = foe.name[: limits.NAME - 3]
        has_the_first = parsing.namesake(named, foe.name) is not None
        numbered = (f"{kind} {number}" for number in count(1 + has_the_first))
        is_alone = kinds[foe.name] == 1 and not has_the_first and not parsing.namesake(named, f"{kind} 1")
        name = foe.name if is_alone else next(each for each in numbered if not parsing.namesake(named, each))
        named.append(replace(foe, id=id, name=name))
    return game, named[len(taken) :]


def check(game: Campaign, scene: Scene, npc: Character, asked: Check, audience: Audience) -> Campaign:
    """Make a check for an NPC. Their modifiers are shown as one, since their sheet is for the referee alone."""
    scene.kind, scene.audience = "note", audience
    total = sum(value for _, value in skill_checks.modifiers(game, npc, asked))
    thrown = scene.show(skill_checks.throw_check(scene.dice, asked.name, asked, (("", total),) if total else ()))
    how, effect = "passes" if thrown.passed else "fails", thrown.total - asked.target
    scene.headline(f"{npc.name} {how} a check of {asked.name}, with Effect {effect:+}")
    return game


def hire(game: Campaign, scene: Scene, npc: Character) -> Campaign:
    """Move an NPC into the crew. The referee's notes on them stay behind."""
    game, blank = characters.new_character(game, npc.name)
    member = replace(npc, id=blank.id, notes="")
    crew.require_name_free(game, member)
    scene.headline(f"{member.name} joins the crew")
    return crew.put(game, scene, member, crew.Details())
