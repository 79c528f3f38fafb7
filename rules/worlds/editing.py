"""Add, change and remove worlds."""

import re
from dataclasses import dataclass

from rules.basics import formatting, limits, parsing
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine.scene import Scene
from rules.state.campaign import Campaign
from rules.state.people import Character
from rules.state.vessel import Visit
from rules.state.world import World
from rules.worlds.features import read_bases, read_zone
from rules.worlds.hexes import read_hex
from rules.worlds.profiles import read_uwp, with_law, with_port


@dataclass(frozen=True)
class Details:
    """Hold what was typed about a world. None leaves a figure as it is."""

    name: str | None = None
    uwp: str | None = None
    port: str | None = None
    law: str | None = None
    bases: str | None = None
    hex: str | None = None
    zone: str | None = None
    sector: str | None = None
    ban: str | None = None  # the name of goods to ban
    unban: str | None = None  # the name of goods to allow again
    gas_giants: int | None = None


def revise(world: World, details: Details) -> World:
    """Return the world with the typed details applied, or refuse if one cannot be read."""
    if details.name and not details.uwp and re.search(r"(?i) [A-EX]\d[\dA-F]{2}\d\w\w([- ]\w)?$", details.name):
        raise Refusal(
            f"The name {parsing.quote(details.name)} ends in a profile. Give that as `uwp`.", code="profile_in_name"
        )
    uwp = world.uwp if details.uwp is None else read_uwp(details.uwp)
    uwp = uwp if details.port is None else with_port(uwp, details.port)
    uwp = uwp if details.law is None else with_law(uwp, details.law)
    naval, scout = (world.naval, world.scout) if details.bases is None else _typed_bases(details.bases)
    return replace(
        world,
        name=world.name if details.name is None else parsing.name(details.name),
        uwp=uwp,
        naval=naval,
        scout=scout,
        hex=world.hex if details.hex is None else read_hex(details.hex),
        zone=world.zone if details.zone is None else read_zone(details.zone)[0],
        sector=world.sector if details.sector is None else parsing.name(details.sector),
        gas_giants=world.gas_giants if details.gas_giants is None else details.gas_giants,
        bans=_revised_bans(world, details.ban, details.unban),
    )


def _typed_bases(text: str) -> tuple[bool, bool]:
    """Parse typed bases as (naval, scout). This is stricter than reading a file, and refuses other words."""
    if not re.fullmatch(r"([ns]|naval|navy|scout|none|no|and|bases?|[-+,&/ ])+", parsing.fold(text)):
        raise Refusal(
            f"{parsing.quote(text)} names no bases. Use N for naval, S for scout, NS for both, or none.",
            code="bad_bases",
        )
    bases = read_bases(text)
    return bases.naval, bases.scout


def _revised_bans(world: World, ban: str | None, unban: str | None) -> tuple[str, ...]:
    """Return the world's bans, with `unban` lifted and `ban` added."""
    bans = {parsing.fold(name): name for name in world.bans}
    if unban is not None and not bans.pop(parsing.fold(unban), None):
        raise Refusal(
            f"{world.label} does not ban {parsing.quote(unban)}. `/world show` lists its bans.", code="no_such_ban"
        )
    if ban is not None:
        bans[parsing.fold(ban)] = parsing.name(ban)
    limits.require_room(len(bans), limits.BANS, "bans on a world", "Lift one with `unban`.")
    return tuple(bans.values())


def _require_distinct(world: World, similar: list[World]) -> None:
    """Refuse if the world clashes with one of `similar`, the worlds that share its name or its hex."""
    for other in similar:
        if other.id == world.id:
            continue
        if world.hex and (other.sector, other.hex) == (world.sector, world.hex):
            raise Refusal(
                f"Hex {world.hex} is {other.label}'s. Give another hex, or use `/world edit`.", code="hex_taken"
            )
        if parsing.caseless(other.label) == parsing.caseless(world.label) and not (world.hex and other.hex):
            raise Refusal(
                f"There is already a world called {other.label}. Change it with `/world edit`.", code="name_taken"
            )


def add(game: Campaign, scene: Scene, world: World, similar: list[World], known: int) -> tuple[Campaign, World]:
    """Add a world, and return it with its new id.

    `similar` are the worlds that share its name or its hex. `known` is how many worlds the campaign has.
    """
    _require_distinct(world, similar)
    limits.require_room(known + 1, limits.WORLDS, "worlds", "Remove some with `/world remove`.")
    game, id = game.next_id()
    world = replace(world, id=id)
    scene.headline(f"The referee adds {world.label}")
    return scene.put_world(game, None, world), world


def edit(game: Campaign, scene: Scene, old: World, new: World, similar: list[World]) -> Campaign:
    """Replace a world, and show what changed. `similar` are the worlds that share its new name or hex."""
    if (new.name, new.sector, new.hex) != (old.name, old.sector, old.hex):
        _require_distinct(new, similar)
    scene.headline(f"The referee changes {new.label}")
    scene.show_changes(_figures(old), _figures(new))
    return scene.put_world(game, old, new)


def _figures(world: World) -> dict[str, object]:
    return {
        "Name": world.name,
        "Profile": world.uwp,
        "Hex": world.hex,
        "Sector": world.sector,
        "Bases": world.bases,
        "Zone": world.zone,
        "Gas giants": "unknown" if world.gas_giants is None else world.gas_giants,
        "Bans by name": formatting.listing(world.bans),
    }


def remove(game: Campaign, scene: Scene, world: World) -> Campaign:
    """Remove a world and the criminal records held there. Refuse if anything else still refers to it."""
    crew = tuple(_without_record(member, world) for member in game.crew)
    ship_is_here = world.id == game.here
    after = replace(game, crew=crew).with_visit(Visit(opened=scene.position) if ship_is_here else game.visit)
    if world.id in after.worlds_in_use() or (ship_is_here and game.inspection):
        raise Refusal(
            f"{world.label} still has a part in the campaign: money, cargo, passengers, "
            "a character, a ship, a job, an inspection or a raid. "
            "`/status` shows what; settle it first.",
            code="world_in_use",
        )
    scene.headline(f"The referee removes {world.label}")
    if crew != game.crew:
        scene.say("The records held there go with it.")
    if ship_is_here:
        scene.hint("The ship is at no world now.")
    scene.changed_worlds[world.id] = (world, None)
    return after


def _without_record(member: Character, world: World) -> Character:
    return replace(member, records=tuple(record for record in member.records if record.world != world.id))


def pardon(game: Campaign, scene: Scene, world: World, member: Character | None) -> Campaign:
    """Clear a character's record on a world. `member` can be None if only one character has a record there."""
    with_record = [other for other in game.crew if other.record_on(world.id)]
    if not with_record or (member and member not in with_record):
        who = f"{member.name} has no" if member else "Nobody has a"
        raise Refusal(f"{who} record at {world.label}. `/crew list` shows every record.", code="no_record")
    if not member and len(with_record) > 1:
        raise Refusal(
            f"{formatting.listing(other.name for other in with_record)} have records there. Say whose with `who`.",
            code="ambiguous_record",
        )
    member = member or with_record[0]
    scene.headline(f"{member.name} is pardoned at {world.label}", "good")
    scene.add_to_history(world.id, f"{member.name} pardoned")
    return game.with_character(_without_record(member, world))
