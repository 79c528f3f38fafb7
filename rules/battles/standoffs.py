"""Let the crew answer a hostile ship: they run, comply or fight."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import ClassVar, Literal, Self

from rules.basics import formatting
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.dice import chance
from rules.dice.sources import Dice
from rules.dice.throws import Throw, throw
from rules.engine.actions import Action, Control, Tap, always, plain
from rules.engine.decisions import Decision, Prompt
from rules.engine.rights import TRUSTED
from rules.engine.scene import Scene
from rules.engine.situations import BOARDING, HOSTILE_SHIP, INSPECTION
from rules.engine.steps import Line
from rules.engine.terms import Terms
from rules.money import purse
from rules.people import skill_checks
from rules.ship import cargo, damage
from rules.state.campaign import Campaign
from rules.state.people import Person
from rules.state.vessel import Foe, Part, Standoff
from rules.trade import jobs

GETS_AWAY_ON = 8
FOR_EACH_G, WHILE_SLOWING = 2, -2  # modifiers to the throw to get away
HITS: tuple[Part, ...] = ("hull", "hull", "hull", "manoeuvre", "jump", "plant")  # read with 1D
LOTS_NAMED = 5  # more than this are only counted


@dataclass(frozen=True)
class Cornered(Decision):
    """Ask the crew what they do about a hostile ship."""

    standoff: Standoff

    caught: ClassVar[bool]  # the value of `Standoff.caught` for which this decision is open
    risks_the_ship = True

    @classmethod
    def open_in(cls, game: Campaign) -> Sequence[Self]:
        standoff = game.visit.standoff
        return (
            [cls(standoff.pause, standoff)]
            if standoff and not standoff.answer and standoff.caught == cls.caught
            else []
        )


class Threatened(Cornered):
    """Ask the crew of a ship that can still run."""

    caught = False

    def prompt(self, game: Campaign) -> Prompt:
        stuck = ["The ship cannot run without its manoeuvre drive."] if _cannot_move(game) else []
        return Prompt(f"The {self.standoff.foe.name} closes in", _decider(game), notes=stuck, shared=stakes(game))


class Overtaken(Cornered):
    """Ask the crew of a ship that could not get away."""

    caught = True

    def prompt(self, game: Campaign) -> Prompt:
        return Prompt(f"The {self.standoff.foe.name} has caught the ship", _decider(game), shared=stakes(game))


def _decider(game: Campaign) -> Person | None:
    return next(iter(game.pursers), None)  # with no purser, it waits for the whole table


def lots_in_words(game: Campaign) -> str:
    """Name the lots in the hold, with their value and what their delivery would pay. Return "" if there are none."""
    if not (lots := cargo.in_hold(game)):
        return ""
    names = ", ".join(lot.name for lot in lots) if len(lots) <= LOTS_NAMED else formatting.count(len(lots), "lot")
    fees = sum(lot.pays for lot in lots) + sum(job.still_to_pay(game.day) for job in jobs.with_freight_in(game, lots))
    sums = {"worth {}": sum(lot.value or 0 for lot in lots), "with {} to come on delivery": fees}
    told = [words.format(formatting.credits(amount)) for words, amount in sums.items() if amount]
    return " ".join([f"cargo ({names})", *told])


def stakes(game: Campaign) -> list[Line]:
    """Return a line that lists the cash, cargo, tickets and people aboard, if there are any."""
    aboard = [
        f"{formatting.credits(purse.at_hand(game))} in the locker" if purse.at_hand(game) else "",
        lots_in_words(game),
    ]
    counts = {
        "passage ticket": sum(game.passages.values()),
        "passenger": game.passenger_count,
        "crew member": len(game.aboard) + len(game.in_cold_sleep),
    }
    aboard += [formatting.count(count, thing) for thing, count in counts.items() if count]
    return [Line(formatting.listing(filter(None, aboard)), "Aboard to lose")] if any(aboard) else []


def _cannot_move(game: Campaign) -> bool:
    return "manoeuvre" in damage.failed(game)


def _throw_to_run(dice: Dice, game: Campaign, foe: Foe) -> Throw:
    """Throw to get away. If either ship's G is unknown, the two are a match."""
    own_g = game.ship.design.g if game.ship else None
    lead = 0 if own_g is None or foe.g is None else own_g - foe.g
    modifiers = (
        skill_checks.crews_best(game, ("Pilot (Spacecraft)",)),
        ("the faster ship" if lead > 0 else "the slower ship", FOR_EACH_G * lead),
        ("slowing down", WHILE_SLOWING if foe.while_slowing else 0),
    )
    return throw(dice, "Running", *modifiers).at_least(GETS_AWAY_ON, "gets away", "caught")


