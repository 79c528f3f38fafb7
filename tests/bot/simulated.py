"""Read what the simulated Discord shows, and use its controls."""

import discord

from bot.discord_app import permissions
from bot.storage import campaigns
from tests.loopback import key_of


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


def keys(message):
    return [key_of(control) for control in controls(message)]


async def state_of(server):
    dispatcher = server.env.bot.dispatcher
    return (await campaigns.load(dispatcher.db, str(server.guild.id), str(server.channel.id))).game


def controls(message):
    rows = (row if isinstance(row, dict) else row.to_dict() for row in message.components)
    return [part for row in rows for part in row["components"]]


def using(user, message, key):
    """Return the use of the message's button with this key, or of the line that stands for it, or else None."""
    for control in controls(message):
        if key_of(control) == key:
            return user.click(message, custom_id=control["custom_id"])
        for line in control["options"] if key_of(control) == "other" else ():
            if line["value"].split("|")[2] == key:
                return user.select(message, [line["value"]], custom_id=control["custom_id"])
    return None


async def press(user, message, key):
    return await using(user, message, key)


async def tap(user, channel, key, picked=None):
    """Use the newest control with this key that the user can see. In a select, pick the line that names `picked`."""
    for message in reversed(channel.history(viewer=user)):
        if picked is None and (use := using(user, message, key)):
            return await use
        for control in controls(message):
            if key_of(control) == key:
                value = next(line["value"] for line in control["options"] if picked in line["label"])
                return await user.select(message, [value], custom_id=control["custom_id"])
    raise AssertionError(f"no card has {key}")


def without_permissions(env, guild, name):
    denied = discord.PermissionOverwrite(**dict.fromkeys(permissions.NAMES, False))
    return guild.create_text_channel(name, overwrites={env.bot.user: denied})


def own_requests(env, method="*"):
    """Return what the bot has asked of any channel by its own token."""
    return [each for each in env.http_requests if each.path.startswith("/channels/") and method in ("*", each.method)]
