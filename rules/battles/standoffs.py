"""Let the crew answer a hostile ship: they run, comply or fight."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import ClassVar, Literal, Self

from rules.basics import formatting
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.battles import forecast, gunnery
from rules.battles.gunnery import Side
from rules.dice import chance
from rules.dice.sources import Dice
from rules.dice.throws import Throw, throw
from rules.engine import editions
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
from rules.state.vessel import Foe, Standoff
from rules.trade import jobs

GETS_AWAY_ON = 8
FOR_EACH_G, WHILE_SLOWING = 2, -2  # modifiers to the throw to get away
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
        stuck = ["The ship cannot run without its manoeuvre drive."] if cannot_move(game) else []
        return Prompt(f"The {self.standoff.foe.name} closes in", decider(game), notes=stuck, shared=stakes(game))


class Overtaken(Cornered):
    """Ask the crew of a ship that could not get away."""

    caught = True

    def prompt(self, game: Campaign) -> Prompt:
        return Prompt(f"The {self.standoff.foe.name} has caught the ship", decider(game), shared=stakes(game))


def decider(game: Campaign) -> Person | None:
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


def cannot_move(game: Campaign) -> bool:
    return "manoeuvre" in damage.failed(game)


def throw_to_run(dice: Dice, game: Campaign, foe: Foe) -> Throw:
    """Throw to get away. If either ship's G is unknown, the two are a match."""
    own_g = game.ship.design.g if game.ship else None
    foes_g = 0 if foe.ship and "manoeuvre" in foe.ship.damage else foe.g
    lead = 0 if own_g is None or foes_g is None else own_g - foes_g
    modifiers = (
        skill_checks.crews_best(game, ("Pilot (Spacecraft)",)),
        ("the faster ship" if lead > 0 else "the slower ship", FOR_EACH_G * lead),
        ("slowing down", WHILE_SLOWING if foe.while_slowing else 0),
    )
    return throw(dice, "Running", *modifiers).at_least(GETS_AWAY_ON, "gets away", "caught")


def chance_to_run(game: Campaign, foe: Foe) -> Fraction:
    return chance.chance(lambda dice: throw_to_run(dice, game, foe).passed)


def require_a_drive(game: Campaign, deed: str) -> None:
    if cannot_move(game):
        raise Refusal(
            f"The ship cannot {deed} without its manoeuvre drive. `/status` has the rest.", code="part_needed"
        )


def sides(game: Campaign, foe: Foe) -> tuple[Side, Side] | None:
    """Return the crew's side and the foe's, or None if Purser cannot play a fight between them."""
    theirs = gunnery.foes_side(foe)
    return (gunnery.crews_side(game), theirs) if theirs and game.ship and game.ship.hull else None


def require_sides(game: Campaign, foe: Foe) -> tuple[Side, Side]:
    if both := sides(game, foe):
        return both
    raise Refusal("That fight is for the table to play, and the referee to settle.", code="choice_closed")


def footing(game: Campaign, foe: Foe) -> object:
    """Return all that the odds of a fight rest on, for the stamp of a button that quotes them."""
    both = sides(game, foe)
    return both and [
        (
            side.hull,
            sorted(side.failed),
            side.design.armour,
            side.design.turrets,
            gunnery.shots(side, editions.of(game)),
        )
        for side in both
    ]


def _run_button(game: Campaign, threat: Threatened) -> list[Control]:
    return [Control(shown=not cannot_move(game))]


def get_away(game: Campaign, scene: Scene, foe: Foe) -> Campaign:
    scene.headline(f"The {game.name or 'ship'} outruns the {foe.name}", "good")
    scene.facts.news.append(scene.title)
    return game.with_standoff(None)


@dataclass(frozen=True)
class Running(Terms):
    """State the chance of outrunning a hostile ship."""

    chance: Fraction
    foe: Foe = field(compare=False)

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        foe, ship = self.foe, game.name or "ship"
        scene.cite("running")
        if scene.show(throw_to_run(scene.dice, game, foe)).passed:
            return get_away(game, scene, foe)
        part, hit = gunnery.throw_a_hit(scene.dice)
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
    require_a_drive(game, "run")
    return Running(chance_to_run(game, tap.about.standoff.foe), tap.about.standoff.foe)


def _answered(game: Campaign, scene: Scene, standoff: Standoff, answer: Literal["comply", "fight"]) -> Campaign:
    if answer == "comply" or not sides(game, standoff.foe):
        scene.explain("The ship is held until the referee settles this.")
    return game.with_standoff(replace(standoff, pause=scene.position, caught=True, answer=answer))


def comply(game: Campaign, scene: Scene, standoff: Standoff) -> Campaign:
    scene.headline(f"The {standoff.foe.name} boards the {game.name or 'ship'}", "bad")
    return _answered(game, scene, standoff, "comply")


def _comply(game: Campaign, scene: Scene, tap: Tap[Cornered]) -> Campaign:
    """Let a hostile ship board."""
    return comply(game, scene, tap.about.standoff)


@dataclass(frozen=True)
class Fighting(Terms):
    """State how the two ships stand as the crew choose to fight."""

    footing: object
    standoff: Standoff = field(compare=False)

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        scene.headline(f"The {game.name or 'ship'} fights the {self.standoff.foe.name}", "bad")
        return _answered(game, scene, self.standoff, "fight")

    def prospect(self, game: Campaign) -> str:
        if both := sides(game, self.standoff.foe):
            unarmed = "" if game.require_ship().design.turrets else ". The ship has no guns until `/ship arm`"
            return f"{forecast.of(*both, editions.of(game)).in_words()}, at a tap a round{unarmed}"
        return "the table plays the fight, and the referee says how it ends"

    def deed(self, game: Campaign) -> str:
        return f"to fight the {self.standoff.foe.name}"


def _fight(game: Campaign, scene: Scene, tap: Tap[Cornered]) -> Terms:
    """Fight a hostile ship, round by round or by the table's own rules."""
    return Fighting(footing(game, tap.about.standoff.foe), tap.about.standoff)


ANSWERING = TRUSTED.even_in(HOSTILE_SHIP, BOARDING, INSPECTION)
_COMPLYING = Control(prospect="they board, and the referee says what they take")
RUN = Action("run", "Run", ANSWERING, _run, _run_button, Threatened)
COMPLY = Action("comply", "Comply", ANSWERING, plain(_comply), always(_COMPLYING), Cornered)
FIGHT = Action("fight", "Fight", ANSWERING, _fight, always(Control(style="grave")), Cornered)
