"""Run an encounter with another ship, following the steps in `/help encounters`."""

from dataclasses import dataclass
from functools import partial
from typing import Literal

from rules.basics import formatting, parsing
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.dice import checks
from rules.dice.throws import Modifier
from rules.encounters import conduct, encounter_table, local_ships, raids
from rules.encounters.encounter_table import LOCAL, NOTHING, PIRATE
from rules.engine.reports import Patrol, Report
from rules.engine.scene import Scene
from rules.engine.steps import Heading, Line, aside
from rules.engine.terms import Plain, Repost, Terms
from rules.law import patrols
from rules.people import characters
from rules.ship import arms, designs
from rules.state.campaign import Campaign, Raid
from rules.state.vessel import Foe, Inspection, Ship, Standoff
from rules.state.world import Port, TableRow, World
from rules.worlds import ports

Leg = Literal["inbound", "outbound", "to-gas-giant", "from-gas-giant"]
# For each leg, where an ordinary ship is met and where a pirate lurks.
LEGS = {
    "inbound": ("between the jump point and the world", "waiting in orbit as you slow down"),
    "outbound": ("between the world and the jump point", "rising from orbit behind you"),
    "to-gas-giant": ("on the way to the gas giant", "waiting at the gas giant"),
    "from-gas-giant": ("on the way from the gas giant", "breaking cover at the gas giant"),
}
_SLOWING = ("inbound", "to-gas-giant")  # the legs on which the ship slows down, and so is easier to catch
REACTION_BY_PORT = {"A": 2, "B": 1}  # modifiers to the reaction throw
_UNLISTED = {PIRATE: "pirates", LOCAL: "a local ship"}
CORSAIR = designs.improvised("Corsair", tons=400, jump=1, g=3, streamlined=True)
WARNED_ON = 2  # a ship that approaches a raid is warned on this or less, on 1D


@dataclass(frozen=True)
class Circumstances:
    """Hold the options of `/encounter`."""

    leg: Leg = "inbound"
    ship: str | None = None  # the ship to meet, in place of a roll on the table
    who: str | None = None  # the character who answers a patrol
    secret: bool = False
    port: Port | None = None
    law: int | None = None


def is_rolled(game: Campaign, leg: str) -> bool:
    """Tell whether this leg has had its encounter. One with no known leg, such as a revealed one, counts as inbound."""
    visit = game.visit
    return leg in visit.legs or (leg == "inbound" and visit.encountered and not visit.legs)


def plan(game: Campaign, scene: Scene, given: Circumstances) -> Terms:
    """Plan an encounter on one leg, checking every option first. During a boarding, show that again instead."""
    if game.inspection and not given.secret:
        return _plan_during_a_boarding(game, scene, given)
    if not given.ship:
        ports.require_in_system(game)
    port = ports.known_port(game, scene, given.port)
    given = replace(given, law=ports.known_law(game, scene, given.law))
    if given.who:
        _, presenter = characters.volunteer(game, scene.blank(), given.who, aboard=True)
        given = replace(given, who=presenter.name)
    elif not given.secret and not characters.has_crew(game):
        characters.volunteer(game, scene.blank(), None, aboard=True)  # a patrol would need room for a stand-in
    if port is None and not (given.ship or raids.at(game, game.here)):
        raise ports.unknown_port(game)
    return Plain(partial(_encounter, given=given, port=port))


def _encounter(game: Campaign, scene: Scene, given: Circumstances, port: Port | None) -> Campaign:
    """Roll and narrate an encounter. A secret one changes nothing until it is revealed."""
    scene.audience = "referee" if given.secret else "table"
    raid = raids.at(game, game.here)
    if given.ship:
        _meet(game, scene, given, port, TableRow("X", 2, encounter_table.read_ship(given.ship)))
    elif raid:
        _meet_raiders(game, scene, given, port, raid)
    elif port:
        _meet(game, scene, given, port, _roll_table(game, scene, port))
    if given.secret:
        scene.hint("Reveal it when it is time. It is under More on the home card, with your other secrets.")
        return game
    leaving = given.leg in ("outbound", "to-gas-giant")
    legs = tuple(dict.fromkeys((*game.visit.legs, given.leg)))
    return _apply_encounter(game.with_visit(replace(game.visit, leaving=leaving, legs=legs)), scene)


