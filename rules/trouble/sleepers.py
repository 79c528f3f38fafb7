"""Declare the taps that put a character into cold sleep, and wake one."""

from rules.basics.refusal import Refusal
from rules.engine.actions import Action, Control, Tap, plain
from rules.engine.controls import Item, Viewer
from rules.engine.rights import PLAY
from rules.engine.scene import Scene
from rules.engine.terms import Terms
from rules.people import characters
from rules.ship import cold_sleep, crew, crew_edits
from rules.state.campaign import Campaign


def _freeze_button(game: Campaign, viewer: Viewer) -> list[Control]:
    has_a_player = any(member.player for member in game.aboard) or not any(member.player for member in game.crew)
    return [Control(shown=game.visit.in_deep_space and has_a_player and cold_sleep.has_a_free_berth(game))]


def _freeze(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Campaign:
    """Put your own character into a low berth."""
    for member in game.aboard:
        if member.played_by(scene.actor):
            return crew_edits.plan(game, scene, member.name, crew.Details(), "frozen").carry_out(game, scene)
    raise Refusal(
        "You play nobody who is awake and aboard. The referee freezes anyone with `/crew edit where:frozen`.",
        code="nobody_aboard",
    )


def _sleepers_select(game: Campaign, viewer: Viewer) -> list[Control]:
    frozen = [member for member in game.crew if member.frozen]
    return [Control.select([Item(str(member.id), member.name) for member in frozen])]


def _wake(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Terms:
    """Wake a character from cold sleep, which they may not survive."""
    sleeper = characters.with_id(game, int(tap.require_pick().value))
    return crew_edits.plan(game, scene, sleeper.name, crew.Details(), "aboard")


FREEZE = Action("freeze", "Freeze my character", PLAY, plain(_freeze), _freeze_button)
WAKE = Action("wake", "Wake from cold sleep…", PLAY, _wake, _sleepers_select)
