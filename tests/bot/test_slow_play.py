"""Test nudges, reminders, the pinned card and cards that close, over days and restarts."""

import discord
import pytest

from bot.discord_app.client import Purser
from tests.bot.simulated import answer, keys, own_requests, press, state_of, tap, text, thread_of, without_permissions

pytestmark = pytest.mark.simcord(shard_count=1, settle_timeout=60)

HOUR = 3600
EDITS, PINS = ("PATCH", "/channels/*/messages/*"), ("PUT", "/channels/*/pins/*")


async def stop(server, channel=None):
    """Leave a decision open for kim."""
    server.dispatcher.dice.waiting += [2, 2, 4, 4]
    return answer(await server.ref.slash(channel or server.channel, "customs"))


async def submit(server, channel=None):
    server.dispatcher.dice.waiting += [6, 6]
    return await tap(server.kim, channel or server.channel, "inspect")


async def restart(server):
    await server.env.restart_bot(Purser(server.dispatcher))


def reminders(channel):
    """Return the pings of each card that the bot has sent unasked."""
    return [each.content for each in channel.history() if each.embeds and not each.interaction_metadata]


@pytest.fixture
async def bare(server):
    """Link the campaign to a channel where the bot has no permissions."""
    channel = without_permissions(server.env, server.guild, "bare")
    await server.ref.slash(channel, "campaign link", channel=server.channel)
    return channel


async def test_a_decision_says_who_and_since_when_and_is_nudged_once_in_12_hours(server, refusal_of):
    card = await stop(server)
    since = f"<t:{int(server.env.now().timestamp())}:R>"
    (line,) = [line for line in card.embeds[0].fields[-1].value.splitlines() if since in line]
    assert "kim" in line
    await server.ref.slash(server.channel, "campaign access", mode="open")
    assert answer(await tap(server.sam, server.channel, "nudge")).content == server.kim.mention
    await server.env.advance_time(12 * HOUR - 60)
    await restart(server)
    assert refusal_of(await tap(server.ref, server.channel, "nudge")) == "nudged_recently"
    await server.env.advance_time(60)
    assert not (await tap(server.ref, server.channel, "nudge")).ephemeral
    assert since in text(await server.sam.slash(server.channel, "status"))


async def test_a_week_with_a_restart_each_day_has_each_reminder_once(server):
    kim, ref = server.kim.mention, server.ref.mention
    await server.ref.slash(server.channel, "campaign remind", hours=30)
    await server.ref.slash(server.channel, "campaign access", mode="players")
    await stop(server)
    by_day = []
    for day in range(1, 8):
        earlier = len(reminders(server.channel))
        await server.env.advance_time(24 * HOUR)
        await restart(server)
        by_day.append(reminders(server.channel)[earlier:])
        if day == 3:
            await server.kim.slash(server.channel, "crew edit", name="Ilse", role="pilot")
    assert by_day == [[], [kim], [f"{kim} {ref}"], [], [ref], [ref], []]


async def test_a_reminder_comes_on_the_hour_and_not_for_what_is_settled(server):
    await server.ref.slash(server.channel, "campaign remind", hours=2)
    await stop(server)
    await server.env.advance_time(2 * HOUR - 5)
    assert reminders(server.channel) == []
    await server.env.advance_time(10)
    assert reminders(server.channel) == [server.kim.mention]
    await submit(server)
    await server.env.advance_time(9 * HOUR)
    assert len(reminders(server.channel)) == 1


async def test_there_are_none_unless_asked_for_or_once_switched_off(server):
    await stop(server)
    await server.env.advance_time(3 * HOUR)
    await server.ref.slash(server.channel, "campaign remind", hours=5)
    await server.ref.slash(server.channel, "campaign remind", hours=0)
    await server.env.advance_time(24 * HOUR)
    assert reminders(server.channel) == []


async def test_with_no_permissions_a_reminder_rides_on_the_next_reply(server):
    channel = without_permissions(server.env, server.guild, "bare")
    await server.ref.slash(channel, "campaign sample")
    await server.ref.slash(channel, "crew edit", name="Ilse", player=server.kim)
    assert "Send Messages" in text(await server.ref.slash(channel, "campaign remind", hours=1))
    await stop(server, channel)
    await server.env.advance_time(1.5 * HOUR)
    replies = [await server.sam.slash(channel, "crew list") for _ in range(2)]
    assert [answer(reply).content for reply in replies] == [server.kim.mention, ""]
    assert own_requests(server.env) == []


@pytest.mark.parametrize(("status", "code"), [(403, 50013), (400, 50083), (403, 160005)])
async def test_a_reminder_that_discord_refuses_is_not_lost(server, status, code):
    await server.ref.slash(server.channel, "campaign remind", hours=1)
    await stop(server)
    server.env.inject_error("POST", "/channels/*/messages", status=status, code=code, times=None)
    await server.env.advance_time(5 * HOUR)
    assert (len(own_requests(server.env, "POST")) == 1) == (code == 50013)  # a thread may be opened again
    assert answer(await server.sam.slash(server.channel, "crew list")).content == server.kim.mention


