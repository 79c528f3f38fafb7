"""Find and play the action of the rules that a pressed button, or an action's own command, stands for."""

from functools import partial

from bot import errors
from bot.cards import terms
from bot.cards.card import Card
from bot.cards.controls import Press
from bot.cards.taps import ANSWER, PORT_STEP, answer, form_of
from bot.dispatch import lookup
from bot.dispatch.handlers import Job
from bot.dispatch.turn import Turn
from bot.views import log
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.campaign import rulebook
from rules.engine import decisions, rights
from rules.engine.actions import AnyAction, AnyTap
from rules.engine.controls import Viewer
from rules.engine.decisions import Decision
from rules.engine.steps import Line
from rules.engine.terms import stamp_of
from rules.state.world import World


async def resolve(turn: Turn, job: Job) -> Job:
    """Fill in a pressed button's job with its action's name, right and handler. Return any other job as it is."""
    pressed = job.pressed
    if not pressed or job.buttons:  # a cog handles it
        return job
    tap = await _find(turn, pressed)
    if not tap:
        is_ours = rulebook.whole().with_key(pressed.key.partition(":")[0])
        return replace(job, run=partial(_refuse_as_stale, pressed=pressed)) if is_ours else job
    errors.log.debug("action %s", tap.key)
    tap = replace(tap, answer=pressed.answer)
    if tap.control.form and pressed.answer.fields is None:
        return replace(job, run=partial(_open_form, tap=tap), right=tap.action.right.for_a_tap)
    if tap.control.form and job.control and job.control.stamp != stamp_of(tap.control.quoted):
        return replace(job, run=partial(_refuse_old_form, tap=tap))
    if tap.action.opens:
        opening = partial(_open_picked_form, tap=tap, action=tap.action.opens)
        return replace(job, run=opening, action=tap.action, right=tap.action.right)
    return replace(
        job,
        name=_name(turn, tap),
        run=partial(play, tap=tap),
        right=tap.action.right.for_a_tap,
        action=tap.action,
        about=tap.action.description,
        options={**job.options, rights.DECISION: tap.about, rights.PICKED: pressed.answer.values},
    )


async def _find(turn: Turn, pressed: Press) -> AnyTap | None:
    """Return the tap that a press stands for, or None if it is no longer on offer."""
    key = pressed.key.partition(":")[0]
    possible = [tap for action in turn.rulebook.with_key(key) for tap in await _taps(turn, action, pressed.token)]
    return next((tap for tap in possible if (tap.key, tap.token) == (pressed.key, pressed.token)), None)


async def _taps(turn: Turn, action: AnyAction, about: str = "") -> list[AnyTap]:
    """List every way in which an action can be tapped just now. `about` is what a lasting action is for."""
    if not action.decision:
        return action.taps(turn.game, replace(await turn.viewer(turn.game, action.needs_worlds), about=about))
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
    """Fetch the worlds that a tap needs, and play it if its terms are those that its card showed."""
    navy_base = await lookup.navy_base(turn) if tap.action.decision else None
    tap, scene = replace(tap, world=await _world_of(turn, tap), navy_base=navy_base), turn.scene()
    if tap.action.needs_region:
        tap = replace(tap, region=await lookup.region(turn))
    errors.log.debug("rule %s.%s", tap.action.plan.__module__, tap.action.plan.__name__)
    found = tap.terms(turn.game, scene)
    await turn.require_as_promised(scene, found)
    return await turn.carry_out(scene, partial(tap.carry_out, found))


async def _world_of(turn: Turn, tap: AnyTap) -> World | None:
    """Fetch the world that a tap's control names, or that was typed in its form."""
    if tap.control.world is not None:
        nearby = tap.about.nearby if isinstance(tap.about, Viewer) else ()
        found = next((world for world in nearby if world.id == tap.control.world), None)
        return found or await turn.worlds.get(tap.control.world)
    typed = next((tap.answer.field(box.name) for box in tap.control.form if box.world), None)
    return await lookup.optional_world(turn, typed)


async def play_as_a_command(turn: Turn, action: AnyAction) -> Card:
    """Do an action as its first control would, or refuse if it is not on offer."""
    for subject in rulebook.SUBJECTS:
        if action in subject.actions:
            turn.require_on(subject)
    for tap in await _taps(turn, action):
        return await (_open_form(turn, tap) if tap.control.form else play(turn, tap))
    raise Refusal(f'"{action.label}" cannot be done just now. `/status` shows what can.', code="not_on_offer")


async def _open_form(turn: Turn, tap: AnyTap) -> Card:
    return form_of(turn.game, tap)


async def _refuse_old_form(turn: Turn, tap: AnyTap) -> Card:
    """Refuse a form whose figures have changed since it was opened, and offer it again."""
    quoted = [Line(box.label) for box in tap.control.form]
    return terms.changed(quoted, answer(turn.game, turn.scene(), tap).button)


async def _open_picked_form(turn: Turn, tap: AnyTap, action: AnyAction) -> Card:
    """Open the form that a select's line stands for, stamped with the terms that the form itself states."""
    tap.terms(turn.game, turn.scene())  # so that nobody fills in a form that cannot work
    picked = tap.require_pick().value
    form = next(each for each in await _taps(turn, action) if each.token == picked)
    return form_of(turn.game, form)


async def _refuse_as_stale(turn: Turn, pressed: Press) -> Card:
    """Refuse a button that no longer stands for anything, with what became of its decision if the log tells."""
    if pressed.kind == PORT_STEP:
        raise Refusal(
            "That button is from another port call, or its offer has lapsed. `/status` shows this one.",
            code="choice_closed",
        )
    if pressed.kind != ANSWER:
        raise Refusal("What that button was for is over. `/status` shows where things stand.", code="choice_closed")
    opened = decisions.opened_at(pressed.token)
    if (opening := await turn.log.at(opened)) and opening.undone:
        raise Refusal(
            f"That choice came from entry {opening.number}, which was undone. See `/status`.", code="choice_undone"
        )
    if closing := await turn.log.answer_to(opened):
        settled = f"{log.actor(closing)}, in entry {closing.number} ({closing.report.title})"
        raise Refusal(f"That choice is settled already, by {settled}. See `/status`.", code="choice_settled")
    raise Refusal("That choice is no longer open. `/status` shows the ones that are.", code="choice_closed")
