"""Set up the real bot in a simulated Discord."""

from types import SimpleNamespace

import pytest

import cogs
from bot.discord_app import messages
from bot.discord_app.client import Purser
from bot.dispatch.dispatcher import Dispatcher
from bot.storage.database import open_database
from rules.dice.sources import ScriptedDice
from tests.bot.simulated import answer
from tests.harness import NO_MAP
from tests.loopback import open_discord, server_id


@pytest.fixture
async def simcord_bot(tmp_path):
    async with open_database(tmp_path / "discord.db") as db:
        yield Purser(Dispatcher(db, ScriptedDice(), NO_MAP, cogs.REGISTRY.job_of))


@pytest.fixture
async def server(simcord_env):
    env, guild = simcord_env, simcord_env.create_guild()
    ref, kim, sam = (guild.add_member(env.create_user(name)) for name in ("ref", "kim", "sam"))
    channel = guild.create_text_channel("table")
    await ref.slash(channel, "campaign start", name="Marigold", ship="A", cash="Cr150,000")
    await ref.slash(channel, "world add", name="Korvath", uwp="B564779-9", hex="0102")
    await ref.slash(channel, "crew add", name="Ilse", player=kim, admin=2)
    await kim.slash(channel, "cargo add", name="Textiles")
    return SimpleNamespace(
        env=env, guild=guild, channel=channel, ref=ref, kim=kim, sam=sam, dispatcher=env.bot.dispatcher
    )


@pytest.fixture
def refusal_of(monkeypatch):
    """Return a function that finds the refusal's code behind a private reply, since a message does not carry one."""
    codes, render = {}, messages.message_of

    def message_of(card, *rest):
        message = render(card, *rest)
        embed = message["embed"].to_dict()
        codes[embed["title"], embed.get("description")] = card.refusal
        return message

    def refusal_of(result):
        assert answer(result).ephemeral
        (embed,) = answer(result).embeds
        return codes[embed.title, embed.description]

    monkeypatch.setattr(messages, "message_of", message_of)
    return refusal_of


@pytest.fixture
async def discord():
    async with open_discord([server_id(0), server_id(1)]) as discord:
        yield discord


@pytest.fixture
def serving(discord, tmp_path):
    def serving(*arguments, name="purser", **options):
        return discord.running(
            "serve", "--db", tmp_path / f"{name}.db", *arguments, log=tmp_path / f"{name}.log", **options
        )

    return serving
