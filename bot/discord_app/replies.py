"""Answer an interaction in time, and to the right audience."""

import asyncio
from collections.abc import Awaitable, Mapping
from contextlib import suppress
from dataclasses import replace

import aiohttp
import discord

from bot.cards.card import Card, refusal
from bot.discord_app import components, messages
from bot.discord_app.in_place import Reply
from bot.dispatch.jobs import Job
from bot.errors import log
from rules.core.refusal import Refusal
from rules.core.steps import warning

# Seconds to wait for a result before deferring. Discord allows 3 for the first answer.
PATIENCE, PATIENCE_IF_COSTLY = 1.5, 0.25
_UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError, TimeoutError)


async def answer(
    interaction: discord.Interaction, job: Job, work: Awaitable[Reply], mentions: Mapping[str, str]
) -> tuple[Reply, int | None]:
    """Deliver the reply that `work` makes, deferring if it is slow. Return it, and the id of any new message.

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
    message = None
    try:
        if deferrals:
            await deferrals[0]
            if reply.new and reply.new.form:
                too_late = Refusal("Purser was too slow to open the form. Try again.", code="form_too_late")
                reply = Reply(new=refusal(too_late))
        message = await _deliver(interaction, reply, job.private, mentions)
        if reply.new and reply.new.notice:
            await interaction.followup.send(**messages.message_of(reply.new.notice))
    except _UNDELIVERED as error:
        reason = (
            f"HTTP {error.status}, code {error.code}"
            if isinstance(error, discord.HTTPException)
            else type(error).__name__
        )
        log.warning("The reply to %s in channel %s was not delivered (%s)", job.name, interaction.channel_id, reason)
    return reply, message


async def _deliver(
    interaction: discord.Interaction, reply: Reply, deferred_privately: bool, mentions: Mapping[str, str]
) -> int | None:
    """Make a reply's edit and send its new message. Return that message's id."""
    is_deferred = interaction.response.is_done()
    if reply.edit:
        edit = interaction.edit_original_response if is_deferred else interaction.response.edit_message
        await edit(**messages.as_edit(reply.edit, mentions))
        return await _follow_up(interaction, reply.new, mentions) if reply.new else None
    if not reply.new:
        return None
    if is_deferred:
        return await _after_defer(interaction, reply.new, deferred_privately, mentions)
    return await tell(interaction, reply.new, mentions)


async def _within_upload_limit(card: Card, limit: int) -> Card:
    """Compress a card's files if they are too big, and replace any that still are with a warning."""
    files, too_big = await asyncio.to_thread(messages.squeeze, list(card.files), limit)
    problems = [
        warning(f"{name} is too big for this server's uploads. Ask the bot's host for a backup.") for name in too_big
    ]
    return replace(card.plus(*problems), files=files)


async def tell(interaction: discord.Interaction, card: Card, mentions: Mapping[str, str]) -> int | None:
    """Answer with a card: open its form, or send a message. Return any new message's id."""
    if card.form:
        await interaction.response.send_modal(
            components.modal_of(card.title, card.form, components.may_edit_its_card(interaction))
        )
        if components.is_pick(interaction):
            await _clear_pick(interaction)
    elif components.is_pick(interaction):
        await interaction.response.edit_message(view=components.unchanged_view(interaction))
        return await _follow_up(interaction, card, mentions)
    else:
        sent = await interaction.response.send_message(**messages.message_of(card, mentions), ephemeral=card.private)
        return sent.message_id
    return None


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
    """Reset a select by editing its message. Until then it shows the pick, and picking that again sends nothing."""
    with suppress(*_UNDELIVERED):
        await interaction.edit_original_response(view=components.unchanged_view(interaction))
