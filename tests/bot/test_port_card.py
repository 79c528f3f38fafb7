"""Check that taps edit one card, and that new messages are kept for what others must notice."""

import asyncio

import discord
import pytest

from tests.bot.simulated import answer, keys, press, state_of, tap, text, thread_of
from tests.loopback import controls_of, until

pytestmark = pytest.mark.simcord(shard_count=1, settle_timeout=60)

WITH_A_NEW_MESSAGE = ("export", "jump", "customs")


class Channel:
    """Follow the public messages that the real process posts and edits on the loopback."""

    def __init__(self, discord):
        self.discord, self.messages = discord, []

    async def use(self, interaction, tapped=None, answers=1):
        """Send an interaction, and apply what comes back to the channel."""
        seen = len(self.discord.sent)
        await self.discord.ask(interaction)
        await until(lambda: len(self.discord.sent) >= seen + answers)
        for kind, payload in self.discord.sent[seen:]:
            message = payload.get("data", payload)
            if payload.get("type") == 7 or kind == "PATCH":
                tapped.update(message)
            elif not message.get("flags", 0) & 64 and "embeds" in message:
                self.messages.append(message)

    def newest_with(self, key):
        return next((each for each in reversed(self.messages) if key in controls_of(each)), None)

    async def tap(self, key, picked=None):
        message = self.newest_with(key)
        if picked:
            value = next(line["value"] for line in controls_of(message)[key]["options"] if picked in line["label"])
        tap = self.discord.pick(message, key, value) if picked else self.discord.tap(message, key)
        await self.use(tap, message, answers=2 if key in WITH_A_NEW_MESSAGE else 1)


async def ready_to_trade(discord):
    """Start at law 0, where customs passes whatever the dice show, with a market and traffic that stand."""
    await discord.slash("campaign sample", {"books": True})
    for name in ("Tessaly", "Halcyon"):
        await discord.slash("world edit", {"name": name, "law": "0"})
    await discord.slash("money add", {"amount": "900MCr"})
    await discord.slash("ship edit", {"hold": 5000.0, "staterooms": 40})
    channel = Channel(discord)
    await channel.use(discord.command("status"))
    return channel


async def test_the_ten_taps_of_a_port_call_post_four_messages_with_no_permissions(discord, serving):
    async with serving():
        channel = await ready_to_trade(discord)
        before = len(discord.sent)
        for tapped in (["market"], ["buy"], ["export"], ["traffic", "Halcyon"], ["load"], ["jump", "Halcyon"]):
            await channel.tap(*tapped)
    async with serving():
        for tapped in (["offer", "Crystals"], ["sell"], ["customs"], ["resupply"]):
            await channel.tap(*tapped)
    assert discord.own == []
    assert sum(kind == "POST" or sent.get("type") == 4 for kind, sent in discord.sent[before:]) == 4
    export, first_call, arrival, imported, port_card = (str(message["embeds"]) for message in channel.messages)
    assert all("General check" in dice for dice in (export, imported))
    assert all(deed in first_call for deed in ("Halcyon", "user1"))
    assert "arrives at Halcyon" in arrival
    assert "Crystals" in port_card
    assert "resupply" not in controls_of(channel.messages[-1])


async def test_two_taps_at_once_both_count_and_the_card_shows_the_last_state(discord, serving):
    async with serving():
        channel = await ready_to_trade(discord)
        await discord.slash("campaign access", {"mode": "open"})
        (home,) = channel.messages
        discord.sent.clear()
        halcyon = controls_of(home)["traffic"]["options"][0]["value"]
        taps = [discord.tap(home, "market", user=1), discord.pick(home, "traffic", halcyon, user=2)]
        await asyncio.gather(*map(discord.ask, taps))
    assert [payload["type"] for _, payload in discord.sent] == [7, 7]
    first, last = (payload["data"]["embeds"][0] for _, payload in discord.sent)
    assert first["title"] in str(last["fields"])


async def test_a_decision_is_a_new_message_and_its_dice_outlast_later_taps(server):
    home = answer(await server.kim.slash(server.channel, "status"))
    server.dispatcher.dice.waiting += [2, 2, 4, 4]
    stopped = answer(await press(server.kim, home, "customs"))
    assert (stopped.id != home.id, stopped.content) == (True, server.kim.mention)
    server.dispatcher.dice.waiting += [6, 6]
    cleared = answer(await press(server.kim, stopped, "inspect"))
    await press(server.kim, cleared, "home")
    told = "".join(str(embed.to_dict()) for message in server.channel.history() for embed in message.embeds)
    assert all(dice in told for dice in ("[2][2]", "[4][4]", "[6][6]"))


async def test_a_tap_on_the_pinned_card_leaves_it_the_home_card(server):
    pinned = answer(await server.kim.slash(server.channel, "status", pin=True))
    server.dispatcher.dice.waiting += [1, 1]
    assert answer(await press(server.kim, pinned, "encounter")).id != pinned.id


async def test_a_request_keeps_its_buttons_whoever_opens_home(server):
    await server.ref.slash(server.channel, "books open")
    await server.ref.slash(server.channel, "crew add", name="Dov", player=server.sam)
    request = answer(await server.kim.slash(server.channel, "trade buy", goods="Tea", price="1"))
    await server.sam.slash(server.channel, "status")
    await server.ref.slash(server.channel, "status")
    await press(server.sam, request, "object")
    assert "approve" in keys(request)
    assert "sam" in request.embeds[0].description


