"""Write a note, or unpin one, through a form."""

from bot.cards import buttons
from bot.cards.card import Card, form_card
from bot.cards.controls import Form
from bot.dispatch.turn import Turn
from bot.storage.documents import Entry
from bot.views import log
from rules.basics import limits
from rules.basics.refusal import Refusal
from rules.campaign import setup
from rules.engine.controls import YES_OR_NO, Answer, Field, Item


def form(pinned: list[Entry]) -> Card:
    """Open the form that writes a note, or unpins one of these."""
    fields = [
        Field("text", "What to remember", required=not pinned, long=True, longest=limits.NOTE),
        Field("pin", "Keep it on the home card?", required=False, items=YES_OR_NO),
    ]
    if pinned:
        items = tuple(Item(str(entry.number), log.remark(entry)) for entry in pinned)
        fields.append(Field("unpin", "Or take one off the home card", required=False, items=items))
    return form_card("Write a note", Form(buttons.SEND_A_NOTE, tuple(fields)))


async def submit(turn: Turn, answer: Answer) -> Card:
    """Write the note that was typed in the form, or unpin the one that was picked."""
    text, number = answer.field("text"), answer.field("unpin")
    if bool(text) == bool(number):
        raise Refusal(
            "Either write a note or take one off. `/status` has the form again, under More.", code="conflicting_options"
        )
    if text:
        return await turn.play(setup.note, text, answer.says_yes("pin", otherwise=False), turn.audience())
    for entry in await turn.log.pinned(limits.PINNED):
        if str(entry.number) == number:
            return await turn.play(setup.unpin, entry.position, entry.number)
    raise Refusal("That note is not pinned. `/status` shows those that are.", code="note_not_pinned")
