"""The real bot in a simulated Discord."""

import asyncio

import discord
import pytest

from bot.discord_app.client import Purser
from rules.core import limits
from tests.bot.simulated import answer, text, thread_of
from tests.core.test_decisions import with_tips
from tests.harness import HERE

pytestmark = pytest.mark.simcord(shard_count=1, settle_timeout=60)


async def stopped_at_customs(server):
    server.dispatcher.dice.waiting += [2, 2, 4, 4]
    return await server.ref.slash(server.channel, "customs")


async def test_a_roll_is_an_embed_and_a_pause_pings_only_the_decider(server):
    result = await stopped_at_customs(server)
    assert "**General check:** `[2][2]` = 4, needs 9+ → failed" in text(result)
    assert result.response.content == server.kim.mention
    assert not result.ephemeral


async def test_a_player_is_refused_a_referees_command_in_private(server):
    result = await server.kim.slash(server.channel, "lsu week")
    assert result.ephemeral
    assert "Only the referee" in text(result)
    assert "008-1105" in text(await server.ref.slash(server.channel, "lsu week"))


async def test_a_button_works_after_a_restart_and_only_once(server):
    card = (await stopped_at_customs(server)).response
    await server.env.restart_bot(Purser(server.dispatcher))
    assert (await server.sam.click(card, label="Submit")).ephemeral
    server.dispatcher.dice.waiting += [6, 6]
    server.env.inject_error("PATCH", "/channels/*/messages/*", status=404, code=10008)  # so the card keeps its buttons
    assert "all clear" in text(await server.kim.click(card, label="Submit"))
    assert "settled already, by kim" in text(await server.kim.click(card, label="Submit"))


async def test_autocomplete(server):
    assert await server.sam.autocomplete(server.channel, "customs", "who", "il") == [{"name": "Ilse", "value": "Ilse"}]
    (world,) = await server.sam.autocomplete(server.channel, "money fetch", "from", "KOR")
    assert world["value"] == "Korvath (0102)"


async def test_a_form_takes_a_lot_a_line_even_across_a_restart(server):
    shown = await server.kim.slash(server.channel, "cargo form", where="dockside")
    await server.env.restart_bot(Purser(server.dispatcher))
    added = await server.kim.submit_modal(shown, {"text": "Silk, 2.5t\n\nRifles, 2, Cr1,500, 6\nOre;1;2k"})
    assert "Added 3 lots" in text(added)
    assert "dockside, 2 tons, Cr1,500, banned at law 6, plainly illegal here" in text(added)
    again = await server.kim.submit_modal(
        await server.kim.slash(server.channel, "cargo form"), {"text": "Tea\nGin, lots"}
    )
    assert again.ephemeral
    assert "Line 2" in text(again)


async def test_a_thread_uses_its_parents_campaign_until_it_starts_its_own(server):
    thread = await thread_of(server, server.channel, "by post")
    await server.ref.slash(thread, "lsu week")
    assert "Marigold at Korvath, 008-1105" in text(await server.kim.slash(server.channel, "status"))
    await server.sam.slash(thread, "campaign start", name="Sidecar")
    assert "Sidecar, 001-1105" in text(await server.kim.slash(thread, "status"))
    assert "Marigold" in text(await server.kim.slash(server.channel, "status"))


async def test_two_servers_cannot_see_each_other(server):
    other = server.env.create_guild("Other")
    ref, channel = other.add_member(server.ref.user), other.create_text_channel("table")
    assert "No campaign" in text(await ref.slash(channel, "status"))
    assert await ref.autocomplete(channel, "jump", "to", "") == []
    assert "Marigold" not in text(await ref.slash(channel, "log search", text="Marigold"))


async def test_linking_a_channel(server):
    other = server.guild.create_text_channel("other")
    assert (await server.kim.slash(other, "campaign link", channel=server.channel)).ephemeral
    await server.ref.slash(other, "campaign link", channel=server.channel)
    assert "Marigold" in text(await server.kim.slash(other, "status"))


async def test_manage_server_can_take_over(server):
    role = server.guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
    admin = server.guild.add_member(server.env.create_user("admin"), roles=[role])
    assert (await server.sam.slash(server.channel, "campaign referee")).ephemeral
    assert "Taken over" in text(await admin.slash(server.channel, "campaign referee"))
    await admin.slash(server.channel, "campaign referee", user=server.ref, remove=True)
    assert (await server.ref.slash(server.channel, "lsu week")).ephemeral


