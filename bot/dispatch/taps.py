"""Find and play the action of the rules that a pressed button, or an action's own command, stands for."""

from dataclasses import replace
from functools import partial

from bot import errors
from bot.cards import log
from bot.cards.card import Card
from bot.cards.controls import Press
from bot.cards.taps import ACTION_KINDS, PORT_STEP, form_of
from bot.dispatch import lookup
from bot.dispatch.jobs import Job
from bot.dispatch.turn import Turn
from rules.campaign import rulebook, terms
from rules.core import decisions, rights
from rules.core.actions import AnyAction, AnyTap
from rules.core.decisions import Decision
from rules.core.refusal import Refusal
from rules.core.rehearsals import rehearse


async def resolve(turn: Turn, job: Job) -> Job:
    """Fill in a pressed button's job with its action's name, right and handler. Return any other job as it is."""
    pressed = job.pressed
    if not pressed or pressed.kind not in ACTION_KINDS:
        return job
    tap = await _find(turn, pressed)
    if not tap:
        return replace(job, run=partial(_refuse_as_stale, pressed=pressed))
    errors.log.debug("action %s: %s", tap.key, getattr(tap.action.does, "__module__", ""))
    tap = replace(tap, answer=pressed.answer)
    if tap.control.form and pressed.answer.fields is None:
        return replace(job, run=partial(_open_form, tap=tap))
    if tap.action.opens:
        opening = partial(_open_picked_form, tap=tap, action=tap.action.opens)
        return replace(job, run=opening, action=tap.action, right=tap.action.right)
    return replace(
        job,
        name=_name(turn, tap),
        run=partial(play, tap=tap),
        right=tap.action.right.for_a_tap,
        action=tap.action,
        about=tap.control.prospect,
        options={**job.options, rights.DECISION: tap.about, rights.PICKED: pressed.answer.values},
    )


async def _find(turn: Turn, pressed: Press) -> AnyTap | None:
    """Return the tap that a press stands for, or None if it is no longer on offer."""
    key = pressed.key.partition(":")[0]
    possible = [tap for action in rulebook.RULEBOOK.actions if action.key == key for tap in await _taps(turn, action)]
    return next((tap for tap in possible if (tap.key, tap.token) == (pressed.key, pressed.token)), None)


async def _taps(turn: Turn, action: AnyAction) -> list[AnyTap]:
    """List every way in which an action can be tapped just now."""
    if not action.decision:
        return action.taps(turn.game, await turn.viewer(turn.game, action.needs_worlds))
    open_now = [decision for decision in turn.open_decisions if isinstance(decision, action.decision)]
    return [tap for decision in open_now for tap in action.taps(turn.game, decision)]


def _name(turn: Turn, tap: AnyTap) -> str:
    """Name a tap for a request's card, as in "Jump to Halcyon" or "Sell (Liquor)"."""
    name = tap.label
    if tap.picked:
        name = f"{name.removesuffix('…')} {tap.picked.label}" if name.endswith("…") else f"{name}: {tap.picked.label}"
    about = tap.about.prompt(turn.game).about if isinstance(tap.about, Decision) else ""
    return f"{name} ({about})" if about else name


async def play(turn: Turn, tap: AnyTap) -> Card:
    """Fetch the worlds that a tap needs, and play it."""
    world = None if tap.control.world is None else await turn.worlds.get(tap.control.world)
    navy_base = await lookup.navy_base(turn) if tap.action.decision else None
    turn = replace(turn, promise=replace(turn.promise, offer=tap.promise))
    return await turn.play(replace(tap, world=world, navy_base=navy_base).play)


async def play_as_a_command(turn: Turn, action: AnyAction) -> Card:
    """Do an action as its first control would, or refuse if it is not on offer."""
    for tap in await _taps(turn, action):
        return await (_open_form(turn, tap) if tap.control.form else play(turn, tap))
    raise Refusal(f'"{action.label}" cannot be done just now. `/status` shows what can.', code="not_on_offer")


async def _open_form(turn: Turn, tap: AnyTap) -> Card:
    return form_of(turn.game, tap, turn.promise.stamp)


async def _open_picked_form(turn: Turn, tap: AnyTap, action: AnyAction) -> Card:
    """Open the form that a select's line stands for, stamped with the terms that the form itself states."""
    rehearse(turn.game, turn.scene(), tap.play)  # so that nobody fills in a form that cannot work
    picked = tap.require_pick().value
    form = next(each for each in await _taps(turn, action) if each.token == picked)
    return form_of(turn.game, form, terms.stamp_of(turn.game, turn.scene(), form) or "")


async def _refuse_as_stale(turn: Turn, pressed: Press) -> Card:
    """Refuse a button that no longer stands for anything, with what became of its decision if the log tells."""
    if pressed.kind == PORT_STEP:
        raise Refusal(
            "That button is from another port call, or its offer has lapsed. `/status` shows this one.",
            code="choice_closed",
        )
    opened = decisions.opened_at(pressed.token)
    if (opening := await turn.log.at(opened)) and opening.undone:
        raise Refusal(
            f"That choice came from entry {opening.number}, which was undone. See `/status`.", code="choice_undone"
        )
    if closing := await turn.log.answer_to(opened):
        settled = f"{log.actor(closing)}, in entry {closing.number} ({closing.report.title})"
        raise Refusal(f"That choice is settled already, by {settled}. See `/status`.", code="choice_settled")
    raise Refusal("That choice is no longer open. `/status` shows the ones that are.", code="choice_closed")
