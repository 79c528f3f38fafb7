"""Begin and end the ship's visit to a world, and work out what the crew would lose by leaving it."""

from rules.basics import formatting
from rules.basics.records import quick, remembered, replace
from rules.encounters import raids
from rules.engine.reports import VISITED
from rules.engine.scene import Scene
from rules.law import declarations
from rules.people import characters
from rules.ship import cargo, fuel, life_support
from rules.state.campaign import Campaign
from rules.state.people import Character
from rules.state.vessel import Lot, LotState, Visit
from rules.state.world import Spot, World
from rules.worlds import descriptions, hexes, ports


def bound_for(game: Campaign) -> set[int]:
    """Return the ids of the worlds that passengers or freight aboard are going to."""
    worlds = [*(group.to for group in game.passengers), *(lot.to for lot in cargo.in_hold(game))]
    return {world for world in worlds if world is not None}


def depart(game: Campaign, scene: Scene) -> Campaign:
    """End the visit and put the ship in deep space, saying who and what is left behind."""
    for rule in scene.hooks.on_departure:
        game = rule(game, scene)
    if left := [*(each.name for each in crew_left_behind(game)), *(lot.name for lot in cargo.on_the_dock(game))]:
        scene.warn(f"Left behind{game.at_this_world()}: {formatting.listing(left)}.")
    if unlanded := [lot.name for lot in cargo.sold_but_not_landed(game)]:
        scene.warn(f"Sold but never landed, so the sale is off: {formatting.listing(unlanded)}.")
    if landed := [lot.name for lot in game.cargo if lot.where == "landed" and not cargo.is_sold(lot)]:
        scene.say(formatting.listing(landed), "Landed, and now off the books")
    game = replace(game, crew=tuple(_character_after_departure(game, member) for member in game.crew))
    game = game.with_cargo(tuple(_lot_after_departure(game, lot) for lot in game.cargo if lot.where != "landed"))
    visit = Visit(opened=scene.position, in_deep_space=True, spot=hexes.ship_spot(game))
    return replace(game, vessel=replace(game.vessel, visit=visit, inspection=None, departed=scene.position))


def crew_left_behind(game: Campaign) -> list[Character]:
    """List the characters who are ashore or held at this world, and whom a jump would leave."""
    return [member for member in game.crew if (member.where == "ashore" or not member.free) and game.is_here(member)]


def _character_after_departure(game: Campaign, member: Character) -> Character:
    """Note where a character ashore is left, and drop a closed case, which can then no longer be overruled."""
    if member.where == "ashore":
        member = member.moved("ashore", game.place_of(member))
    return replace(member, case=None) if member.case and member.free else member


def _lot_after_departure(game: Campaign, lot: Lot) -> Lot:
    """Reset the customs result and the sale of a lot in the hold, or note where any other lot is left."""
    if lot.where == "aboard" and not (lot.cleared or lot.sale or lot.split_from):
        return lot  # the very same, so that saving need not check it again
    if lot.where in ("aboard", "blocked"):
        return replace(lot, where="aboard", cleared=False, sale=None, split_from=None)
    return replace(lot, left_at=game.place_of(lot))


def _give_case_a_world(member: Character, world: World) -> Character:
    """Assign a case that was opened at no world to this one, the first that the ship has come to since."""
    if member.case and not member.free and member.case.world is None:
        return member.held(replace(member.case, world=world.id))
    return member