async def test_users_text_stays_text(server):
    name = "*x* @everyone <@1> [a](b) `c` ~~d~~ ||e|| _f_"
    result = await server.ref.slash(server.channel, "cargo add", name=name)
    assert "\\*x\\* @\u200beveryone \\<@\u200b1\\> \\[a\\](b) \\`c\\` \\~\\~d\\~\\~ \\|\\|e\\|\\| \\_f\\_" in text(
        result
    )
    assert not result.response.content
    assert text(await server.ref.slash(server.channel, "log note", text="# big")).endswith("\\# big")


async def test_files_go_both_ways_and_a_picture_has_alt_text(server):
    imported = await server.ref.slash(
        server.channel, "world import", file=("s.csv", b"Name,Hex,UWP\nKorvath,0102,A000000-0")
    )
    assert "1 changed" in text(imported)
    (picture,) = answer(await server.kim.slash(server.channel, "world map")).attachments
    assert picture.description.startswith("Hex map of 1 world")


async def test_a_slow_refusal_is_still_private(server, monkeypatch):
    async def slow(*_):
        await asyncio.sleep(0.4)
        return b"nothing"

    monkeypatch.setattr("bot.files.traveller_map.worlds", slow)
    result = await server.ref.slash(server.channel, "world import", sector="Spin")
    assert result.response is None  # the public placeholder is gone
    assert answer(result).ephemeral
    assert "No worlds" not in str(
        [message.embeds and message.embeds[0].description for message in server.channel.history(viewer=server.kim)]
    )


async def test_only_costly_commands_are_rate_limited(server):
    for _ in range(limits.COSTLY_A_MINUTE):
        assert "Exported" in text(await server.kim.slash(server.channel, "world export"))
    assert "Try again in" in text(await server.kim.slash(server.channel, "world export"))
    assert "Marigold" in text(await server.kim.slash(server.channel, "status"))
    assert "Exported" in text(await server.sam.slash(server.channel, "world export"))


async def test_a_fault_gives_an_id_that_finds_its_traceback_without_the_players_text(server, monkeypatch, caplog):
    monkeypatch.setattr("rules.campaign.setup.note", lambda game, scene, text, *_: int(text))
    result = await server.kim.slash(server.channel, "log note", text="private words")
    assert result.ephemeral
    assert f"error {text(result).split('error ')[1][:8]} in /log note\nTraceback" in caplog.text
    assert "ValueError" in caplog.text
    assert "private words" not in caplog.text


async def test_turning_a_page_edits_the_card(server):
    for number in range(8):
        await server.kim.slash(server.channel, "log note", text=str(number))
    card = (await server.kim.slash(server.channel, "log show")).response
    await server.kim.click(card, label="Older")
    assert server.channel.last_message.embeds[0].title == "Log, page 2 of 2"


async def test_a_campaign_moves_from_the_terminal_to_discord_and_back(server, game):
    other = server.guild.create_text_channel("other")
    await server.sam.slash(other, "campaign import", file=("a.gz", (HERE / "formats" / "1.jsonl.gz").read_bytes()))
    stopped = await server.sam.slash(other, "wait", days=30, force=True)
    assert "stopped early for a trial" in text(stopped)
    assert not stopped.response.content  # the suspect's player is a user of the terminal
    exported = await server.sam.slash(other, "campaign export")
    assert answer(exported).ephemeral
    file = game.file("b.gz", await answer(exported).attachments[0].read())
    await game(f'/campaign import file:{file}\n= world "Oddment"\n/status\n= says the trial is due')


async def test_a_choice_takes_a_select_and_a_form(server, monkeypatch):
    with_tips(monkeypatch)
    card = (await server.kim.slash(server.channel, "log note", text="porter cook")).response
    select = next(row["components"][0] for row in card.components if row["components"][0]["type"] == 3)
    assert "Cr50 out" in text(
        await server.kim.select(card, [select["options"][1]["value"]], custom_id=select["custom_id"])
    )
    form = await server.kim.click(card, label="Tip (cook)")
    assert "Cr7 out" in text(await server.kim.submit_modal(form, {"amount": "7"}))