async def test_a_reminder_goes_to_the_thread_where_the_game_is(server):
    thread = await thread_of(server, server.channel, "by post")
    await server.ref.slash(thread, "campaign remind", hours=1)
    await stop(server, thread)
    await server.env.advance_time(1.5 * HOUR)
    assert (reminders(thread), reminders(server.channel)) == ([server.kim.mention], [])


async def test_a_card_loses_its_buttons_when_it_is_settled_and_home_is_brought_up_to_date(server):
    first = await stop(server)
    await server.env.advance_time(72 * HOUR)
    await restart(server)
    home = answer(await server.kim.slash(server.channel, "status"))
    assert keys(first)[0] == keys(home)[0] == "inspect"
    server.dispatcher.dice.waiting += [6, 6]
    result = answer(await press(server.kim, first, "inspect"))
    assert (keys(first), keys(result)[-1], keys(home)[-1]) == ([], "home", "more")
    assert "inspect" not in keys(home)


async def test_undo_closes_the_card_that_it_takes_back(server):
    card = await stop(server)
    await server.ref.slash(server.channel, "undo")
    assert keys(card) == []


@pytest.mark.parametrize(("status", "code"), [(404, 10008), (400, 50083), (403, 160005)])
async def test_a_card_that_cannot_be_closed_stops_no_other(server, status, code):
    await stop(server)
    server.env.inject_error(*EDITS, status=status, code=code)
    await server.ref.slash(server.channel, "undo")
    card = await stop(server)
    await submit(server)
    assert keys(card) == []


async def test_after_a_403_nothing_more_is_tried_even_after_a_restart(server):
    await stop(server)
    server.env.inject_error(*EDITS, status=403, code=50001)
    await server.ref.slash(server.channel, "undo")
    await restart(server)
    await stop(server)
    await submit(server)
    assert [lot.where for lot in (await state_of(server)).cargo] == ["landed"]
    assert len(own_requests(server.env)) == 1


async def pin(server):
    return answer(await server.ref.slash(server.channel, "status", pin=True))


def shown(message):
    return message.embeds[0].description


async def test_the_pinned_card_is_edited_at_most_once_in_5_seconds(server):
    card = await pin(server)
    assert [each.id for each in server.channel.pinned_messages()] == [card.id]
    await restart(server)
    for _ in range(4):
        await server.ref.slash(server.channel, "money add", amount="1")
    await server.env.advance_time(4)
    assert "Cr150,001" in shown(card)
    await server.env.advance_time(1.5)
    assert "Cr150,004" in shown(card)
    await server.env.advance_time(60)
    assert len(own_requests(server.env, "PATCH")) == 2


async def test_the_pinned_card_shows_a_decision_and_takes_its_answer(server):
    card = await pin(server)
    await stop(server)
    server.dispatcher.dice.waiting += [6, 6]
    await press(server.kim, card, "inspect")
    await server.env.advance_time(6)
    assert "inspect" not in keys(card)
    assert "more" in keys(card)


async def test_there_is_one_pinned_card_until_it_is_stopped(server):
    first, second = await pin(server), await pin(server)
    assert ([each.id for each in server.channel.pinned_messages()], keys(first)) == ([second.id], [])
    await server.ref.slash(server.channel, "status", pin=False)
    await server.ref.slash(server.channel, "money add", amount="1")
    assert server.channel.pinned_messages() == []
    assert "Cr150,000" in shown(second)


async def test_the_pinned_card_shows_no_secret(server):
    card = await pin(server)
    server.dispatcher.dice.waiting += [3, 3]
    await server.ref.slash(server.channel, "roll", dice="2D zebra", secret=True)
    await server.ref.slash(server.channel, "money add", amount="1")
    assert "zebra" not in str(card.embeds[0].to_dict())


async def test_a_deleted_pinned_card_is_forgotten(server):
    await pin(server)
    server.env.inject_error(*EDITS, status=404, code=10008)
    for _ in range(3):
        await server.ref.slash(server.channel, "money add", amount="1")
        await server.env.advance_time(6)
    assert len(own_requests(server.env, "PATCH")) == 1


async def test_too_many_edits_wait_ten_minutes(server):
    card = await pin(server)
    server.env.inject_error(*EDITS, status=400, code=30046)
    await server.ref.slash(server.channel, "money add", amount="1")
    await server.env.advance_time(590)
    assert "Cr150,000" in shown(card)
    await server.env.advance_time(20)
    assert "Cr150,001" in shown(card)


async def test_full_pins_are_told_in_private(server, refusal_of):
    server.env.inject_error(*PINS, status=400, code=30003)
    result = await server.ref.slash(server.channel, "status", pin=True)
    assert refusal_of(result) == "cannot_pin"