def _plan_during_a_boarding(game: Campaign, scene: Scene, given: Circumstances) -> Terms:
    """Show the open boarding again, or change its law level if a new one was typed. Refuse during customs."""
    inspection = game.inspection
    if not inspection or inspection.stage == "officer_offer":
        raise Refusal(
            "A customs inspection is open. Finish it first; `/status` has its buttons.", code="inspection_open"
        )
    law = scene.known_or_typed("the law level", patrols.law_of(game, inspection), given.law)
    if law == patrols.law_of(game, inspection):
        return Repost("The patrol is waiting", inspection.pause)
    return Plain(partial(_check_at_another_law, inspection=replace(inspection, law=law)))


def _check_at_another_law(game: Campaign, scene: Scene, inspection: Inspection) -> Campaign:
    scene.headline(f"The patrol checks at law {inspection.law}")
    return game.with_inspection(inspection)


def _roll_table(game: Campaign, scene: Scene, port: Port) -> TableRow | None:
    """Throw on the encounter table. Return None if the sparse space house rule finds no traffic."""
    world = game.world or World()
    if game.house.sparse_space == "on" and world.population is not None:
        scene.cite("sparse_space")
        if not scene.show(scene.throw("Traffic").at_most(world.population, "some", "none")).passed:
            return None
    thrown = scene.throw(f"Encounter, port {port}", *_base_modifiers(world))
    row = encounter_table.cell(port, thrown.total, world.table, game.table)
    code, _, _ = encounter_table.parts(row.ship)
    met = designs.STANDARD[code].name if code in designs.STANDARD else _UNLISTED.get(code, "another ship")
    scene.show(thrown.meaning("nothing" if row.ship == NOTHING else met))
    return row


def _meet(
    game: Campaign, scene: Scene, given: Circumstances, port: Port | None, row: TableRow | None, where: str = ""
) -> None:
    """Describe the row's ship, throw its reaction and narrate what it does. Note a boarding in `scene.facts`."""
    on_the_leg, lurking = LEGS[given.leg]
    if not row or row.ship == NOTHING:
        scene.headline(f"The {game.name or 'ship'} meets nobody{game.at_this_world()}")
        scene.say(f"The screens stay empty {on_the_leg}.")
        return
    code, pirate, small_craft = encounter_table.parts(row.ship)
    boards = code == "T" and not pirate and not game.is_wanted
    if boards and given.ship and given.law is None:
        raise ports.unknown_law(game)
    world = game.world or World()
    design, figures, ship = _name_and_figures(scene, code)
    if small_craft:
        figures += f"; with a {_roll_small_craft(scene, world)}"
    by_port = (f"port {port}", REACTION_BY_PORT.get(port or "", 0))
    thrown, mood = checks.reaction(scene.dice, "Reaction", *_base_modifiers(world), by_port)
    temper = conduct.temper_of_pirates(mood) if pirate else checks.MOODS[mood]
    scene.show(thrown.meaning(temper))

    name = f"Pirate {design}" if pirate else design
    scene.steps += [Heading(f"{row.name}, {name}" if row.name else name), Line(figures)]
    scene.say(where or (lurking if pirate else on_the_leg), "Where")
    if row.notes:
        scene.say(row.notes, "Notes")
    if boards:
        deed, scene.facts.patrol = conduct.of_patrol(scene), Patrol(mood, given.law, given.who)
    elif pirate:
        deed = conduct.of_pirate(scene, mood)
    elif code == "T":
        deed, temper = conduct.of_patrol_that_knows_you(game, scene), "watchful"
    else:
        deed = conduct.of_ordinary_ship(scene, code, mood, port)
    is_hostile = bool(deed) and not boards
    if is_hostile or (game.ship and game.ship.design.armed and not (port and port in ports.MAIN_PORTS)):
        foe = Foe(row.name or name, figures, None, code == "T" and not pirate, given.leg in _SLOWING, is_hostile)
        scene.facts.foe = _armed(foe, ship, CORSAIR.name if pirate and code not in designs.STANDARD else code)
    met = f"the {row.name}" if row.name else formatting.with_article(f"{temper} {name}")
    scene.title = f"The {game.name or 'ship'} meets {met}{game.at_this_world()}{f', which {deed}' if deed else ''}"


def _base_modifiers(world: World) -> tuple[Modifier, Modifier]:
    return ("naval base", 2 if world.naval else 0), ("scout base", 1 if world.scout else 0)


