"""Test the real bot in a simulated Discord."""

import asyncio
import gc
import re

import discord
import pytest

from bot.discord_app.client import Purser
from rules.basics import limits
from rules.state.campaign import FIRST_DAY
from tests.bot.simulated import answer, controls, keys, press, state_of, tap, text, thread_of
from tests.engine.test_decisions import with_tips
from tests.harness import HERE

pytestmark = pytest.mark.simcord(shard_count=1, settle_timeout=60)


async def stopped_at_customs(server):
    server.dispatcher.dice.waiting += [2, 2, 4, 4]
    return await server.ref.slash(server.channel, "customs")


async def test_a_roll_is_an_embed_and_a_pause_pings_only_the_decider(server):
    result = await stopped_at_customs(server)
    assert "`[2][2]`" in text(result)
    assert result.response.content == server.kim.mention
    assert not result.ephemeral


@pytest.mark.wording
async def test_a_throw_and_a_refusal_in_an_embed(server):
    assert "**General check:** `[2][2]` = 4, and it needs 9 → failed" in text(await stopped_at_customs(server))
    assert text(await server.kim.slash(server.channel, "books open")).startswith("Nothing changed\nOnly the referee")


async def test_a_player_is_refused_a_referees_command_in_private(server, refusal_of):
    result = await server.kim.slash(server.channel, "lsu week", force=True)
    assert result.ephemeral
    assert refusal_of(result) == "referee_only"
    assert "008-1105" in text(await server.ref.slash(server.channel, "lsu week"))


async def test_a_button_works_after_a_restart_and_only_once(server, refusal_of):
    card = (await stopped_at_customs(server)).response
    await server.env.restart_bot(Purser(server.dispatcher))
    assert (await press(server.sam, card, "inspect")).ephemeral
    server.dispatcher.dice.waiting += [6, 6]
    # So that the card keeps its buttons.
    server.env.inject_error("PATCH", "/channels/*/messages/*", status=404, code=10008, times=2)
    assert not (await press(server.kim, card, "inspect")).ephemeral
    assert [lot.where for lot in (await state_of(server)).cargo] == ["landed"]
    again = await press(server.kim, card, "inspect")
    assert refusal_of(again) == "choice_settled"
    assert "kim" in text(again)


async def test_autocomplete(server):
    assert await server.sam.autocomplete(server.channel, "customs", "who", "il") == [{"name": "Ilse", "value": "Ilse"}]
    (world,) = await server.sam.autocomplete(server.channel, "money fetch", "from", "KOR")
    assert world["value"] == "Korvath (0102)"


async def test_a_form_takes_a_lot_a_line_even_across_a_restart(server, refusal_of):
    shown = await server.ref.slash(server.channel, "cargo form", where="dockside")
    await server.env.restart_bot(Purser(server.dispatcher))
    added = await server.ref.submit_modal(shown, {"text": "Silk, 2.5t\n\nRifles, 2, Cr1,500, 6\nOre;1;2k"})
    assert "Cr1,500" in text(added)
    assert [
        (lot.name, lot.where, lot.tons, lot.value, lot.banned_at) for lot in (await state_of(server)).cargo[1:]
    ] == [
        ("Silk", "dockside", 2.5, None, None),
        ("Rifles", "dockside", 2, 1500, 6),
        ("Ore", "dockside", 1, 2000, None),
    ]
    again = await server.ref.submit_modal(
        await server.ref.slash(server.channel, "cargo form"), {"text": "Tea\nGin, lots"}
    )
    assert refusal_of(again) == "bad_line"
    assert re.search(r"\b2\b", text(again))


@pytest.mark.wording
async def test_the_words_for_a_new_lot(server):
    added = await server.kim.slash(server.channel, "cargo form", lots="Rifles, 2, Cr1,500, 6", where="dockside")
    assert "dockside, 2 tons, Cr1,500, banned at law 6, plainly illegal here" in text(added)


async def test_a_thread_uses_its_parents_campaign_until_it_starts_its_own(server):
    thread = await thread_of(server, server.channel, "by post")
    await server.ref.slash(thread, "lsu week")
    assert (await state_of(server)).day == FIRST_DAY + 7
    await server.ref.slash(thread, "campaign start", name="Sidecar")
    home = text(await server.kim.slash(thread, "status"))
    assert "Sidecar" in home
    assert "001-1105" in home
    assert "Marigold" in text(await server.kim.slash(server.channel, "status"))


async def test_two_servers_cannot_see_each_other(server):
    other = server.env.create_guild("Other")
    ref, channel = other.add_member(server.ref.user), other.create_text_channel("table")
    assert "start" in keys(answer(await ref.slash(channel, "status")))
    assert await ref.autocomplete(channel, "jump", "to", "") == []
    assert "entry" not in keys(answer(await ref.slash(channel, "log search", text="Korvath")))
    assert "entry" in keys(answer(await server.ref.slash(server.channel, "log search", text="Korvath")))


async def test_linking_a_channel(server):
    other = server.guild.create_text_channel("other")
    assert (await server.kim.slash(other, "campaign link", channel=server.channel)).ephemeral
    await server.ref.slash(other, "campaign link", channel=server.channel)
    assert "Marigold" in text(await server.kim.slash(other, "status"))