def _run_button(game: Campaign, threat: Threatened) -> list[Control]:
    return [Control(shown=not _cannot_move(game))]


@dataclass(frozen=True)
class Running(Terms):
    """State the chance of outrunning a hostile ship."""

    chance: Fraction
    foe: Foe = field(compare=False)

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        foe, ship = self.foe, game.name or "ship"
        scene.cite("running")
        if scene.show(_throw_to_run(scene.dice, game, foe)).passed:
            scene.headline(f"The {ship} outruns the {foe.name}", "good")
            scene.facts.news.append(scene.title)
            return game.with_standoff(None)
        hit = scene.throw("Hit", count=1)
        part = HITS[hit.total - 1]
        scene.show(hit.meaning(damage.in_words([part])))
        scene.headline(f"The {ship} cannot get away, and is hit in the {damage.in_words([part])}", "bad")
        scene.facts.news.append(scene.title)
        game = damage.with_failures(game, [part])
        scene.steps += damage.warnings(game)
        return game.with_standoff(Standoff(foe, scene.position, caught=True))

    def prospect(self, game: Campaign) -> str:
        return f"{formatting.percent(self.chance)} to get away; otherwise the ship takes a hit, and is caught"

    def deed(self, game: Campaign) -> str:
        return f"to run from the {self.foe.name}"


def _run(game: Campaign, scene: Scene, tap: Tap[Threatened]) -> Terms:
    """Try to outrun a hostile ship, at the risk of a hit."""
    if _cannot_move(game):
        raise Refusal("The ship cannot run without its manoeuvre drive. `/status` has the rest.", code="part_needed")
    foe = tap.about.standoff.foe
    return Running(chance.chance(lambda dice: _throw_to_run(dice, game, foe).passed), foe)


def _answered(game: Campaign, scene: Scene, standoff: Standoff, answer: Literal["comply", "fight"]) -> Campaign:
    scene.explain("The ship is held until the referee settles this.")
    return game.with_standoff(replace(standoff, pause=scene.position, caught=True, answer=answer))


def _comply(game: Campaign, scene: Scene, tap: Tap[Cornered]) -> Campaign:
    """Let a hostile ship board."""
    scene.headline(f"The {tap.about.standoff.foe.name} boards the {game.name or 'ship'}", "bad")
    return _answered(game, scene, tap.about.standoff, "comply")


def _fight(game: Campaign, scene: Scene, tap: Tap[Cornered]) -> Campaign:
    """Fight a hostile ship, which the table plays out."""
    scene.headline(f"The {game.name or 'ship'} fights the {tap.about.standoff.foe.name}", "bad")
    return _answered(game, scene, tap.about.standoff, "fight")


_ANSWERING = TRUSTED.even_in(HOSTILE_SHIP, BOARDING, INSPECTION)
_COMPLYING = Control(prospect="they board, and the referee says what they take")
_FIGHTING = Control(prospect="the table plays the fight, and the referee says how it ends", style="grave")
RUN = Action("run", "Run", _ANSWERING, _run, _run_button, Threatened)
COMPLY = Action("comply", "Comply", _ANSWERING, plain(_comply), always(_COMPLYING), Cornered)
FIGHT = Action("fight", "Fight", _ANSWERING, plain(_fight), always(_FIGHTING), Cornered)
