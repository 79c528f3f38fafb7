"""Fight another ship on one card, a tap a round."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from rules.basics import formatting
from rules.basics.records import replace
from rules.battles import forecast, gunnery, prizes, standoffs
from rules.battles.gunnery import Ending, Shot, Side
from rules.battles.settlements import Boarded
from rules.dice.throws import Throw
from rules.engine import editions
from rules.engine.actions import Action, Control, Tap, plain
from rules.engine.controls import Style
from rules.engine.decisions import Prompt
from rules.engine.rights import PLAY
from rules.engine.scene import Scene
from rules.engine.situations import BOARDING, HOSTILE_SHIP, INSPECTION
from rules.engine.steps import Line
from rules.engine.terms import Terms
from rules.money import purse
from rules.people import wounds
from rules.ship import arms, cargo, damage
from rules.state.campaign import Campaign
from rules.state.people import Character
from rules.state.vessel import Ship, Standoff

Order = Literal["fire", "on", "evade", "run"]
MOST_ROUNDS = 10  # that one tap of `on` plays
EVADING = -2  # on the crew's own shots
GUNNERS_NAMED = 3


class Battle(Boarded):
    """Ask the crew for their next round. The referee can settle it at any time, as any other fight."""

    is_live = True

    def is_news_at(self, position: int) -> bool:
        return position == self.opened

    def prompt(self, game: Campaign) -> Prompt:
        foe, (own, theirs) = self.standoff.foe, standoffs.require_sides(game, self.standoff.foe)
        shots = gunnery.shots(own, editions.of(game))
        manned = [f"{formatting.shorten(shot.gunner, 12)} {arms.in_words([shot.turret])}" for shot in shots]
        more = f" and {len(manned) - GUNNERS_NAMED} more" if manned[GUNNERS_NAMED:] else ""
        lines = [
            Line(arms.condition(game.require_ship()), formatting.shorten(game.name or "", 20)),
            Line(", ".join(manned[:GUNNERS_NAMED]) + more or "none can fire", "Guns"),
            *([Line(arms.describe(foe.ship), formatting.shorten(foe.name, 26))] if foe.ship else []),
            Line(_at_stake(game), "To lose"),
        ]
        odds = forecast.of(own, theirs, editions.of(game)).strikes
        return Prompt(f"Round {self.standoff.rounds + 1}: about {odds:.0%} to win", shared=lines)


def _at_stake(game: Campaign) -> str:
    cash, lots = purse.at_hand(game), len(cargo.in_hold(game))
    held = [formatting.credits(cash) if cash else "", formatting.count(lots, "lot") if lots else "", "the ship"]
    return formatting.listing(filter(None, held))


def _dodge(game: Campaign) -> int:
    """Return what evading takes off the foe's shots."""
    return -max([1, *(member.level_in("Pilot") or 0 for member in game.hands)])


def _volley(scene: Scene, shots: Sequence[Shot], target: Side, name: str, evading: int) -> int:
    """Fire a ship's turrets in order, and return the damage that they do."""
    done = 0
    for shot in shots:
        label = f"{shot.gunner or name}, {arms.in_words([shot.turret])}"
        points, throws = gunnery.fire(scene.dice, shot, target.design, label, evading)
        done += points
        for thrown in throws:
            scene.show_behind_why(thrown)
    return done


def _as_it_stands(ship: Ship, side: Side) -> Ship:
    return replace(
        damage.broken(ship, [part for part in damage.NAMES if part in side.failed]),
        hull_lost=(ship.design.hull_points or 0) - side.hull,
    )


