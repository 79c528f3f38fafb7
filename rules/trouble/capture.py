"""Keep a crew that a hostile ship has caught from hiding anything, until the referee has settled it.

No rule has to know of this. Each is tried first with dice that nobody sees, and judged by what it would change.
"""

from dataclasses import replace

from rules.core.dice import RandomDice, ScriptedDice
from rules.core.rehearsals import Rule
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign

LOADED_FACES = 20  # fair dice follow, since some rules throw again until they get another result


def _held_fast(game: Campaign) -> tuple[object, ...]:
    """Return all that only a referee can change while the ship is caught."""
    money = game.cash, game.accounts, game.transfers, game.passages, [each.wallet for each in game.crew if each.wallet]
    people = game.passengers, [member.id for member in game.crew if member.ashore]
    return game.is_caught, game.day, money, game.cargo, game.inspection, people


def guarded(rule: Rule) -> Rule:
    """Return a rule that does the same, but needs a referee if it would move anything while the ship is caught."""

    def with_guard(game: Campaign, scene: Scene) -> Campaign:
        if not game.is_caught:
            return rule(game, scene)
        for face in (1, 6):  # the worst luck and the best, so that the refusal comes before any real throw
            loaded = ScriptedDice([face] * LOADED_FACES, then=RandomDice())
            _check(game, rule(game, replace(scene.rehearsal(), dice=loaded)), scene)
        return _check(game, rule(game, scene), scene)

    return with_guard


def _check(before: Campaign, after: Campaign, scene: Scene) -> Campaign:
    if _held_fast(after) != _held_fast(before):
        scene.needs_referee("move the clock, the money, the cargo or the people while the ship is caught")
    return after
