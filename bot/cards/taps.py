"""Turn the rules' actions into buttons and selects, each stamped with the terms that its card shows."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

from bot.cards.card import DECISION, ITEMS, Card, form_card
from bot.cards.controls import Button, Form, stamped
from rules.campaign import terms
from rules.core.actions import AnyAction, AnyTap
from rules.core.controls import Viewer
from rules.core.decisions import Decision
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign

ANSWER, PORT_STEP = "choice", "port"
ACTION_KINDS = (ANSWER, PORT_STEP)  # the kinds of button id that stand for an action of the rules
VISIT = "visit"


def key_of_decision(decision: Decision) -> str:
    """Name a decision for `Button.holds`."""
    return f"{DECISION if decision.waits else 'choice'} {decision.token}"


def key_of_visit(game: Campaign) -> str:
    """Name the ship's visit for `Button.holds`."""
    return f"{VISIT} {game.visit.opened}"


def answer_button(game: Campaign, scene: Scene, tap: AnyTap, whose: str) -> Button:
    """Make the control for an answer to a decision. `whose` is added to its label.

    An answer that cannot work yet is shown too, and is stamped with just the odds or the price that it states.
    """

    def stamp(answer: AnyTap) -> str:
        return terms.stamp_of(game, scene, answer) or terms.Terms(tap.promise).stamp(terms.EFFECTS)

    button = replace(_button(game, tap), label=tap.label + whose)
    if not tap.control.items:
        return replace(button, stamp=stamp(tap))
    items = [replace(item, value=stamped(item.value, stamp(tap.with_pick(item)))) for item in tap.control.items]
    return replace(button, items=tuple(item for item in items if item.shown))


def port_buttons(game: Campaign, scene: Scene, actions: Iterable[AnyAction], viewer: Viewer) -> list[Button]:
    """Make the controls for steps of a port call. Each is rehearsed, so that one that cannot work is left out."""
    allowed = [action for action in actions if viewer.referee or not action.right.is_referees]
    offered = [tap for action in allowed for tap in action.taps(game, viewer) if tap.control.shown]
    return [button for tap in offered if (button := _control_if_it_works(game, scene, tap, viewer))]


def _control_if_it_works(game: Campaign, scene: Scene, tap: AnyTap, viewer: Viewer) -> Button | None:
    """Return a tap's stamped control, or None if the rules would refuse it. A select keeps the lines that work."""
    tap = replace(tap, world=next((world for world in viewer.nearby if world.id == tap.control.world), None))
    if not tap.control.items:
        stamp = terms.stamp_of(game, scene, tap)
        return replace(_button(game, tap), stamp=stamp) if stamp else None
    lines = ((item, terms.stamp_of(game, scene, tap.with_pick(item))) for item in tap.control.items if item.shown)
    working = tuple(islice((replace(item, value=stamped(item.value, stamp)) for item, stamp in lines if stamp), ITEMS))
    return replace(_button(game, tap), items=working) if working else None


def form_of(game: Campaign, tap: AnyTap, stamp: str) -> Card:
    """Open a tap's form. It keeps the stamp of the button that opened it, so the same terms apply when it is sent."""
    return form_card(tap.label, Form(replace(_button(game, tap), stamp=stamp), tap.control.form))


def _button(game: Campaign, tap: AnyTap) -> Button:
    """Make a tap's button, with no stamp yet."""
    decision = tap.about if isinstance(tap.about, Decision) else None
    return Button(
        kind=ANSWER if decision else PORT_STEP,
        key=tap.key,
        label=tap.label,
        token=tap.token,
        style=tap.control.style,
        holds=key_of_decision(decision) if decision else key_of_visit(game),
    )
