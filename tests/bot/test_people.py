"""Test players, a purser and onlookers in a simulated Discord."""

import asyncio
import re

import discord
import pytest

from bot.discord_app.client import Purser
from bot.dispatch.callers import Caller
from rules.basics import parsing
from rules.state.campaign import FIRST_DAY
from rules.state.people import Person
from tests.bot.simulated import answer, keys, press, state_of, tap, text, thread_of

pytestmark = pytest.mark.simcord(shard_count=1, settle_timeout=60)


@pytest.fixture
async def table(server):
    """Fill the purse. Kim plays Ilse, and Sam looks on."""
    await server.ref.slash(server.channel, "money add", amount="2MCr")
    return server


async def asks(table, user, command, **options):
    before = await state_of(table)
    result = await user.slash(table.channel, command, **options)
    assert not result.ephemeral
    assert keys(result.response)[:2] == ["approve", "decline"]
    assert table.ref.mention in result.response.content
    assert await state_of(table) == before
    return result.response


async def test_an_onlooker_spends_nothing_and_gets_nobody_arrested(table):
    before = await state_of(table)
    for command, options in (("customs", {"forged": True}), ("lsu module", {"count": 18}), ("money tas", {})):
        result = await table.sam.slash(table.channel, command, **options)
        assert result.ephemeral
        assert keys(result.response) == ["join"]
    assert (await state_of(table), table.dispatcher.dice.drawn) == (before, [])


async def test_in_an_open_game_a_stranger_asks_to_act_as_a_character(server):
    await server.ref.slash(server.channel, "campaign access", mode="open")
    request = (await server.sam.slash(server.channel, "customs", forged=True)).response
    assert (await state_of(server)).cargo[0].where == "aboard"
    footer = answer(await press(server.ref, request, "approve")).embeds[0].footer.text
    assert "sam for Ilse" in footer


async def test_an_onlooker_cannot_join_to_settle_anothers_decision(table):
    table.dispatcher.dice.waiting += [2, 2, 4, 4]
    stopped = (await table.kim.slash(table.channel, "customs")).response
    await asks(table, table.sam, "crew add", name="Zed", bribery=15)
    assert (await press(table.sam, stopped, "inspect")).ephemeral
    assert (await state_of(table)).inspection


async def test_only_a_referee_starts_a_campaign_in_the_games_thread(table):
    thread = await thread_of(table, table.channel, "by post")
    for user in (table.sam, table.kim):
        assert (await user.slash(thread, "campaign start", name="Mine")).ephemeral
    assert "Marigold" in text(await table.kim.slash(thread, "status"))
    assert not (await table.ref.slash(thread, "campaign start", name="Sidecar")).ephemeral


async def test_a_player_asks_to_change_skills_lots_and_the_clock(table):
    await table.ref.slash(table.channel, "cargo add", name="Rifles", banned_at="6")
    table.dispatcher.dice.waiting += [2, 2, 2, 2, 5, 5, 5, 5, 3, 4, 3, 3]
    await table.kim.slash(table.channel, "customs")
    edit = await asks(table, table.kim, "crew edit", name="Ilse", admin=15)
    assert {"2", "15"} <= set(re.findall(r"\d+", edit.embeds[0].description))
    await asks(table, table.kim, "cargo edit", name="Rifles", banned_at="none")
    await asks(table, table.kim, "cargo remove", name="Rifles")
    trial = await tap(table.kim, table.channel, "trial")
    assert "approve" in keys(trial.response)
    assert re.search(r"\b8\b", text(trial))  # the days until the trial
    assert (await state_of(table)).day == FIRST_DAY


async def test_the_join_form_makes_a_character_or_picks_one(table):
    await table.ref.slash(table.channel, "crew add", name="Mara")
    for answers, name in (({"character": ["Mara"]}, "Mara"), ({"name": "Zed", "role": "medic 2"}, "Zed")):
        asked = await table.sam.submit_modal(await table.sam.slash(table.channel, "join"), answers)
        assert table.sam.mention in (await press(table.ref, asked.response, "approve")).response.content
        assert parsing.named((await state_of(table)).crew, name).player.name == "sam"


