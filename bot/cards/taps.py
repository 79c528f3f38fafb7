"""Turn the rules' actions into buttons and selects, each stamped with the terms that its card shows."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from bot.cards import layout, terms
from bot.cards.card import DECISION, ITEMS, Card, form_card
from bot.cards.controls import Button, Form, stamped
from rules.basics.records import quick, remembered, replace
from rules.basics.refusal import Refusal
from rules.engine.actions import AnyAction, AnyTap
from rules.engine.controls import Item, Viewer
from rules.engine.decisions import Decision
from rules.engine.rights import allow_all
from rules.engine.scene import Scene
from rules.engine.steps import Line
from rules.engine.sums import Sum
from rules.engine.terms import Terms, stamp_of
from rules.state.campaign import Campaign

ANSWER, PORT_STEP, LASTING = "choice", "port", "act"  # the kinds of button id that stand for an action of the rules
PORT_CALL_KINDS = (ANSWER, PORT_STEP)  # those whose results the port card shows
VISIT = "visit"


def key_of_decision(decision: Decision) -> str:
    """Name a decision for `Button.holds`."""
    return f"{DECISION if decision.waits else 'choice'} {decision.token}"


def key_of_visit(game: Campaign) -> str:
    """Name the ship's visit for `Button.holds`."""
    return f"{VISIT} {game.visit.opened}"


@quick
class Offered:
    """Hold a control together with what its card must say of it."""

    button: Button
    prospect: str = ""  # its odds, price and stakes
    sums: Sequence[Sum] = ()  # the money that it may move


def answer(game: Campaign, scene: Scene, tap: AnyTap) -> Offered:
    """Make the control for an answer to a decision. One that cannot be afforded yet is shown too, with its price."""
    scene = replace(scene, permit=allow_all)
    if tap.control.items or tap.control.form:
        return Offered(_control_if_it_works(game, scene, tap) or _button(game, tap), tap.control.prospect)
    found = tap.terms(game, scene)
    button = replace(_button(game, tap), label=found.label(game) or tap.label, stamp=stamp_of(found.record))
    return Offered(button, found.prospect(game), found.sums())


def buttons_for(game: Campaign, scene: Scene, actions: Iterable[AnyAction], viewer: Viewer) -> list[Button]:
    """Make the controls for actions that answer no decision, leaving out any that cannot work just now."""
    return list(each_button(game, scene, actions, viewer))


def each_button(game: Campaign, scene: Scene, actions: Iterable[AnyAction], viewer: Viewer) -> Iterator[Button]:
    """Yield those controls one by one."""
    scene, worlds = replace(scene, permit=allow_all), {world.id: world for world in viewer.nearby}
    for action in actions:
        for tap in action.taps(game, viewer) if viewer.referee or not action.right.is_referees else ():
            tap = replace(tap, world=worlds.get(tap.control.world)) if tap.control.world else tap
            if tap.control.shown and (button := _control_if_it_works(game, scene, tap)):
                yield button


def lasting(game: Campaign, scene: Scene, *actions: AnyAction, about: object = "") -> list[Button]:
    """Make the controls of lasting actions, for the card of the thing that they are `about`."""
    return buttons_for(game, scene, actions, Viewer(scene.actor, game.is_referee(scene.actor), about=str(about)))


def _control_if_it_works(game: Campaign, scene: Scene, tap: AnyTap) -> Button | None:
    """Return a tap's stamped control, or None if the rules would refuse it. A select keeps the lines that work."""
    button = _button(game, tap)
    if tap.control.form:
        return button
    if tap.control.items:
        lines = (_line_if_it_works(game, scene, tap, item) for item in tap.control.items if item.shown)
        working = tuple(islice(filter(None, lines), ITEMS))
        return replace(button, items=working) if working else None
    if not (found := _terms_if_it_works(game, scene, tap)):
        return None
    label = found.label(game) or tap.label
    money = terms.in_brief(terms.unsaid(sums, label)) if (sums := found.sums()) else ""
    button = replace(button, label=f"{label} ({money})" if money else label, stamp=stamp_of(found.record))
    if not sums or layout.width_of(button) <= layout.ROW_WIDTH:
        return button
    first, *others = sums
    caption = button.label if label != tap.label else money if any(each.amount for each in others) else ""
    return replace(button, label=f"{tap.label}, {'+' if first.amount > 0 else ''}{first.figure}", caption=caption)


def captions(controls: Iterable[Button]) -> list[Line]:
    """Give a line to each button whose whole label a phone would have cut short."""
    return [Line(each.caption, each.label.rpartition(", ")[0]) for each in controls if each.caption]


def _line_if_it_works(game: Campaign, scene: Scene, tap: AnyTap, item: Item) -> Item | None:
    """Return a stamped line of a select. Its money comes first, since Discord cuts a long line short."""
    if tap.action.opens:
        return item
    if item.record:
        return _stamped_by_its_record(item)
    if not (found := _terms_if_it_works(game, scene, tap.with_pick(item))):
        return None
    money = terms.in_brief(terms.unsaid(sums, item.label)) if (sums := found.sums()) else ""
    detail = "; ".join(filter(None, (money[:1].upper() + money[1:], found.prospect(game), item.detail)))
    return Item(stamped(item.value, stamp_of(found.record)), item.label, detail)


@remembered
def _stamped_by_its_record(item: Item) -> Item:
    """Stamp a line without planning it. If its record is wrong, the terms will not match this stamp."""
    return Item(stamped(item.value, stamp_of(item.record)), item.label, item.detail)


def _terms_if_it_works(game: Campaign, scene: Scene, tap: AnyTap) -> Terms | None:
    try:
        found = tap.terms(game, scene)
        found.require(game, scene)
    except Refusal:
        return None
    return found


def form_of(game: Campaign, tap: AnyTap) -> Card:
    """Open a tap's form, stamped with the figures that it quotes."""
    submit = replace(_button(game, tap), stamp=stamp_of(tap.control.quoted))
    return form_card(tap.label, Form(submit, tap.control.form))


def _button(game: Campaign, tap: AnyTap) -> Button:
    """Make a tap's button, with no stamp yet."""
    if isinstance(tap.about, Decision):
        kind, holds = ANSWER, key_of_decision(tap.about)
    else:
        kind, holds = (LASTING, "") if tap.action.lasting else (PORT_STEP, key_of_visit(game))
    return Button(kind, tap.key, tap.label, tap.token, style=tap.control.style, holds=holds)
