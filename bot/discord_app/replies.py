"""Answer an interaction in time, and to the right audience."""

import asyncio
from collections.abc import Awaitable, Iterator, Mapping
from contextlib import contextmanager, suppress

import aiohttp
import discord

from bot.cards import fitting
from bot.cards.card import Card, refusal
from bot.discord_app import components, messages
from bot.discord_app.in_place import Reply
from bot.dispatch.handlers import Job
from bot.errors import log
from rules.basics.records import quick, replace
from rules.basics.refusal import Refusal
from rules.engine.steps import warning

# Seconds to wait for a result before deferring. Discord allows 3 for the first answer.
PATIENCE, PATIENCE_IF_COSTLY = 1.5, 0.25
_UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError, TimeoutError)


@quick
class Sent:
    """Record one card of a reply, and the id of the message that shows it, or None if it was not delivered."""

    card: Card
    message: int | None = None
    is_edit: bool = False


async def answer(
    interaction: discord.Interaction, job: Job, work: Awaitable[Reply], mentions: Mapping[str, str]
) -> list[Sent]:
    """Deliver the reply that `work` makes, deferring if it is slow. Return what became of each of its cards.

    The work always runs to its end, whatever happens to the reply.
    """
    deferrals: list[asyncio.Task[object]] = []

    def defer() -> None:
        # A tap is deferred without "thinking", which would post a message and rule out editing the card.
        deferral = interaction.response.defer(ephemeral=job.private, thinking=not interaction.message)
        deferrals.append(asyncio.create_task(deferral))

    defer_timer = asyncio.get_running_loop().call_later(PATIENCE_IF_COSTLY if job.costly else PATIENCE, defer)
    try:
        reply = await work
        if reply.new and reply.new.files:
            reply = replace(reply, new=await _within_upload_limit(reply.new, interaction.filesize_limit))
    finally:
        defer_timer.cancel()

    if deferrals:
        with _logging_failure(interaction, job):
            await deferrals[0]
        if reply.new and reply.new.form:
            too_late = Refusal("Purser was too slow to open the form. Try again.", code="form_too_late")
            reply = Reply(new=refusal(too_late))
    return await _deliver(interaction, job, reply, mentions)


@contextmanager
def _logging_failure(interaction: discord.Interaction, job: Job) -> Iterator[None]:
    """Log a request that Discord did not take, and go on, since the rest of the reply may still get through."""
    try:
        yield
    except _UNDELIVERED as error:
        reason = (
            f"HTTP {error.status}, code {error.code}"
            if isinstance(error, discord.HTTPException)
            else type(error).__name__
        )
        log.warning("The reply to %s in channel %s was not delivered (%s)", job.name, interaction.channel_id, reason)


async def _deliver(interaction: discord.Interaction, job: Job, reply: Reply, mentions: Mapping[str, str]) -> list[Sent]:
    """Make a reply's edit, and send its new messages. If the edit fails, what it had to tell is sent instead."""
    new = [] if not reply.new else [reply.new] if reply.new.form else fitting.fitted(reply.new)
    sent, is_first = [], True
    if reply.edit and interaction.message:
        pieces = fitting.fitted(reply.edit)
        edited, *overflow = pieces[-1:] if reply.edit.turns_page else pieces  # its controls are on its last message
        with _logging_failure(interaction, job):
            is_deferred = interaction.response.is_done()
            edit = interaction.edit_original_response if is_deferred else interaction.response.edit_message
            await edit(**messages.as_edit(edited, mentions))
            sent, is_first = [Sent(edited, interaction.message.id, is_edit=True)], False
        is_worth_telling = not new or reply.edit.upkeep.saved
        new = [*(overflow if sent else [edited, *overflow] if is_worth_telling else []), *new]
    for card in new:
        message = None
        with _logging_failure(interaction, job):
            if not is_first:
                message = await _follow_up(interaction, card, mentions)
            elif interaction.response.is_done():
                message = await _after_defer(interaction, card, job.private, mentions)
            else:
                message = await tell(interaction, card, mentions, clears_pick=not reply.edit)
        sent, is_first = [*sent, Sent(card, message)], False
    if reply.new and reply.new.notice:
        with _logging_failure(interaction, job):
            await _follow_up(interaction, reply.new.notice, mentions)
    return sent


async def tell(
    interaction: discord.Interaction, card: Card, mentions: Mapping[str, str], clears_pick: bool = True
) -> int | None:
    """Answer with a card: open its form, or send a message. Return any new message's id."""
    is_pick = clears_pick and components.is_pick(interaction)
    if card.form:
        await interaction.response.send_modal(
            components.modal_of(card.title, card.form, components.may_edit_its_card(interaction))
        )
        if is_pick:
            await _clear_pick(interaction)
        return None
    if is_pick:
        await _clear_pick(interaction)
    if interaction.response.is_done():
        return await _follow_up(interaction, card, mentions)
    sent = await interaction.response.send_message(**messages.message_of(card, mentions), ephemeral=card.private)
    return sent.message_id


async def _within_upload_limit(card: Card, limit: int) -> Card:
    """Compress a card's files if they are too big, and replace any that still are with a warning."""
    files, too_big = await asyncio.to_thread(messages.squeeze, list(card.files), limit)
    problems = [
        warning(f"{name} is too big for this server's uploads. Ask the bot's host for a backup.") for name in too_big
    ]
    return replace(card.plus(*problems), files=files)


async def _after_defer(
    interaction: discord.Interaction, card: Card, deferred_privately: bool, mentions: Mapping[str, str]
) -> int:
    """Send a card in answer to an interaction that was deferred, and return its message's id."""
    if interaction.message:
        if components.is_pick(interaction):
            await _clear_pick(interaction)
        return await _follow_up(interaction, card, mentions)
    if card.private == deferred_privately and not card.ping:
        return (await interaction.edit_original_response(**messages.as_edit(card, mentions))).id
    # A deferred reply cannot change its audience, and an edit pings nobody, so the card needs a message of its own.
    # The placeholder is edited first, or Discord would put the card in its place.
    await interaction.edit_original_response(content="…")
    sent = await _follow_up(interaction, card, mentions)
    await interaction.delete_original_response()
    return sent


async def _follow_up(interaction: discord.Interaction, card: Card, mentions: Mapping[str, str]) -> int:
    sent = await interaction.followup.send(**messages.message_of(card, mentions), ephemeral=card.private, wait=True)
    return int(sent.id)


async def _clear_pick(interaction: discord.Interaction) -> None:
    """Reset a select, which shows the pick until its message is edited, and sends nothing if that is picked again.

    The edit is empty. Sending the controls again would put back any that the message has lost since the pick.
    """
    with suppress(*_UNDELIVERED):
        is_answered = interaction.response.is_done()
        await (interaction.edit_original_response() if is_answered else interaction.response.edit_message())
