"""Merge the worlds of a file into a campaign, which may know some of them already."""

from collections.abc import Sequence, Set
from itertools import count

from rules.basics import formatting, limits, parsing
from rules.basics.records import replace
from rules.engine.scene import Scene
from rules.state.campaign import Campaign
from rules.state.world import Sector, World


def match_sectors(found: list[World], known: list[World], placed: Sequence[Sector] = ()) -> list[World]:
    """Give imported worlds the campaign's own name for their sector, so that a second import matches the first."""
    sectors = _KnownSectors(known, placed)
    matched = []
    for typed, worlds in _by_sector(found).items():
        name = sectors.name_for(worlds)
        matched += worlds if name == typed else [replace(world, sector=name) for world in worlds]
    return matched


def _by_sector(worlds: list[World]) -> dict[str, list[World]]:
    sectors: dict[str, list[World]] = {}
    for world in worlds:
        sectors.setdefault(world.sector, []).append(world)
    return sectors


class _KnownSectors:
    """Match imported sectors to those that the campaign has, by name or by the worlds in them."""

    def __init__(self, known: list[World], placed: Sequence[Sector]) -> None:
        self.worlds = _by_sector(known)
        self.spelled = {parsing.fold(name): name for name in [*(each.name for each in placed), *reversed(self.worlds)]}
        self.contents = {name: _contents(worlds) for name, worlds in self.worlds.items()}
        self.nameless = [name for name, worlds in self.worlds.items() if not name or worlds[0].sector_guessed]

    def name_for(self, worlds: list[World]) -> str:
        """Return the name to use for one imported sector: that of a known sector, or else a new one."""
        typed, guessed = worlds[0].sector, worlds[0].sector_guessed
        namesake, contents = self.spelled.get(parsing.fold(typed)), _contents(worlds)
        if namesake is not None and not (guessed and namesake in self.worlds):
            return namesake
        # Two sectors that both came with their own names are never the same one.
        for name in self.worlds if guessed else self.nameless:
            if _shared(contents, self.contents[name]) >= 1 / 2:
                return name
        if namesake is None:
            return typed
        # A name taken from a file is weak evidence, so most hexes must match too. About 2 in 5 do by chance.
        if _shared({hex for hex, _ in contents}, {hex for hex, _ in self.contents[namesake]}) >= 2 / 3:
            return namesake
        numbered = (f"{typed[: limits.NAME - 6]} {number}" for number in count(2))
        return next(name for name in numbered if name not in self.worlds)


def _contents(worlds: list[World]) -> set[tuple[str, str]]:
    """Return the hex and name (or profile) of each world that has a hex, for comparing sectors."""
    return {(world.hex, world.name or world.uwp) for world in worlds if world.hex}


def _shared(ours: Set[object], theirs: Set[object]) -> float:
    """Return the fraction of the smaller set that is in the other too."""
    return len(ours & theirs) / max(min(len(ours), len(theirs)), 1)


def merge(game: Campaign, scene: Scene, found: list[World], known: list[World], columns: Set[str]) -> Campaign:
    """Add or update the worlds `found` in a file that has these `columns`. `known` are the campaign's own worlds."""
    by_hex = {(world.sector, world.hex): world for world in known if world.hex}
    by_name = {parsing.fold(world.name): world for world in known}
    by_name |= {parsing.caseless(world.name): world for world in known}
    added = changed = 0
    matched: set[int] = set()
    for world in found:
        namesake = by_name.get(parsing.caseless(world.name)) or by_name.get(parsing.fold(world.name))
        old = by_hex.get((world.sector, world.hex)) or _same_world_by_name(world, namesake)
        if old and old.id not in matched:
            matched.add(old.id)
            if (new := _updated(old, world, columns)) != old:
                changed += 1
                game = scene.put_world(game, old, new)
        else:
            added += 1
            scene.changed_worlds[game.serial + added] = (None, replace(world, id=game.serial + added))
    limits.require_room(len(known) + added, limits.WORLDS, "worlds", f"This import would make {len(known) + added:,}.")
    game = replace(game, serial=game.serial + added)
    scene.headline(f"The referee imports {formatting.count(len(found), 'world')}", "good")
    scene.say(f"{added:,} added, {changed:,} changed, {len(found) - added - changed:,} unchanged", "Worlds")
    if not scene.changed_worlds:
        scene.kind = "repost"
    return game


def _updated(old: World, new: World, columns: Set[str]) -> World:
    """Update a known world from an imported one.

    It keeps its id (and so its records), its bans, its table, and whatever the file has no column for.
    """
    if new.hex and (new.sector, new.hex) != (old.sector, old.hex):
        old = replace(old, hex=new.hex, sector=new.sector, sector_guessed=new.sector_guessed)
    patched = "".join(was if now == "?" else now for was, now in zip(old.uwp, new.uwp, strict=True))
    return replace(
        old,
        name=new.name if "name" in columns else old.name,
        uwp=new.uwp if "uwp" in columns else patched,
        naval=new.naval if columns & {"bases", "naval"} else old.naval,
        scout=new.scout if columns & {"bases", "scout"} else old.scout,
        zone=new.zone if "zone" in columns else old.zone,
        gas_giants=old.gas_giants if new.gas_giants is None else new.gas_giants,
    )


def _same_world_by_name(world: World, namesake: World | None) -> World | None:
    """Return the known world of the same name, unless the two have hexes or sectors that could tell them apart."""
    if not namesake or not world.name:
        return None
    same_hex = not namesake.sector and namesake.hex == world.hex
    return namesake if not namesake.hex or not world.hex or same_hex else None
