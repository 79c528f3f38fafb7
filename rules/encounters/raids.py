"""Start and end pirate raids, which run on the game clock."""

from rules.basics import formatting, limits
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine.scene import Event, Scene
from rules.state.campaign import Campaign, Raid
from rules.state.world import World

RAIDED_PORTS = "CDEFGHXY"
LAST_DAY = 14
# What happens on each notable day, counted from the start of the raid.
TIMELINE = {
    7: "news reaches the neighbours",
    12: "the raiders start to leave",
    LAST_DAY: "the raid is over, and the navy can be there",
}


def at(game: Campaign, world: int | None) -> Raid | None:
    """Return the raid that is under way at a world, if there is one."""
    return next((raid for raid in game.raids if raid.world == world), None)


def start(game: Campaign, scene: Scene, world: World) -> Campaign:
    """Start a raid on a world with port C or below, and show its timeline."""
    if world.port not in RAIDED_PORTS:
        raise Refusal(
            f"Pirates raid only ports C and below, and {world.label} has port {world.port}. "
            "Name another world, or change the port with `/world edit`.",
            code="port_too_good_to_raid",
        )
    if at(game, world.id):
        raise Refusal(f"{world.label} is already being raided. `/world raid` can end that raid.", code="already_raided")
    limits.require_room(len(game.raids) + 1, limits.RAIDS, "raids", "End one first.")
    scene.headline(f"Pirates raid {world.label}", "bad")
    scene.say("While it lasts, any encounter there is with the raiders.")
    for day, event in TIMELINE.items():
        scene.say(f"{event} (day {day})", formatting.date(game.day + day))
    scene.add_to_history(world.id, "Raided by pirates")
    return replace(game.with_world_name(world), raids=(*game.raids, Raid(world.id, game.day, scene.position)))


def end(game: Campaign, scene: Scene, world: World) -> Campaign:
    """End a world's raid early."""
    if not at(game, world.id):
        raise Refusal(f"There is no raid at {world.label}. `/status` lists those under way.", code="no_raid")
    scene.headline(f"The raid on {world.label} is over", "good")
    return replace(game, raids=tuple(raid for raid in game.raids if raid.world != world.id))


def _milestone_days(game: Campaign) -> list[int]:
    """List the days of the milestones still to come. A raid's last day is listed even if it has passed."""
    return [
        raid.began + day for raid in game.raids for day in TIMELINE if raid.began + day > game.day or day == LAST_DAY
    ]


def _advance_raids(game: Campaign, scene: Scene) -> Campaign:
    """Announce today's milestones, and remove the raids that are over."""
    for raid in game.raids:
        if event := TIMELINE.get(game.day - raid.began):
            scene.say(f"Raid on {game.world_name(raid.world)}: {event}.", formatting.date(game.day))
    going_on = tuple(raid for raid in game.raids if game.day - raid.began < LAST_DAY)
    return game if going_on == game.raids else replace(game, raids=going_on)


def describe(game: Campaign, raid: Raid) -> str:
    """Describe how far a raid has got, and what happens next."""
    day, event = next((day, event) for day, event in TIMELINE.items() if raid.began + day > game.day)
    return (
        f"day {game.day - raid.began} at {game.world_name(raid.world)}. On {formatting.date(raid.began + day)} {event}."
    )


TURN_OF_EVENTS = Event(_milestone_days, _advance_raids)
