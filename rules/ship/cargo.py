"""The lots in the hold and on the dock."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from rules.core import formatting, limits, parsing
from rules.core.refusal import Refusal
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.vessel import Lot
from rules.core.state.world import World
from rules.worlds.profiles import read_law


@dataclass(frozen=True)
class Details:
    """What was typed about a lot; None leaves a figure as it is."""

    name: str | None = None
    tons: float | None = None
    value: str | None = None
    banned_at: str | None = None
    where: Literal["aboard", "dockside"] | None = None
    through: bool | None = None


def plainly_illegal(lot: Lot, law: int | None, world: World | None) -> bool:
    by_level = lot.banned_at is not None and law is not None and law >= lot.banned_at
    name = parsing.fold(lot.name)
    bans = world.bans if world else ()
    return by_level or any(re.search(rf"(?<!\w){re.escape(parsing.fold(ban))}(?!\w)", name) for ban in bans)


def illegal_at(lots: Iterable[Lot], world: World) -> list[str]:
    return [lot.name for lot in lots if plainly_illegal(lot, world.law, world)]


def in_hold(game: Campaign) -> list[Lot]:
    return [lot for lot in game.cargo if lot.where in ("aboard", "blocked")]


def _under_inspection(game: Campaign, lot: Lot) -> bool:
    return game.inspection is not None and any(item.lot == lot.id for item in game.inspection.lots)


def hold_used(game: Campaign) -> float:
    """Exports under inspection count already, so that there is room for them when they clear."""
    coming = [lot for lot in game.cargo if lot.where == "dockside" and _under_inspection(game, lot)]
    return round(sum(lot.tons for lot in in_hold(game) + coming) + (game.ship.modules if game.ship else 0), 6)


def hold_free(game: Campaign) -> float | None:
    """None where the size of the hold is unknown."""
    if not game.ship or game.ship.hold is None:
        return None
    return round(game.ship.hold - hold_used(game), 6)


def require_hold(game: Campaign, tons: float, what: str) -> None:
    free = hold_free(game)
    if free is not None and tons > 0 and round(tons, 6) > free:
        raise Refusal(
            f"{what} needs {formatting.tons(tons)} of hold, and {formatting.tons(max(free, 0))} of it is free. "
            "Make room with `/cargo remove` or `/cargo edit`."
        )


def describe(game: Campaign, lot: Lot) -> str:
    parts = [lot.where + game.at_world(lot.left_at)]
    if lot.tons:
        parts.append(formatting.tons(lot.tons))
    if lot.value is not None:
        parts.append(formatting.credits(lot.value))
    if lot.banned_at is not None:
        parts.append(f"banned at law {lot.banned_at}")
    if lot.through:
        parts.append("through cargo")
    if game.world and game.is_here(lot) and plainly_illegal(lot, game.world.law, game.world):
        parts.append("plainly illegal here")
    return ", ".join(parts)


def _put(game: Campaign, scene: Scene, old: Lot, details: Details) -> Campaign:
    lot = old
    if details.name is not None:
        lot = replace(lot, name=parsing.name(details.name))
    if details.tons is not None:
        lot = replace(lot, tons=details.tons)
    if details.through is not None:
        lot = replace(lot, through=details.through)
    if details.value is not None:
        lot = replace(lot, value=parsing.credits(details.value))
    if details.banned_at is not None:
        legal = parsing.fold(details.banned_at) in ("none", "never", "no", "-")
        lot = replace(lot, banned_at=None if legal else read_law(details.banned_at))
    if details.where and details.where != lot.where:
        lot = replace(lot, where=details.where, cleared=False, left_at=None)
    if (lot.value or 0) < 0 or not 0 <= lot.tons <= limits.TONS:
        raise Refusal(f"A lot's tons run from 0 to {limits.TONS:,}, and its value from Cr0. Correct {lot.name}.")
    others = game.with_cargo(tuple(other for other in game.cargo if other.id != lot.id))
    live = [other for other in others.cargo if other.where not in ("landed", "impounded") and not other.left_at]
    if parsing.named(live, lot.name):
        raise Refusal(f"There is already a lot called {lot.name}. Give this one another name, or use `/cargo edit`.")
    if lot.where in ("aboard", "blocked"):
        require_hold(others, lot.tons, lot.name)
    scene.say(describe(game, lot), lot.name)
    return game.with_lot(lot)


def add(game: Campaign, scene: Scene, lots: list[Details]) -> Campaign:
    limits.require_room(len(game.cargo) + len(lots), limits.LOTS, "lots", "Remove some with `/cargo remove`.")
    for details in lots:
        game, id = game.next_id()
        game = _put(game, scene, Lot(id, ""), details)
    scene.headline(f"Added {game.cargo[-1].name if len(lots) == 1 else formatting.count(len(lots), 'lot')}")
    _report_hold(game, scene)
    dockside = game.cargo[-1].where == "dockside"
    scene.hint("`/customs direction:export` loads it." if dockside else "`/customs` lands cargo at a port.")
    return game


def _changeable(game: Campaign, name: str) -> Lot:
    lot = parsing.find(game.cargo, name, "lot", "/cargo list")
    if _under_inspection(game, lot):
        raise Refusal(f"{lot.name} is before customs. Finish the inspection first; `/status` has its buttons.")
    return lot


def edit(game: Campaign, scene: Scene, name: str, details: Details) -> Campaign:
    lot = _changeable(game, name)
    if details == Details():
        raise Refusal("Nothing to change was given. Add an option such as tons, value or where.")
    if details.where and (lot.where in ("blocked", "impounded") or lot.left_at):
        scene.require_referee(f"move a lot that is {lot.where}{game.at_world(lot.left_at)}")
    scene.headline(f"Changed {lot.name}")
    scene.say(describe(game, lot), "Was")
    game = _put(game, scene, lot, details)
    _report_hold(game, scene)
    return game


def remove(game: Campaign, scene: Scene, name: str) -> Campaign:
    lot = _changeable(game, name)
    if lot.where == "impounded":
        scene.require_referee("take an impounded lot off the books")
    scene.headline(f"Removed {lot.name}")
    game = game.with_cargo(tuple(other for other in game.cargo if other.id != lot.id))
    _report_hold(game, scene)
    return game


def hold_in_words(game: Campaign) -> str:
    hold = game.ship.hold if game.ship else None
    return formatting.tons(hold_used(game)) + (" used" if hold is None else f" used of {hold:,}")


def _report_hold(game: Campaign, scene: Scene) -> None:
    if game.ship:
        scene.say(hold_in_words(game), "Hold")
