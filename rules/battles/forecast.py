"""Estimate how often a fight between ships is won, by playing it out many times with dice of its own."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, cycle, product

from rules.battles import gunnery
from rules.battles.gunnery import Ending, Shot, Side
from rules.dice import chance
from rules.dice.sources import SeededDice
from rules.engine.editions import Edition
from rules.state.vessel import Design

TRIALS = 750  # for a standard error of under 2 points
ROUNDS = 120_000  # in all the trials together, so that two ships that can barely hurt each other take no longer
DRAWN = 997  # results of a volley that are drawn once and used in turn; a prime, so that fights start at different ones


@dataclass(frozen=True)
class Forecast:
    """Hold how often the foe strikes, and how often it gets away. In the rest the crew are caught."""

    strikes: float
    flees: float

    def in_words(self) -> str:
        flees = f"; it gets away in {self.flees:.0%}" if self.flees >= 0.005 else ""
        return f"about {self.strikes:.0%} to win{flees}"


@lru_cache(maxsize=256)
def _damage(shot: Shot, target: Design) -> tuple[int, ...]:
    """Return what one shot can do, with each result repeated in proportion to its chance."""
    aims = chance.outcomes(lambda dice: gunnery.throw_to_hit(dice, shot, "").total - gunnery.HITS_ON)
    hurts = chance.outcomes(lambda dice: gunnery.throw_damage(dice, shot, 0, target).total)
    shares: dict[int, float] = defaultdict(float)
    for (effect, share), (points, points_share) in product(aims.items(), hurts.items()):
        shares[max(points + effect, 0) if effect >= 0 else 0] += float(share) * float(points_share)
    bounds = list(accumulate(shares.values()))
    results = list(shares)
    return tuple(results[bisect(bounds, (place + 0.5) / DRAWN)] for place in range(DRAWN))


class _Trials:
    """Play fights out. Between one hit and the next nothing changes but the hulls, so those rounds are quick."""

    def __init__(self, crew: Side, foe: Side, edition: Edition) -> None:
        self.edition, self.dice, self.rounds_left = edition, SeededDice(0), ROUNDS
        self.volleys: dict[tuple[tuple[Shot, ...], bool], Iterator[int]] = {}
        self.start = crew, foe, self.volley(crew, foe), self.volley(foe, crew)

    def volley(self, side: Side, target: Side) -> Iterator[int]:
        """Return the damage that a ship does in each of its coming rounds."""
        key = gunnery.shots(side, self.edition), side.skill is None
        if key not in self.volleys:
            turrets = [_shuffled(shot._replace(gunner=""), target.design, place) for place, shot in enumerate(key[0])]
            self.volleys[key] = cycle(list(map(sum, zip(*turrets, strict=True))) or [0])
        return self.volleys[key]

    def fight(self) -> Ending:
        """Fire until the fight ends. Return "" if the rounds run out first."""
        ending: Ending = ""
        crew, foe, own_volleys, foes_volleys = self.start
        while not ending:
            own_room, foes_room = gunnery.until_a_hit(crew), gunnery.until_a_hit(foe)
            taken = done = 0
            for rounds, own, foes in zip(range(self.rounds_left), own_volleys, foes_volleys, strict=False):
                done += own
                taken += foes
                if done >= foes_room or taken >= own_room:
                    self.rounds_left -= rounds + 1
                    break
            else:
                self.rounds_left = 0
                return ""
            crew, own_hits = gunnery.struck_by(self.dice, crew, taken, [])
            foe, hits = gunnery.struck_by(self.dice, foe, done, [])
            ending = gunnery.ending(self.dice, crew, foe, bool(hits), [])
            if not ending and ("hull" in own_hits or "plant" in own_hits):  # which can silence a turret
                own_volleys = self.volley(crew, foe)
        return ending


@lru_cache(maxsize=256)
def _shuffled(shot: Shot, target: Design, place: int) -> list[int]:
    return SeededDice(f"{shot} {target} {place}").shuffled(_damage(shot, target))


@lru_cache(maxsize=64)
def of(crew: Side, foe: Side, edition: Edition, nerve_first: bool = False) -> Forecast:
    """Forecast a fight in which the crew fire every round. With `nerve_first`, the foe may not fight at all."""
    trials, endings = _Trials(crew, foe, edition), Counter[Ending]()
    while trials.rounds_left and endings.total() < TRIALS:
        ending = gunnery.throw_nerve(trials.dice, crew, foe, []) if nerve_first else ""
        endings[ending or trials.fight()] += 1
    return Forecast(endings["strikes"] / endings.total(), endings["flees"] / endings.total())