async def test_a_purser_pays_and_is_pinged_but_sees_no_secret(table, refusal_of):
    await table.ref.slash(table.channel, "campaign purser", user=table.sam)
    await table.sam.slash(table.channel, "money add", amount="-100")
    assert (await state_of(table)).cash == 2_149_900
    assert refusal_of(await table.sam.slash(table.channel, "log show", secret=True)) == "referee_only"
    assert table.sam.mention in (await asks(table, table.kim, "wait", days=1)).content
    assert table.sam.mention not in (await asks(table, table.kim, "cargo remove", name="Textiles")).content


@pytest.fixture
async def backstage(table):
    thread = await thread_of(table, table.channel, "backstage", discord.ChannelType.private_thread)
    await table.env.bot.get_channel(thread.id).add_user(discord.Object(table.ref.id))
    return thread


async def test_notes_in_a_private_thread_stay_there(table, backstage):
    await table.ref.slash(backstage, "log note", text="The steward is a spy")
    assert "spy" not in text(await table.kim.slash(table.channel, "log search", text="steward"))
    assert "spy" in text(await table.ref.slash(table.channel, "log show", secret=True))


@pytest.mark.wording
async def test_a_change_in_a_private_thread_says_that_it_is_no_secret(table, backstage):
    assert "whole table will see" in text(await table.ref.slash(backstage, "wait", days=1))


async def test_a_secret_roll_tells_the_referee(table):
    result = await table.kim.slash(table.channel, "roll", dice="2D hide the key", secret=True)
    (notice,) = result.followups
    assert (result.ephemeral, notice.ephemeral, notice.content) == (True, False, table.ref.mention)
    assert "hide the key" not in str(notice.embeds[0].to_dict())
    assert "hide the key" in text(await press(table.ref, notice, "secrets"))


async def test_a_request_outlives_a_restart_and_two_approvals_count_once(table, refusal_of):
    await table.ref.slash(table.channel, "campaign purser", user=table.sam)
    request = await asks(table, table.kim, "wait", days=3)
    await table.env.restart_bot(Purser(table.dispatcher))
    approve = table.env.bot.registry.button_job(request.components[0]["components"][0]["custom_id"])
    # simcord runs one user at a time, so the two presses start from the dispatcher.
    callers = [
        Caller(Person(str(user.id), user.name), str(table.guild.id), str(table.channel.id))
        for user in (table.ref, table.sam)
    ]
    cards = await asyncio.gather(*(table.dispatcher.run(caller, approve) for caller in callers))
    assert [card.refused for card in cards] == [False, True]
    late = await press(table.sam, request, "approve")
    assert refusal_of(late) == "request_settled"
    assert re.search(r"\bref\b", text(late))
    assert (await state_of(table)).day == FIRST_DAY + 3


async def test_a_request_that_is_overtaken_changes_nothing(table, refusal_of):
    request = await asks(table, table.kim, "money tas")
    await table.ref.slash(table.channel, "money add", amount="-2MCr")
    assert refusal_of(await press(table.ref, request, "approve")) == "request_impossible"
    assert not (await state_of(table)).tas_member


async def test_a_forum_is_linked_from_a_post_after_a_roll_in_another(table):
    forum = table.guild.create_forum_channel("scenes")
    first, second = [await thread_of(table, forum, name) for name in ("bar", "docks")]
    await table.kim.slash(first, "roll", dice="2D")
    assert not (await table.ref.slash(second, "campaign link", channel=table.channel)).ephemeral
    for post in (first, second):
        assert "Marigold" in text(await table.kim.slash(post, "status"))


async def test_a_category_is_not_offered_for_a_link(table):
    option = table.env.bot.registry.commands["campaign link"].get_parameter("channel")
    assert discord.ChannelType.forum in option.channel_types
    assert discord.ChannelType.category not in option.channel_types
