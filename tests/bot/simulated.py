"""Reading what the simulated Discord shows."""

import discord

from bot.storage import campaigns


def answer(result):
    assert result.acknowledged
    return result.followups[-1] if result.followups else result.response


def text(result):
    (embed,) = answer(result).embeds
    return "\n".join(
        [embed.title, embed.description or "", *(f"{field.name}\n{field.value}" for field in embed.fields)]
    )


async def thread_of(server, channel, name, kind=discord.ChannelType.public_thread):
    parent = server.env.bot.get_channel(channel.id)
    if isinstance(parent, discord.ForumChannel):
        await parent.create_thread(name=name, content=name)
    else:
        await parent.create_thread(name=name, type=kind)
    await server.env.settle()
    return next(thread for thread in channel.threads if thread.name == name)


def labels(message):
    return [part.get("label") or part["placeholder"] for row in message.components for part in row["components"]]


async def state_of(server):
    dispatcher = server.env.bot.dispatcher
    return (await campaigns.load(dispatcher.db, str(server.guild.id), str(server.channel.id))).game
