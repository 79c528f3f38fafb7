"""Let the referee call for a check, which each player then throws with a button."""

import json
from collections.abc import Sequence
from dataclasses import astuple, dataclass, field
from typing import Self

from rules.basics import formatting, limits
from rules.basics.records import replace
from rules.engine.actions import Action, Control, Tap, always
from rules.engine.decisions import Prompt, Question
from rules.engine.rights import TALK
from rules.engine.scene import Audience, Scene
from rules.engine.steps import Line, aside
from rules.engine.terms import Terms
from rules.people import characters, skill_checks
from rules.people.skill_checks import Attempt, Check
from rules.state.campaign import Campaign
from rules.state.people import Character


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
        member, check = game.character(self.whose), self.check
        reminder = f"{member.name}'s check of {check.name}, {skill_checks.chance_in_words(game, member, check)}"
        topic = check.name if member.player else f"for {formatting.shorten(member.name, 20)}"
        return Prompt("", member.player or game.first_referee, about=member.name, reminder=reminder, topic=topic)


def call(game: Campaign, scene: Scene, check: Check, who: str | None) -> Campaign:
    """Ask the named character, or else everyone aboard or ashore, to make a check. Nothing is thrown yet."""
    members = [characters.find(game, who)] if who else skill_checks.everyone(game)
    characters.require_conscious(members[0])
    scene.headline(f"The referee calls for a check of {check.name}")
    scene.explain(f"{check.difficulty.capitalize()}. Press Roll to throw yours.")
    for member in members:
        scene.say(skill_checks.chance_in_words(game, member, check), member.name)
        game = CalledCheck.ask(game, scene, json.dumps([member.id, *astuple(check)], ensure_ascii=False))
    scene.facts.affected += members
    scene.facts.is_minor = True
    lapsed = [each for each in game.questions if each.kind == CalledCheck.kind][: -limits.CALLED_CHECKS]
    return replace(game, questions=tuple(each for each in game.questions if each not in lapsed))


@dataclass(frozen=True)
class Answering(Terms):
    """State a check that answers a call for it."""

    attempt: Attempt
    called: CalledCheck = field(compare=False)

    def require(self, game: Campaign, scene: Scene) -> None:
        self.attempt.require(game, scene)

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        game = self.attempt.carry_out(self.called.close(game), scene)
        others = [each for each in CalledCheck.open_in(game) if each.opened == self.called.opened]
        names = formatting.listing(game.character(each.whose).name for each in others)
        scene.hints.append(aside(f"Still to throw: {names}." if others else "Everyone has thrown."))
        return game

    def details(self, game: Campaign) -> Sequence[Line]:
        return self.attempt.details(game)


def _call_for(game: Campaign, member: Character, typed: Check) -> CalledCheck | None:
    """Return the newest call that a check answers: one for the same skill, unless another difficulty was typed."""
    for called in reversed(CalledCheck.open_in(game)):
        if (called.whose, called.check.name) == (member.id, typed.name):
            usual = skill_checks.read(game, typed.name)
            is_as_hard = typed.target in (usual.target, called.check.target)
            if is_as_hard and typed.characteristic in (usual.characteristic, called.check.characteristic):
                return called
    return None


def as_called_for(game: Campaign, member: Character, typed: Check) -> Check:
    """Return the check with the terms of any call that it answers, and with its own modifiers added."""
    if not (called := _call_for(game, member, typed)):
        return typed
    asked = called.check
    dm = asked.dm if typed.dm == asked.dm else asked.dm + typed.dm
    edges = {asked.edge, typed.edge} - {""}
    return replace(asked, dm=dm, edge=edges.pop() if len(edges) == 1 else "")


def plan(game: Campaign, scene: Scene, member: Character, check: Check, audience: Audience = "table") -> Terms:
    """Plan a check that was typed or picked from a sheet. One for the whole table to see answers any call for it."""
    if audience == "table" and (called := _call_for(game, member, check)):
        return Answering(skill_checks.plan(game, scene, member, as_called_for(game, member, check)), called)
    return skill_checks.plan(game, scene, member, check, audience)


def _roll(game: Campaign, scene: Scene, tap: Tap[CalledCheck]) -> Terms:
    """Throw the check that the referee called for."""
    return Answering(skill_checks.plan(game, scene, game.character(tap.about.whose), tap.about.check), tap.about)


ROLL = Action("roll", "Roll", TALK, _roll, always(Control(style="usual")), CalledCheck)