@pytest.mark.wording
async def test_what_discord_does_not_allow_is_told_with_its_cause(server, bare):
    server.env.inject_error(*PINS, status=400, code=30003)
    assert "pins are full" in text(await server.ref.slash(server.channel, "status", pin=True))
    assert "reminders come with the next reply" in text(await server.ref.slash(bare, "campaign remind", hours=1))


async def test_pinning_without_the_permission_says_so(server, bare):
    assert "Pin Messages" in text(await server.ref.slash(bare, "status", pin=True))
    await server.ref.slash(bare, "money add", amount="1")
    assert own_requests(server.env) == []


async def test_a_restart_during_the_pause_does_not_leave_the_pinned_card_stale(server):
    card = await pin(server)
    for _ in range(2):
        await server.ref.slash(server.channel, "money add", amount="1")
    await restart(server)
    assert "Cr150,002" in shown(card)


async def test_an_unlinked_channel_hears_no_more_of_the_campaign(server):
    other = server.guild.create_text_channel("other")
    await server.ref.slash(other, "campaign link", channel=server.channel)
    await server.ref.slash(other, "campaign remind", hours=1)
    await stop(server, other)
    card = answer(await server.ref.slash(other, "status", pin=True))
    await server.ref.slash(other, "campaign link", remove=True)
    await server.ref.slash(server.channel, "log note", text="zebra", pin=True)
    await server.env.advance_time(1.5 * HOUR)
    assert "zebra" not in str(card.embeds[0].to_dict())
    assert (reminders(other), reminders(server.channel)) == ([], [server.kim.mention])


async def test_a_look_from_a_side_thread_does_not_draw_the_reminder_there(server):
    await server.ref.slash(server.channel, "campaign remind", hours=1)
    await stop(server)
    await server.sam.slash(await thread_of(server, server.channel, "chat"), "status")
    await server.env.advance_time(1.5 * HOUR)
    assert reminders(server.channel) == [server.kim.mention]


async def test_a_reminder_for_a_locked_thread_goes_to_its_channel(server):
    thread = await thread_of(server, server.channel, "by post")
    await server.ref.slash(thread, "campaign remind", hours=1)
    await stop(server, thread)
    server.env.inject_error("POST", f"/channels/{thread.id}/messages", status=403, code=160005, times=None)
    await server.env.advance_time(1.5 * HOUR)
    assert reminders(server.channel) == [server.kim.mention]


async def test_nobody_is_pinged_into_a_private_thread_and_nothing_is_pinned_there(server, refusal_of):
    thread = await thread_of(server, server.channel, "aside", discord.ChannelType.private_thread)
    await server.env.bot.get_channel(thread.id).add_user(discord.Object(server.ref.id))
    assert (await stop(server, thread)).content == ""
    assert refusal_of(await tap(server.ref, thread, "nudge")) == "private_thread"
    assert refusal_of(await server.ref.slash(thread, "status", pin=True)) == "private_thread"


async def test_a_deleted_campaign_leaves_no_pin_and_no_buttons(server):
    cards = [await pin(server), await stop(server)]
    await press(server.ref, answer(await server.ref.slash(server.channel, "campaign delete")), "confirm")
    assert (server.channel.pinned_messages(), *map(keys, cards)) == ([], [], [])


async def test_an_import_keeps_the_channels_reminders(server):
    await server.ref.slash(server.channel, "campaign remind", hours=1)
    await stop(server)
    exported = await answer(await server.ref.slash(server.channel, "campaign export")).attachments[0].read()
    asked = answer(await server.ref.slash(server.channel, "campaign import", file=("a.gz", exported)))
    await press(server.ref, asked, "confirm")
    await server.env.advance_time(1.5 * HOUR)
    assert reminders(server.channel) == [server.kim.mention]


async def test_setup_is_one_card_that_each_step_edits(server):
    channel = server.guild.create_text_channel("new")
    await server.ref.slash(channel, "setup")
    await server.ref.submit_modal(await tap(server.ref, channel, "start"), {"name": "Dunlin"})
    await tap(server.ref, channel, "worlds")
    await tap(server.ref, channel, "where", "Tessaly")
    (card,) = channel.history()
    assert {"pin", "crew", "more"} <= set(keys(card))
    assert "where" not in keys(card)


async def test_in_a_thread_it_is_the_threads_permission_that_counts(server):
    denied = discord.PermissionOverwrite(send_messages_in_threads=False)
    channel = server.guild.create_text_channel("partly", overwrites={server.env.bot.user: denied})
    await server.ref.slash(channel, "campaign sample")
    assert "Send Messages" not in text(await server.ref.slash(channel, "campaign remind", hours=1))
    told = text(await server.ref.slash(await thread_of(server, channel, "by post"), "campaign remind", hours=1))
    assert "Send Messages in Threads" in told
    assert "Pin Messages" not in told
