"""Let the referee call for a check, which each player then throws with a button."""

import json
from collections.abc import Sequence
from dataclasses import astuple
from typing import Self

from rules.basics import limits
from rules.basics.records import replace
from rules.engine.actions import Action, Control, Tap, always
from rules.engine.decisions import Prompt, Question
from rules.engine.rights import TALK
from rules.engine.scene import Scene
from rules.engine.terms import Terms
from rules.people import characters, skill_checks
from rules.people.skill_checks import Check
from rules.state.campaign import Campaign


class CalledCheck(Question):
    """Represent a check that one character has been asked to make. Its text is their id and the check, as JSON."""

    kind = "called-check"
    waits = False  # the ship's business goes on while a player is away

    @classmethod
    def open_in(cls, game: Campaign) -> Sequence[Self]:
        return [each for each in super().open_in(game) if any(member.id == each.whose for member in game.crew)]

    @property
    def whose(self) -> int:
        """Return the id of the character who is to throw."""
        return int(json.loads(self.question.about)[0])

    @property
    def check(self) -> Check:
        return Check(*json.loads(self.question.about)[1:])

    def prompt(self, game: Campaign) -> Prompt:
        member = game.character(self.whose)
        return Prompt("", member.player, about=member.name)


def call(game: Campaign, scene: Scene, check: Check, who: str | None) -> Campaign:
    """Ask the named character, or else everyone aboard or ashore, to make a check. Nothing is thrown yet."""
    members = [characters.find(game, who)] if who else skill_checks.everyone(game)
    characters.require_alive(members[0])
    scene.headline(f"The referee calls for a check of {check.name}")
    scene.explain(f"{check.difficulty.capitalize()}. Press Roll to throw yours.")
    for member in members:
        scene.say(skill_checks.chance_in_words(game, member, check), member.name)
        game = CalledCheck.ask(game, scene, json.dumps([member.id, *astuple(check)], ensure_ascii=False))
    scene.facts.affected += members
    lapsed = [each for each in game.questions if each.kind == CalledCheck.kind][: -limits.CALLED_CHECKS]
    return replace(game, questions=tuple(each for each in game.questions if each not in lapsed))


def _roll(game: Campaign, scene: Scene, tap: Tap[CalledCheck]) -> Terms:
    """Throw the check that the referee called for."""
    return skill_checks.plan(game, scene, game.character(tap.about.whose), tap.about.check)


ROLL = Action("roll", "Roll", TALK, _roll, always(Control(style="usual")), CalledCheck)
