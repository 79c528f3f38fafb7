"""Sharing a campaign between channels."""

from dataclasses import replace

from bot.cards.card import Card
from bot.commands.options import Channel
from bot.dispatch.turn import Turn
from bot.storage import campaigns
from rules.campaign import setup
from rules.core.refusal import Refusal
from rules.core.scene import referees_only
from rules.core.steps import Line, warning


async def link(turn: Turn, other: Channel | None) -> Card:
    if not other or other.id == turn.caller.channel:
        raise Refusal("Name the other channel with `channel`.")
    here, there = turn.stored, await campaigns.load(turn.db, turn.caller.server, other.id)
    if here.unreadable or there.unreadable:
        raise Refusal("One of the two campaigns cannot be read. `/status` there says what can be done.")
    if here.id == there.id:
        raise Refusal(f"This channel and #{other.name} share a campaign already. `remove:True` undoes the link.")
    if here.game.started == there.game.started:
        raise Refusal(
            f"This channel and #{other.name} each have a campaign. Delete or unlink one first."
            if here.game.started
            else f"Neither this channel nor #{other.name} has a campaign. Begin one with `/campaign start`."
        )
    shared, joining = (here, other.id) if here.game.started else (there, turn.caller.channel)
    if not shared.game.is_referee(turn.caller.person):
        raise referees_only(f"share {shared.game.title}")
    if joining == other.id and there.position:
        raise Refusal(f"#{other.name} has a log of its own, which a link would set aside. Run this there instead.")
    await replace(turn, stored=shared).play(setup.note, "Another channel now shares this campaign.")
    await campaigns.link(turn.db, joining, shared.channel)
    steps = [
        Line("The same ship, clock and log are now in both. `/campaign link remove:True` ends that; `/undo` does not.")
    ]
    if joining != other.id and here.position:
        steps.append(warning("What this channel had before is set aside until then."))
    return Card(f"This channel and #{other.name} share {shared.game.title}", steps, "good")


async def unlink(turn: Turn, other: Channel | None) -> Card:
    for channel in [*([other.id] if other else []), turn.caller.channel]:
        linked = await campaigns.load(turn.db, turn.caller.server, channel)
        if linked.position and linked.channel != channel:
            if not linked.game.is_referee(turn.caller.person) and not turn.caller.manages_server:
                raise referees_only("undo a link")
            if not linked.unreadable:
                await replace(turn, stored=linked).play(setup.note, "A channel no longer shares this campaign.")
            await campaigns.unlink(turn.db, channel)
            return Card("The link is undone", [Line(f"The home channel of {linked.game.title} still has it.")])
    raise Refusal("There is no link to undo here. Run this in the channel that joined, or name it with `channel`.")
