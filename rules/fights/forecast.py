"""Estimate how a fight will go, by playing it out many times with dice of its own."""

from dataclasses import dataclass
from fractions import Fraction

from rules.basics.records import replace
from rules.dice.sources import SeededDice
from rules.engine.scene import Scene
from rules.fights import attacks, sides, turns
from rules.state.campaign import Campaign

FIGHTERS_PLAYED = 1_200  # in all the trials together, so that a large fight takes no longer than a small one
LONGEST = 20  # rounds, after which a trial counts as not won


@dataclass(frozen=True)
class Forecast:
    wins: Fraction
    a_death: Fraction  # among the crew


def of(game: Campaign, scene: Scene) -> Forecast:
    """Play the fight by whole rounds. The crew close the range while none of them reaches."""
    fight, dice = sides.require_fight(game), SeededDice(0)
    trials, living = FIGHTERS_PLAYED // len(fight.stances), sum(not member.dead for member in game.crew)
    ends = [_played_out(game, replace(scene.blank(), dice=dice)) for _ in range(trials)]
    deaths = sum(sum(not member.dead for member in end.crew) < living for end in ends)
    return Forecast(Fraction(sum(map(_is_won, ends)), trials), Fraction(deaths, trials))


def _is_won(game: Campaign) -> bool:
    fight = sides.require_fight(game)
    return fight.foes_gave_up or not sides.standing_foes(fight)


def _played_out(game: Campaign, scene: Scene) -> Campaign:
    for _ in range(LONGEST):
        if _is_won(game) or not sides.standing_crew(game):
            break
        for member in sides.yet_to_act(game):
            if not any(attacks.arms_of(game, each, is_crew=True) for each in sides.standing_crew(game)):
                game = turns.spend(turns.moved(game, -1), member.id)
        game = turns.play_a_round(game, scene)
    return game