async def test_a_second_undo_within_seconds_asks_first(server):
    for amount in ("1", "20", "300"):
        await server.ref.slash(server.channel, "money add", amount=amount)
    await server.ref.slash(server.channel, "undo")
    asked = await server.ref.slash(server.channel, "undo")
    assert (asked.ephemeral, (await state_of(server)).cash) == (True, 150_021)
    await press(server.ref, answer(asked), "confirm")
    await press(server.ref, answer(asked), "confirm")  # it named one entry, and undoes no other
    assert (await state_of(server)).cash == 150_001
    await server.env.advance_time(11)
    await server.ref.slash(server.channel, "undo")
    assert (await state_of(server)).cash == 150_000


async def test_long_help_turns_its_pages_in_place(server):
    first = await server.kim.slash(server.channel, "help", topic="customs")
    page_one = text(first)
    assert text(await tap(server.kim, server.channel, "on")) != page_one
    assert text(await tap(server.kim, server.channel, "back")) == page_one


async def test_a_forum_post_with_no_campaign_hints_at_linking(server):
    post = await thread_of(server, server.guild.create_forum_channel("scenes"), "A scene", discord.ChannelType.forum)
    for command in ("status", "lsu status"):
        assert "campaign link" in text(await server.ref.slash(post, command))
    await server.ref.slash(post, "campaign link", channel=server.channel)
    assert "campaign link" not in text(await server.ref.slash(post, "status"))


async def test_a_form_that_is_sent_late_leaves_the_dice_that_its_card_has_become(server):
    await server.ref.slash(server.channel, "books open")
    await server.ref.slash(server.channel, "cargo add", name="Silk", tons=1, value="900", through=True)
    home = answer(await server.ref.slash(server.channel, "status"))
    form = await press(server.ref, home, "broker")
    server.dispatcher.dice.waiting += [6, 6]
    await press(server.kim, home, "customs")
    await server.ref.submit_modal(form, {"lot": ["Silk"], "broker": ["1"]})
    assert (await state_of(server)).cargo[-1].sale
    assert "[6][6]" in str(home.embeds[0].to_dict())


async def test_an_onlookers_look_leaves_the_tables_card_as_it_is(server):
    home = answer(await server.kim.slash(server.channel, "status"))
    before = home.embeds[0].to_dict()
    for picked in ("My sheet", "Crew"):
        assert answer(await tap(server.sam, server.channel, "more", picked)).ephemeral
    assert (home.embeds[0].to_dict(), server.channel.history(viewer=server.kim)[-1].id) == (before, home.id)


async def test_read_on_shows_the_rest_of_the_same_sheet_whoever_taps(server):
    await server.ref.slash(server.channel, "crew add", name="Dov", player=server.sam)
    skills = ", ".join(f"Lore of region {letter}{letter} 1" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
    await server.ref.slash(server.channel, "crew edit", name="Ilse", skills=skills, notes="Born on Mora. " * 60)
    await server.kim.slash(server.channel, "crew show")
    assert text(await tap(server.sam, server.channel, "on")).startswith("Ilse")


async def test_a_refused_pick_puts_back_no_controls(discord, serving):
    async with serving():
        (home,) = (await ready_to_trade(discord)).messages
        stale = discord.pick(home, "jump", controls_of(home)["jump"]["options"][0]["value"])
        await discord.slash("jump", {"to": "Halcyon"})
        discord.sent.clear()
        assert (await discord.ask(stale))["flags"] & 64
    assert not any("components" in payload["data"] for _, payload in discord.sent if payload.get("type") == 7)


async def test_the_news_of_a_jump_is_sent_though_the_edit_of_its_card_fails(discord, serving):
    async with serving():
        (home,) = (await ready_to_trade(discord)).messages
        discord.faults.append((404, 10008))
        news = await discord.ask(discord.pick(home, "jump", controls_of(home)["jump"]["options"][0]["value"]))
    assert "arrives at Halcyon" in news["embeds"][0]["title"]


def words_of(message):
    return str(message.embeds[0].to_dict())


async def test_a_settled_card_says_how_and_no_longer_waits(server):
    server.dispatcher.dice.waiting += [2, 2, 4, 4, 6, 6]
    for command, options, user, key in (
        ("customs", {}, server.kim, "inspect"),
        ("wait", {"days": 1}, server.ref, "approve"),
    ):
        asked = answer(await server.kim.slash(server.channel, command, **options))
        assert "Waiting for" in words_of(asked)
        result = answer(await press(user, asked, key))
        await server.env.settle()
        settled = next(each for each in server.channel.history() if each.id == asked.id)
        assert "Waiting for" not in words_of(settled)
        assert result.embeds[0].title in words_of(settled)
        assert keys(settled) == []


async def test_a_called_check_shows_who_has_thrown(server):
    await server.ref.slash(server.channel, "crew add", name="Dov", player=server.sam)
    call = answer(await server.ref.slash(server.channel, "check", skill="Admin", call=True))
    server.dispatcher.dice.waiting += [6, 5]
    await server.kim.slash(server.channel, "check", skill="Admin")
    await server.env.settle()
    shown = next(each for each in server.channel.history() if each.id == call.id)
    assert "[6][5]" in words_of(shown)
    assert keys(shown).count("roll") == 1


async def test_a_check_from_a_sheet_leaves_the_sheet(server):
    sheet = answer(await server.kim.slash(server.channel, "crew show"))
    before = words_of(sheet)
    await tap(server.kim, server.channel, "check", "Admin")
    assert words_of(next(each for each in server.channel.history() if each.id == sheet.id)) == before
