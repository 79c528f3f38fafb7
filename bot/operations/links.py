"""Share a campaign between channels."""

from bot.cards.card import Card
from bot.commands.options import Channel
from bot.dispatch.authority import Authority
from bot.dispatch.turn import Turn
from bot.storage import campaigns
from bot.storage.recent import Stored
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.campaign import setup
from rules.engine.steps import Line, warning


async def link(turn: Turn, other: Channel | None) -> Card:
    """Make this channel and `other` share the one campaign that they have between them."""
    caller = turn.caller
    if caller.is_direct:
        raise Refusal(
            "A direct message's campaign is yours alone. `/campaign export` can take it to a server.",
            code="direct_message",
        )
    if not other or other.id == caller.channel:
        raise Refusal("Name the other channel with `channel`.", code="missing_option")
    if not other.id:
        raise Refusal(
            f"{other.name} is a category, where nobody can type. Name one of its channels.", code="channel_is_category"
        )
    here, there = turn.stored, await campaigns.load(turn.db, caller.server, other.id)
    _require_one_campaign(here, there, other)
    shared = here if here.game.started else there
    Authority(caller, shared).require_referee(f"share {shared.game.title}")
    if shared is here:
        joining, name, set_aside = (
            other.id,
            f"This channel and #{other.name}",
            await _check_other_can_join(turn, other, there),
        )
    elif forum := await _free_forum(turn):
        joining, name, set_aside = forum.channel, f"This forum's posts and #{other.name}", bool(forum.position)
    else:
        joining, name, set_aside = caller.channel, f"This channel and #{other.name}", bool(here.position)
    await _log_note(turn, shared, "Another channel now shares this campaign.")
    await campaigns.link(turn.db, joining, shared.channel)
    steps = [Line("The same ship, clock and log are now in both. `/campaign link` can remove that; `/undo` does not.")]
    if set_aside:
        steps.append(warning("What was there before is set aside until then."))
    return Card(f"{name} share {shared.game.title}", steps, "good")


def _require_one_campaign(here: Stored, there: Stored, other: Channel) -> None:
    """Refuse unless both channels can be read and exactly one of them has a campaign."""
    if here.unreadable or there.unreadable:
        raise Refusal(
            "One of the two campaigns cannot be read. `/status` there says what can be done.",
            code="campaign_unreadable",
        )
    if here.id == there.id:
        raise Refusal(
            f"This channel and #{other.name} share a campaign already. Its remove option undoes the link.",
            code="already_linked",
        )
    if here.game.started and there.game.started:
        raise Refusal(
            f"This channel and #{other.name} each have a campaign. Delete or unlink one first.",
            code="both_have_campaigns",
        )
    if not here.game.started and not there.game.started:
        raise Refusal(
            f"Neither this channel nor #{other.name} has a campaign. Begin one with `/setup`.", code="no_campaign"
        )


async def _check_other_can_join(turn: Turn, other: Channel, there: Stored) -> bool:
    """Refuse if the other channel cannot be linked from here. Otherwise tell whether the link sets its log aside.

    Only someone in that channel, or in one of its posts if it is a forum, may set its log aside.
    """
    caller = turn.caller
    if other.parent:
        in_use = await campaigns.load(turn.db, caller.server, other.id, other.parent)
        Authority(caller, in_use).require_thread_free(other.id)
    if there.position and not (caller.in_forum and other.id == caller.parent):
        raise Refusal(
            f"#{other.name} has a log of its own, which a link would set aside. Run this there instead.",
            code="channel_has_log",
        )
    return bool(there.position)


async def _free_forum(turn: Turn) -> Stored | None:
    """Return the forum that this post is in, or None if there is none or it has a campaign already."""
    if not turn.caller.in_forum or not turn.caller.parent:
        return None
    forum = await campaigns.load(turn.db, turn.caller.server, turn.caller.parent)
    return None if forum.game.started or forum.channel != turn.caller.parent else forum


async def _log_note(turn: Turn, stored: Stored, text: str) -> None:
    """Write a note in a campaign's log, for the whole table to see even if this is a private thread."""
    await replace(turn, stored=stored, caller=replace(turn.caller, in_private_thread=False)).play(setup.note, text)


async def unlink(turn: Turn, other: Channel | None) -> Card:
    """Undo the first link found: that of `other`, of this channel, or of this post's forum."""
    caller = turn.caller
    for channel in filter(
        None, (other.id if other else None, caller.channel, caller.parent if caller.in_forum else None)
    ):
        linked = await campaigns.load(turn.db, caller.server, channel)
        if linked.position and linked.channel != channel:
            Authority(caller, linked).require_referee("undo a link", or_manage_server=True)
            if not linked.unreadable:
                await _log_note(turn, linked, "A channel no longer shares this campaign.")
            await campaigns.unlink(turn.db, channel)
            return Card("The link is undone", [Line(f"The home channel of {linked.game.title} still has it.")])
    raise Refusal(
        "There is no link to undo here. Run this in the channel that joined, or name it with `channel`.",
        code="not_linked",
    )