def _roll_small_craft(scene: Scene, world: World) -> str:
    bases = ("naval base", 1 if world.naval else 0), ("scout base", -1 if world.scout else 0)
    thrown = scene.throw("Small craft", *bases, count=1)
    craft = encounter_table.SMALL_CRAFT[thrown.total]
    scene.show(thrown.meaning(craft))
    return craft


def _name_and_figures(scene: Scene, code: str) -> tuple[str, str, Ship | None]:
    """Return a type of ship's name, its figures in words and the ship itself, rolling them up for a local design."""
    if standard := designs.CLASSIC.get(code):
        return (
            standard.design.name,
            designs.describe(standard.design),
            designs.with_figures_of(standard, Ship(standard.design)),
        )
    if code == LOCAL:
        rolled = local_ships.roll_up(scene)
        name = f"Local {rolled.name}"
        return (
            name,
            rolled.figures,
            Ship(designs.improvised(name, rolled.tons, rolled.jump, rolled.g, rolled.streamlined)),
        )
    if code == PIRATE:
        return CORSAIR.name, designs.describe(CORSAIR), Ship(CORSAIR)
    return "Ship", "of the referee's own design", None


def _armed(foe: Foe, ship: Ship | None, kind: str) -> Foe:
    """Give a foe its ship, with the whole row of arms for its kind, if its figures are known."""
    if not ship:
        return foe
    row = arms.row(kind)
    ship = ship.refitted(armour=row.armour, turrets=row.turrets)
    return replace(foe, g=ship.design.g, ship=ship, skill=row.skill, nerve=row.nerve)


def _meet_raiders(game: Campaign, scene: Scene, given: Circumstances, port: Port | None, raid: Raid) -> None:
    """Meet the pirates who are raiding this world. A ship that arrived after the raid began may be warned off."""
    scene.say(raids.describe(game, raid), "Pirate raid")
    scene.cite("raid")
    where = "over the port; you are in orbit or on the ground"
    if game.visit.opened > raid.opened and given.leg != "outbound":
        if scene.show(scene.throw("Approach", count=1).at_most(WARNED_ON, "warned", "caught on approach")).passed:
            scene.headline(f"The crew is warned of the pirate raid{game.at_this_world()}", "warning")
            scene.say("A scout at the gas giant broadcasts an alert. There is still time to turn away.")
            return
        where = "the raiders catch you on approach, too slow to run"
    _meet(game, scene, given, port, TableRow("X", 2, PIRATE), where)


def _apply_encounter(game: Campaign, scene: Scene) -> Campaign:
    """Mark the encounter as rolled, and open any boarding or standoff. Call it only once the players know."""
    earlier = game.visit.standoff
    standoff = earlier if earlier and earlier.caught else None  # one that nobody answered lapses
    foe, quarry = scene.facts.foe, None
    if foe and foe.is_hostile:
        standoff = Standoff(foe, scene.position, caught=standoff is not None)
    elif foe:
        quarry = Standoff(foe, scene.position)
    game = game.with_visit(replace(game.visit, encountered=True, standoff=standoff, quarry=quarry))
    boarders, scene.facts.patrol = scene.facts.patrol, None
    if not boarders:
        return game if scene.facts.hostile or game.inspection else patrols.move_on(game, scene)
    if characters.has_crew(game) and not game.hands:
        scene.say("No character is aboard to answer, so there is no check.")
        return game
    return patrols.hail(game, scene, boarders)


def reveal(game: Campaign, scene: Scene, position: int, secret: Report, is_encounter: bool) -> Campaign:
    """Show everyone the secret at this log position. An encounter then takes effect, unless the ship has moved on."""
    scene.facts.answers = position
    scene.headline(secret.title, secret.tone)
    scene.steps += secret.steps
    scene.facts.hostile = secret.hostile
    if not is_encounter:
        scene.kind = "note"
        return game
    if position < game.visit.opened:
        scene.hints.append(aside("The ship has moved on since, so this changes nothing."))
        return game
    scene.facts.foe = secret.foe
    if secret.patrol and game.inspection:
        raise Refusal(
            "An inspection is open. Finish it first, and then reveal this; `/status` has its buttons.",
            code="inspection_open",
        )
    if secret.patrol:
        still_here = parsing.named(game.hands, secret.patrol.who or "")
        scene.facts.patrol = (
            secret.patrol if still_here or not characters.has_crew(game) else replace(secret.patrol, who=None)
        )
    return _apply_encounter(game, scene)
