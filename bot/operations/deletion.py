"""Delete a campaign, or forget a user. Neither can be undone, so both ask first."""

from bot.cards import buttons, terms
from bot.cards.card import Card, Upkeep, next_step
from bot.cards.controls import Press
from bot.dispatch.turn import Turn
from bot.storage import campaigns, removal, retention
from bot.storage.slow_play import SlowPlay
from rules.basics.refusal import Refusal
from rules.engine.steps import Line, warning


def losses(turn: Turn) -> list[Line]:
    """Return the lines that warn what deleting the campaign loses, and say how to keep a copy."""
    lost = f"This deletes {turn.game.title} and its log, up to entry {turn.stored.entries:,}. It cannot be undone."
    return [
        warning(lost),
        next_step(
            "`/campaign export` makes a copy; download it at once, as Discord removes private attachments in time."
        ),
    ]


def ask_to_delete(turn: Turn) -> Card:
    """Make the card that asks whether to delete the channel's campaign."""
    if not turn.stored.position:
        raise Refusal("This channel has no campaign to delete. `/setup` begins one.", code="no_campaign")
    steps = losses(turn)
    if turn.stored.channel != turn.caller.channel:
        steps.insert(1, warning("It belongs to another channel, and goes from there too."))
    confirm = buttons.CONFIRM_DELETE.about(turn.stored.position)
    return Card(f"Delete {turn.game.title}?", steps, "bad", [confirm])


async def delete(turn: Turn, pressed: Press) -> Card:
    """Delete the campaign once that is confirmed. If it has changed since the question, ask again."""
    if int(pressed.token) != turn.stored.position:
        again = ask_to_delete(turn)
        return terms.changed(again.steps, again.buttons[0])
    upkeep = await upkeep_after_removal(turn)
    await campaigns.delete(turn.db, turn.stored)
    return Card(f"Deleted {turn.game.title}", [next_step("`/setup` begins another.")], upkeep=upkeep)


async def upkeep_after_removal(turn: Turn) -> Upkeep:
    """Return the upkeep that closes a campaign's cards and unpins its pinned one, for when the campaign is gone."""
    store = SlowPlay(turn.db, turn.stored.id)
    return Upkeep(abandons=tuple(await store.cards()), unpins=await store.pin())


def ask_to_forget(turn: Turn) -> Card:
    """Make the card that asks a user whether to remove their id and name."""
    steps = [
        Line('In every campaign on this server, your entries will be by "someone" and your characters nobody\'s own.'),
        warning("You stop being a referee or purser of any of them, and this cannot be undone."),
    ]
    confirm = buttons.CONFIRM_FORGET.about(turn.caller.fingerprint)
    if turn.caller.is_direct:
        return Card("Delete everything that is stored here?", losses(turn), "bad", [confirm])
    return Card("Remove your id and name?", steps, "warning", [confirm])


async def forget(turn: Turn, pressed: Press) -> Card:
    """Remove the user's id and name from every campaign on the server, once they have confirmed it."""
    if pressed.token != turn.caller.fingerprint:
        raise Refusal("That button is another user's. Run `/campaign forget` for your own.", code="not_your_button")
    if turn.caller.is_direct:
        upkeep = await upkeep_after_removal(turn)
        await removal.drop(turn.db, "server = ?", turn.caller.server)
        await campaigns.delete(turn.db, turn.stored)
        return Card(
            "This campaign is deleted, with your id and name", [next_step("`/setup` begins another.")], upkeep=upkeep
        )
    await retention.forget_person(turn.db, turn.caller.server, turn.caller.person.id)
    return Card(
        "Your id and name are removed", [Line("Any later command that you run here stores them again.")], "good"
    )
