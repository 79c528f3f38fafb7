"""A visit to a world, from the arrival until the ship leaves."""

from dataclasses import replace

from rules.core import formatting
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.people import Character
from rules.core.state.vessel import Lot, Visit
from rules.core.state.world import World
from rules.encounters import raids
from rules.law import declarations
from rules.ship import cargo, fuel, waiting
from rules.worlds import ports


def place(game: Campaign, scene: Scene, world: World) -> Campaign:
    """Puts the ship at a world, with no time passing."""
    if world.id == game.here:
        return game
    if game.world or game.visit.in_deep_space:
        waiting.require_free(game, scene)
        game = depart(game, scene)
    scene.say(f"The ship is at {world.label}.")
    return arrive(game, scene, world)


def depart(game: Campaign, scene: Scene) -> Campaign:
    left_behind = [member.name for member in game.crew if member.where != "aboard" and game.is_at(_held_at(member))]
    left_behind += [lot.name for lot in declarations.waiting(game, "export")]
    if left_behind:
        scene.warn(f"Left behind{game.at_world()}: {formatting.listing(left_behind)}.")
    if landed := [lot.name for lot in game.cargo if lot.where == "landed"]:
        scene.say(formatting.listing(landed), "Landed, and now off the books")
    return replace(
        game,
        inspection=None,
        visit=Visit(opened=scene.position, in_deep_space=True),
        crew=tuple(_leave_character(member, game.here) for member in game.crew),
        cargo=tuple(_leave_lot(lot, game.here) for lot in game.cargo if lot.where != "landed"),
    )


def _held_at(member: Character) -> int | None:
    return member.left_at if member.free or not member.case else member.case.world


def _leave_character(member: Character, world: int | None) -> Character:
    """Pins to the world whatever was simply wherever the ship is."""
    case = replace(member.case, world=member.case.world or world) if member.case and not member.free else None
    return replace(member, case=case, left_at=(member.left_at or world) if member.ashore else None)


def _leave_lot(lot: Lot, world: int | None) -> Lot:
    if lot.where in ("aboard", "blocked"):
        return replace(lot, where="aboard", cleared=False)
    return replace(lot, left_at=lot.left_at or world)


def arrive(game: Campaign, scene: Scene, world: World) -> Campaign:
    game = replace(game, visit=Visit(world, scene.position)).naming(world)
    kept = worlds_in_use(game)
    game = replace(game, world_names={id: name for id, name in game.world_names.items() if id in kept})
    scene.mark = (world.id, "Visited")
    scene.say(summary(game, world), world.label)
    if world.red:
        scene.warn("This is a red zone.")
    if raid := raids.at(game, world.id):
        scene.warn(f"Pirate raid: {raids.describe(game, raid)}")
    declarations.warn_of_trouble(
        game, scene, [lot.name for lot in cargo.in_hold(game) if cargo.plainly_illegal(lot, world.law, world)]
    )
    for member in game.crew:
        if member.where == "ashore" and member.left_at == world.id:
            scene.say(f"{member.name} is ashore here, and comes back with `/crew edit` and where:aboard.")
    if game.house.torch_drives == "on" and (world.port in ports.MAIN_PORTS or ports.turns_away(game, world)):
        main = world.port in ports.MAIN_PORTS
        scene.say(
            "The ship is sent to the highport." if main else f"The port takes no ship over {ports.TORCH_TONS} tons."
        )
        scene.cite("torch_drives")
    return game


def summary(game: Campaign, world: World) -> str:
    """A world in one line, with what the ship can buy there."""
    parts = [
        f"port {'unknown' if world.port == '?' else world.port}",
        f"law {'unknown' if world.law is None else world.law}",
    ]
    parts += ["naval base"] * world.naval + ["scout base"] * world.scout
    parts += ["red zone"] if world.red else ["amber zone"] if world.zone == "A" else []
    if game.ship and world.port != "?":
        parts += [
            "no life support" if ports.life_support_obstacle(game, world) else "life support",
            fuel.best_at(game, world),
        ]
    return ", ".join(parts)


def worlds_in_use(game: Campaign) -> set[int | None]:
    """The ids of the worlds that the state refers to."""
    used = {game.here, *(lot.left_at for lot in game.cargo)}
    used |= {account.world for account in game.accounts} | {transfer.world for transfer in game.transfers}
    used |= {raid.world for raid in game.raids}
    for member in game.crew:
        used |= {
            member.left_at,
            member.case.world if member.case else None,
            *(record.world for record in member.records),
        }
    return used
