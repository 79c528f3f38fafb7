"""Keep a user's character in the making, from `/crew create` to the request to join."""

from collections.abc import Sequence

from bot.cards import buttons
from bot.cards.card import Card, form_card, refusal
from bot.cards.controls import Form, Press
from bot.dispatch import asking
from bot.dispatch.promises import Promise
from bot.dispatch.turn import Turn
from bot.storage import drafts
from bot.storage.documents import form_of
from bot.views import lives
from rules.basics import parsing
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.careers import choices, joining, living
from rules.dice.throws import Throw
from rules.engine import rights
from rules.engine.controls import Answer, Field
from rules.engine.reports import SavedCommand
from rules.engine.steps import Line, warning
from rules.state.life import Life


def _require_a_campaign(turn: Turn) -> None:
    if not turn.game.started:
        raise Refusal("A character needs a campaign to join. `/setup` begins one.", code="no_campaign")
    turn.require_at_the_table("Making a character")


async def _draft(turn: Turn) -> tuple[Life | None, int]:
    return await drafts.of(turn.db, turn.stored.id, turn.caller.person.id)


async def _keep(turn: Turn, life: Life | None, begun: int) -> None:
    await drafts.put(turn.db, turn.stored.id, turn.caller.person.id, life, begun)


async def create(turn: Turn, name: str, career: str | None, terms: int | None, quick: bool) -> Card:
    """Begin a life, or come back to the user's own. A quick one is lived and sent at once."""
    _require_a_campaign(turn)
    game, (draft, begun) = turn.game, await _draft(turn)
    if quick and turn.referee:
        joining.require_room(game, name)
        is_played = game.house.solo == "on" and not rights.has_a_character(game, turn.caller.person)
        return await turn.agree(joining.plan, choices.quick(game, turn.dice, name, career, terms), is_played, 0)
    if draft and not quick and parsing.fold(name) == parsing.fold(draft.sheet.name):
        return turn.with_footer(lives.card(game, draft))
    if draft:
        reason = Refusal(
            f"You are making {draft.sheet.name}, and can have one draft at a time. Go on, or start again.",
            code="draft_open",
        )
        return refusal(reason).offering(
            replace(buttons.ROLL_UP, label="Go on"), buttons.GIVE_UP_A_LIFE.about(lives.token_of(draft))
        )
    await _require_able_to_ask(turn, name)
    life = (choices.quick if quick else living.begin)(game, turn.dice, name, career, terms)
    return await _go_on(turn, life, begun + 1, life.throws)


async def _require_able_to_ask(turn: Turn, name: str) -> None:
    """Refuse, before any die, a life that could not be sent."""
    joining.require_room(turn.game, name)
    if not turn.referee:
        asking.require_room(turn, await asking.own_requests(turn), is_to_join=True)


async def _go_on(turn: Turn, life: Life, begun: int, thrown: Sequence[Throw]) -> Card:
    """Save a life, and show it or, if it is done, send it. `thrown` holds the dice of this choice."""
    await _keep(turn, life, begun)
    card = turn.with_footer(lives.card(turn.game, life))
    if life.stage == "done":
        try:
            card = await _send(turn, life, begun)
        except Refusal as reason:  # its dice are thrown, so the life is kept, with a button to send it later
            card = card.plus(warning(str(reason)))
    return replace(card, throws=thrown)


async def _send(turn: Turn, life: Life, begun: int) -> Card:
    """Ask to join, or join at once as a referee. The request holds the whole life, so it needs the draft no more."""
    options: dict[str, bool | int | float | str] = {"life": form_of(Life).dump_json(life).decode(), "lives": str(begun)}
    job = turn.job_of(SavedCommand(button=buttons.SEND_A_LIFE.id, options=options), turn.caller.person)
    turn = replace(turn, promise=Promise())
    if not turn.authority.must_ask(job.right, {}, "join"):
        card: Card = await job.run(turn)
        return card
    card = await asking.ask(turn, job)
    await _keep(turn, None, begun)
    return card


async def join(turn: Turn, answer: Answer) -> Card:
    """Add the character whose life was sent. An approved one's dice are with its request."""
    life = form_of(Life).validate_json(answer.field("life") or "")
    shown = replace(life, throws=()) if turn.approval else life
    card = await turn.agree(joining.plan, shown, True, int(answer.field("lives") or 0))
    draft, _ = await _draft(turn)
    is_making_another = draft is not None and draft != life
    await _keep(turn, draft if is_making_another else None, int(is_making_another))
    return card


async def press(turn: Turn, pressed: Press) -> Card:
    """Make the choice that was tapped, or open the form for a name."""
    _require_a_campaign(turn)
    life, begun = await _draft(turn)
    if pressed.is_of(buttons.ROLL_UP):
        if name := pressed.answer.field("name") or (life and life.sheet.name):
            return await create(turn, name, None, None, quick=False)
        return form_card("Roll up a character", Form(buttons.ROLL_UP, (Field("name", "Their name", "Nerys Vale"),)))
    if not life or pressed.token != lives.token_of(life):
        raise Refusal(
            "That card is out of date, or its draft has lapsed. `/crew create` shows yours as it stands.",
            code="choice_closed",
        )
    if pressed.is_of(buttons.GIVE_UP_A_LIFE):
        await _keep(turn, None, begun)
        counted = Line(f"That was life {begun}. The referee sees how many you begin.")
        return Card(
            f"{life.sheet.name} is given up", [counted], buttons=[buttons.ROLL_UP], private=True, turns_page=True
        )
    if life.stage == "done":
        return replace(await _send(turn, life, begun), throws=())
    picked = pressed.key.partition(":")[0], next(iter(pressed.answer.values), "")
    choice = next((each for each in choices.of(turn.game, life) if (each.key, each.value) == picked), None)
    if not choice:
        raise Refusal("That is no longer on offer. `/crew create` shows what is.", code="no_longer_offered")
    lived = choices.make(turn.game, turn.dice, life, choice)
    card = await _go_on(turn, lived, begun, lived.throws[len(life.throws) :])
    return replace(card, turns_page=card.private)
