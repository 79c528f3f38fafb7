"""A ready campaign in an invented subsector."""

from rules.campaign import setup
from rules.core import characters, formatting
from rules.core.refusal import Refusal
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.vessel import Passengers
from rules.core.state.world import World
from rules.ship import cargo, crew, designs, life_support, passengers
from rules.travel import placing, visits
from rules.worlds import merging
from rules.worlds.profiles import read_bases

# Name, hex, profile, bases and zone. The ship starts at the first.
_WORLDS = (
    ("Tessaly", "0405", "B564779-9", "N", ""),
    ("Oddment", "0404", "C562444-8", "", ""),
    ("Halcyon", "0505", "A788895-C", "NS", ""),
    ("Quill", "0306", "D430312-7", "S", ""),
    ("Ninefold", "0506", "C8669AC-8", "", "A"),
    ("Ember", "0606", "E210100-7", "", ""),
    ("Sable Rock", "0403", "X544000-0", "", "R"),
    ("Pell", "0304", "C674656-6", "S", ""),
    ("Verity", "0303", "B98A867-B", "", ""),
    ("Lantern", "0604", "B200533-A", "S", ""),
    ("Gannet", "0206", "E757563-4", "", ""),
    ("Marrow", "0207", "A3109B8-D", "N", ""),
    ("Thule", "0707", "C1A0231-9", "", "A"),
    ("Far Anchor", "0708", "B657744-8", "", ""),
    ("Cinder", "0102", "D8C4200-8", "", ""),
    ("Winnow", "0509", "C566677-5", "", ""),
)
_LOTS = (
    cargo.Details("Textiles", 20, "60000"),
    cargo.Details("Machine parts", 12, "450000"),
    cargo.Details("Liquor", 5, "50000"),
    cargo.Details("Hunting rifles", 2, "60000", banned_at="6"),
)


def _world(name: str, hex: str, uwp: str, bases: str, zone: str) -> World:
    naval, scout = read_bases(bases)
    return World(name=name, uwp=uwp, hex=hex, sector="Sample", naval=naval, scout=scout, zone=zone)


def sample(game: Campaign, scene: Scene, known_worlds: int) -> Campaign:
    quiet = scene.rehearsal()
    started = setup.start(game, quiet, "Marigold", "A", cash=150_000)
    if known_worlds or game.cargo or game.passengers or characters.has_crew(game):
        raise Refusal(
            "This channel has worlds, crew or cargo of its own. Keep them with `/campaign start`, "
            "or try the sample in another channel or a thread."
        )
    worlds = [_world(*row) for row in _WORLDS]
    game = merging.merge(started, quiet, worlds, [], columns=set())
    home = next(new for _, new in quiet.changed_worlds.values() if new)
    game = placing.place(game, quiet, home)
    game = crew.add(game, quiet, crew.Details("Ilse", scene.actor, admin=2, endurance=8))
    game = crew.add(game, quiet, crew.Details("Dov", bribery=2))
    game = crew.add(game, quiet, crew.Details("Mara", endurance=9))
    game = passengers.add(game, quiet, Passengers("Tourists", "middle", 3))
    game = cargo.add(game, quiet, list(_LOTS))

    scene.changed_worlds, scene.postings, scene.mark = quiet.changed_worlds, quiet.postings, quiet.mark
    scene.headline(f"The Free Trader Marigold arrives at {home.label}", "good")
    ship = game.require_ship()
    scene.say(f"{designs.figures(ship)}, with {formatting.credits(game.cash or 0)} in the purse", "Marigold")
    scene.say(visits.summary(game, home), home.label)
    scene.say("Ilse (Admin 2, yours to play), Dov (Bribery 2) and Mara", "Crew")
    scene.say(formatting.listing(lot.name for lot in game.cargo), "Cargo")
    scene.warn("The hunting rifles are plainly illegal here.")
    scene.steps.append(life_support.gauge("Stores", ship))
    scene.hint(
        "Press a button, or see `/odds` and `/world map`. `/crew edit` gives Dov and Mara to players, "
        "and `/campaign delete` clears the sample away."
    )
    scene.suggest("encounter", "customs")
    return game