async def test_manage_server_can_take_over(server):
    role = server.guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
    admin = server.guild.add_member(server.env.create_user("admin"), roles=[role])
    assert (await server.sam.slash(server.channel, "campaign referee")).ephemeral
    assert not (await admin.slash(server.channel, "campaign referee")).ephemeral
    assert [referee.name for referee in (await state_of(server)).referees] == ["ref", "admin"]
    await admin.slash(server.channel, "campaign referee", user=server.ref, remove=True)
    assert (await server.ref.slash(server.channel, "lsu week")).ephemeral


async def test_users_text_stays_text(server):
    name = "*x* @everyone <@1> [a](b) `c` ~~d~~ ||e|| _f_"
    result = await server.ref.slash(server.channel, "cargo add", name=name)
    assert "\\*x\\* @\u200beveryone \\<@\u200b1\\> \\[a\\](b) \\`c\\` \\~\\~d\\~\\~ \\|\\|e\\|\\| \\_f\\_" in text(
        result
    )
    assert not result.response.content
    assert "\\# big" in text(await server.ref.slash(server.channel, "log note", text="# big"))


async def test_files_go_both_ways_and_a_picture_has_alt_text(server):
    await server.ref.slash(server.channel, "world import", file=("s.csv", b"Name,Hex,UWP\nKorvath,0102,A000000-0"))
    assert (await state_of(server)).world.uwp == "A000000-0"
    (picture,) = answer(await server.kim.slash(server.channel, "world map")).attachments
    assert picture.description


async def test_a_slow_refusal_is_still_private(server, monkeypatch):
    async def slow(*_):
        await asyncio.sleep(0.4)
        return b"nothing"

    monkeypatch.setattr("bot.files.traveller_map.worlds", slow)
    result = await server.ref.slash(server.channel, "world import", sector="Spin")
    assert result.response is None  # the public placeholder is gone
    assert answer(result).ephemeral
    seen = [embed.description for message in server.channel.history(viewer=server.kim) for embed in message.embeds]
    assert answer(result).embeds[0].description not in seen


async def test_only_costly_commands_are_rate_limited(server, refusal_of):
    for _ in range(limits.COSTLY_A_MINUTE):
        assert answer(await server.kim.slash(server.channel, "world export")).attachments
    assert refusal_of(await server.kim.slash(server.channel, "world export")) == "too_often"
    assert "Marigold" in text(await server.kim.slash(server.channel, "status"))
    assert answer(await server.sam.slash(server.channel, "world export")).attachments


async def test_a_fault_gives_an_id_that_finds_its_traceback_without_the_players_text(server, monkeypatch, caplog):
    monkeypatch.setattr("rules.campaign.setup.note", lambda game, scene, text, *_: int(text))
    result = await server.kim.slash(server.channel, "log note", text="private words")
    assert result.ephemeral
    (incident,) = re.findall(r"\b[0-9a-f]{8}\b", text(result))
    assert f"error {incident} in /log note\nTraceback" in caplog.text
    assert "ValueError" in caplog.text
    assert "private words" not in caplog.text


async def test_pages_are_turned_in_private_and_leave_the_tables_card_alone(server):
    for number in range(20):
        await server.kim.slash(server.channel, "log note", text=str(number))
    card = (await server.kim.slash(server.channel, "log show")).response
    await tap(server.sam, server.channel, "next")
    second = server.channel.history(viewer=server.sam)[-1]
    await tap(server.sam, server.channel, "previous")
    first = server.channel.history(viewer=server.sam)[-1]
    assert first.id == second.id
    assert "previous" not in keys(first)
    assert server.channel.history(viewer=server.kim)[-1].id == card.id


async def test_a_campaign_moves_from_the_terminal_to_discord_and_back(server, game):
    other = server.guild.create_text_channel("other")
    await server.sam.slash(other, "campaign import", file=("a.gz", (HERE / "formats" / "1.jsonl.gz").read_bytes()))
    stopped = await server.sam.slash(other, "wait", days=30, force=True)
    assert "trial" in keys(answer(stopped))
    assert not stopped.response.content  # the suspect's player is a user of the terminal
    exported = await server.sam.slash(other, "campaign export")
    assert answer(exported).ephemeral
    file = game.file("b.gz", await answer(exported).attachments[0].read())
    await game(f'/campaign import file:{file}\n= world "Oddment"\n= date "024-1105"\n/status\n= buttons trial')


async def test_a_choice_takes_a_select_and_a_form(server, monkeypatch):
    with_tips(monkeypatch)
    card = (await server.kim.slash(server.channel, "log note", text="porter cook")).response
    select = next(row["components"][0] for row in card.components if row["components"][0]["type"] == 3)
    await server.kim.select(card, [select["options"][1]["value"]], custom_id=select["custom_id"])
    assert (await state_of(server)).cash == 149_950
    cook = next(control for control in controls(card) if "cook" in control.get("label", ""))
    await server.kim.submit_modal(await server.kim.click(card, custom_id=cook["custom_id"]), {"amount": "7"})
    assert (await state_of(server)).cash == 149_943


async def test_an_answered_interaction_is_freed_without_the_garbage_collector(server):
    def interactions():
        return sum(isinstance(each, discord.Interaction) for each in gc.get_objects())

    gc.collect()
    gc.disable()
    try:
        before = interactions()
        for _ in range(10):
            await server.ref.slash(server.channel, "roll", dice="0")
        assert interactions() - before < 5
    finally:
        gc.enable()