def _play(game: Campaign, scene: Scene, standoff: Standoff, order: Order) -> Campaign:
    """Play one round or, for `on`, rounds until either ship takes a hit."""
    foe, edition, (own, theirs) = standoff.foe, editions.of(game), standoffs.require_sides(game, standoff.foe)
    own_shots, foes_shots = () if order == "run" else gunnery.shots(own, edition), gunnery.shots(theirs, edition)
    own_dm, foes_dm = (EVADING, _dodge(game)) if order == "evade" else (0, 0)
    done = taken = rounds = 0
    while (
        rounds < (MOST_ROUNDS if order == "on" else 1)
        and done < gunnery.until_a_hit(theirs)
        and taken < gunnery.until_a_hit(own)
    ):
        rounds += 1
        done += _volley(scene, own_shots, theirs, game.name or "", own_dm)
        taken += _volley(scene, foes_shots, own, foe.name, foes_dm)
    throws: list[Throw] = []
    own, own_hits = gunnery.struck_by(scene.dice, own, taken, throws)
    theirs, foes_hits = gunnery.struck_by(scene.dice, theirs, done, throws)
    ending = gunnery.ending(scene.dice, own, theirs, bool(foes_hits), throws)
    for thrown in throws:
        scene.show_behind_why(thrown)

    deed = "cannot get away" if order == "run" else f"{'evades, ' if order == 'evade' else ''}does {done} damage"
    lasting = f" in {rounds} rounds" if rounds > 1 else ""
    scene.headline(f"The {game.name} {deed}, and takes {taken}{lasting}", "bad" if own_hits else "plain")
    if ending:
        scene.explain(f"{scene.title}.")
    for name, side, hits in (("ship", own, own_hits), ("foe", theirs, foes_hits)):
        if hits:
            scene.explain(
                f"The {name} is {f'hit in the {damage.in_words(dict.fromkeys(hits))}' if side.hull else 'a wreck'}."
            )
    game = _with_wounds(game, scene, own.hands).with_ship(_as_it_stands(game.require_ship(), own))
    foe = replace(foe, ship=foe.ship and _as_it_stands(foe.ship, theirs))
    scene.facts.is_minor = not ending
    return conclude(game, scene, replace(standoff, foe=foe, rounds=standoff.rounds + rounds), ending, bool(foes_hits))


def _with_wounds(game: Campaign, scene: Scene, hands: Sequence[Character]) -> Campaign:
    for member in [each for each in hands if each is not game.character(each.id)]:
        scene.warn(f"{member.name} is {wounds.IN_WORDS[member.condition]}.")
        game = game.with_character(member)
    return game


def conclude(game: Campaign, scene: Scene, standoff: Standoff, ending: Ending, threw_nerve: bool) -> Campaign:
    """Tell how a round or an attack has ended, and keep or end the meeting."""
    name = standoff.foe.name
    if ending == "strikes":
        return prizes.strike(game, scene, standoff)
    if not ending:
        scene.explain("It fights on." if threw_nerve else "")
        return game.with_standoff(standoff)
    if ending == "flees":
        scene.headline(f"The {name} loses its nerve, and gets away")
    else:
        scene.headline(f"The {game.name} is beaten, and the {name} boards it", "bad")
    scene.facts.news.append(scene.title)
    return game.with_standoff(None if ending == "flees" else replace(standoff, pause=scene.position))


@dataclass(frozen=True)
class Round(Terms):
    """State the crew's order for a round, how the two ships stand, and the chance that running gets away."""

    order: Order
    footing: object
    chance: Fraction | None
    dodge: int
    standoff: Standoff = field(compare=False)

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        scene.cite("ship-fights")
        if self.order == "run" and scene.show(standoffs.throw_to_run(scene.dice, game, self.standoff.foe)).passed:
            return standoffs.get_away(game, scene, self.standoff.foe)
        return _play(game, scene, self.standoff, self.order)

    def prospect(self, game: Campaign) -> str:
        if self.chance is not None:
            return f"{formatting.percent(self.chance)} to get away"
        return f"{EVADING} to hit, and {self.dodge} for them" if self.order == "evade" else ""


def _order(order: Order, label: str, description: str, style: Style = "plain") -> Action[Battle]:
    needs_a_drive = order in ("evade", "run")

    def plan(game: Campaign, scene: Scene, tap: Tap[Battle]) -> Terms:
        standoff = tap.about.standoff
        if needs_a_drive:
            standoffs.require_a_drive(game, order)
        chance = standoffs.chance_to_run(game, standoff.foe) if order == "run" else None
        return Round(order, standoffs.footing(game, standoff.foe), chance, _dodge(game), standoff)

    def controls(game: Campaign, battle: Battle) -> list[Control]:
        return [Control(style=style, shown=not (needs_a_drive and standoffs.cannot_move(game)))]

    plan.__doc__ = description
    return Action(order, label, _ANY_PLAYER, plan, controls, Battle)


def _surrender(game: Campaign, scene: Scene, tap: Tap[Battle]) -> Campaign:
    """Give up a fight, and let the foe board."""
    return standoffs.comply(game, scene, tap.about.standoff)


_ANY_PLAYER = PLAY.even_in(HOSTILE_SHIP, BOARDING, INSPECTION)
ACTIONS = (
    _order("fire", "Fire", "Have both ships fire for one round.", "usual"),
    _order("on", "Fire until a hit", f"Fire until either ship takes a hit, or for {MOST_ROUNDS} rounds."),
    _order("evade", "Evade", "Fire while evading, which makes both ships' shots harder."),
    _order("run", "Run", "Try to get away from a fight. On a failure only the foe fires."),
    Action("comply", "Surrender", _ANY_PLAYER, plain(_surrender), decision=Battle),
)
