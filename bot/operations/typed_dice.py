"""Handle `/dice`, with which users give the faces of dice that they throw at the table."""

from bot.cards.card import Card
from bot.dispatch.turn import Turn
from bot.storage import typed_dice
from rules.basics.refusal import Refusal
from rules.dice import sources
from rules.engine.steps import Line


async def keep(turn: Turn, typed: str | None) -> Card:
    """Keep the typed faces for the user's next action that throws any dice. With none typed, clear them."""
    if turn.game.house.own_dice == "off":
        raise Refusal(
            "Purser throws all the dice here. The referee changes that with `/campaign rule name:own_dice value:on`.",
            code="own_dice_off",
        )
    if typed is None:
        await typed_dice.clear(turn.db, turn.stored.id, turn.caller.person.id)
        return turn.with_footer(Card("Your dice are cleared", [Line("Purser makes your next throw.")]))
    faces = sources.read_faces(typed)
    await typed_dice.put(turn.db, turn.stored.id, turn.caller.person.id, faces)
    meaning = "Your next action that throws dice uses these. Purser throws any more that it needs, and drops the rest."
    return turn.with_footer(Card(f"Your dice show {' '.join(map(str, faces))}", [Line(meaning)]))