def arrive(game: Campaign, scene: Scene, world: World) -> Campaign:
    """Begin a visit: describe the world, warn of trouble, and run the rules that wait for an arrival."""
    game = game.with_visit(Visit(world, scene.position, since=game.day)).with_world_name(world)
    game = replace(game, crew=tuple(_give_case_a_world(member, world) for member in game.crew))
    kept = game.worlds_in_use()
    game = replace(game, world_names={id: name for id, name in game.world_names.items() if id in kept})
    scene.add_to_history(world.id, VISITED)
    scene.explain(descriptions.in_words(world))
    scene.say(summary(game, world), world.label)
    if world.red:
        scene.warn("This is a red zone.")
    if raid := raids.at(game, world.id):
        scene.warn(f"Pirate raid: {raids.describe(game, raid)}")
    declarations.warn_of_trouble(game, scene, cargo.illegal_at(cargo.in_hold(game), world))
    for member in game.crew:
        if member.where == "ashore" and member.place.world == world.id:
            scene.say(f"{member.name} is ashore here, and comes back aboard by `/crew edit`.")
    if game.house.torch_drives == "on" and (world.port in ports.MAIN_PORTS or ports.turns_away(game, world)):
        main = world.port in ports.MAIN_PORTS
        scene.say(
            "The ship is sent to the highport." if main else f"The port takes no ship over {ports.TORCH_TONS} tons."
        )
        scene.cite("torch_drives")
    for settle in scene.hooks.on_arrival:
        game = settle(game, scene)
    return game


def drift(game: Campaign, scene: Scene, spot: Spot | None) -> Campaign:
    """Bring the ship out of jump in deep space, at `spot` if that is known."""
    where = f", at {spot.label}," if spot else ""
    scene.explain(f"The ship is in deep space{where} on {formatting.date(game.day)}.")
    return game.with_visit(replace(game.visit, spot=spot))


def summary(game: Campaign, world: World) -> str:
    """Describe a world in one line, with what the ship can buy there."""
    parts = [
        f"port {'unknown' if world.port == '?' else world.port}",
        f"law {'unknown' if world.law is None else world.law}",
    ]
    parts += world.features
    if game.ship and world.port != "?":
        if life_support.is_counted(game):
            parts.append("no life support" if ports.life_support_obstacle(game, world) else "life support")
        parts.append(fuel.best_at(game, world))
    return ", ".join(parts)


_FATE_IF_LEFT = {"landed": "would be gone for good", "dockside": "would wait here"}


@quick
class Losses:
    """Hold the ids of whoever and whatever a jump would leave behind."""

    crew: tuple[int, ...]
    unsold: tuple[tuple[int, LotState], ...]  # with where each lot is
    unlanded: tuple[int, ...]  # the lots whose sale would be off
    nobody_aboard: bool

    def reason_to_ask(self, is_a_tap: bool) -> str:
        """Return why the jump needs confirming, as the end of a headline, or "" if it does not.

        A tap is easily made by mistake, so it asks about more than a typed command does.
        """
        reasons = {
            "would leave goods in port": self.unsold,
            "would cancel a sale": is_a_tap and self.unlanded,
            "has nobody aboard": self.nobody_aboard and (is_a_tap or self.crew),
            "would leave crew behind": self.crew,
        }
        return next((reason for reason, holds in reasons.items() if holds), "")

    def names(self, game: Campaign) -> str:
        """Name the characters who would be left behind."""
        return formatting.listing(game.character(id).name for id in self.crew)

    def in_words(self, game: Campaign) -> list[str]:
        """Describe each loss in a sentence."""
        lots = {lot.id: lot.name for lot in game.cargo}
        told = [f"{self.names(game)} would be left behind."] if self.crew else []
        told += [f"{lots[id]} ({where}) {_FATE_IF_LEFT[where]}." for id, where in self.unsold]
        told += [f"The sale of {lots[id]} would be off, for want of landing." for id in self.unlanded]
        return told + (["No character is aboard."] if self.nobody_aboard else [])


@remembered
def losses(game: Campaign) -> Losses:
    return Losses(
        tuple(member.id for member in crew_left_behind(game)),
        tuple((lot.id, lot.where) for lot in cargo.unsold_ashore(game) if game.open_books),
        tuple(lot.id for lot in cargo.sold_but_not_landed(game)),
        characters.has_crew(game) and not has_anyone_aboard(game),
    )


def has_anyone_aboard(game: Campaign) -> bool:
    """Tell whether any character is aboard, awake or frozen."""
    return bool(game.aboard) or any(member.frozen for member in game.crew)
