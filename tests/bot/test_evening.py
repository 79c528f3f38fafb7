"""A referee and three players, by taps and forms alone."""

from types import SimpleNamespace

import pytest

from tests.bot.simulated import answer, labels, own_requests, state_of, tap, text, without_permissions

pytestmark = pytest.mark.simcord(shard_count=1, settle_timeout=60)


@pytest.mark.parametrize("permitted", [True, False])
async def test_from_setup_to_a_sale_and_a_trial(simcord_env, permitted):
    env, guild = simcord_env, simcord_env.create_guild()
    ref, kim, sam, lee, zed = (guild.add_member(env.create_user(name)) for name in ("ref", "kim", "sam", "lee", "zed"))
    channel = guild.create_text_channel("table") if permitted else without_permissions(env, guild, "table")
    table, dice = SimpleNamespace(env=env, guild=guild, channel=channel), env.bot.dispatcher.dice

    async def does(user, label, picked=None, faces="", **typed):
        dice.waiting += map(int, faces.split())
        result = await tap(user, channel, label, picked)
        result = await user.submit_modal(result, typed) if typed else result
        assert not result.ephemeral, text(result)
        assert not dice.waiting, text(result)
        return result

    await ref.slash(channel, "setup")
    await does(ref, "Your own ship", name="Marigold", ship=["A"], cash="300k")
    await does(ref, "A file", file=("reach.csv", b"Name,Hex,UWP\nTessaly,0405,B564779-9\nHalcyon,0505,A788895-C"))
    await does(ref, "The ship is at", "Tessaly")
    await does(ref, "Load a crew", text="Tam, engineer\nMara, medic 2")
    for user, form in [
        (kim, {"name": "Ilse", "role": "pilot", "admin": "2"}),
        (sam, {"name": "Dov", "role": "steward", "bribery": "2"}),
        (lee, {"character": ["Mara"]}),
    ]:
        request = answer(await does(user, "Join", **form))
        assert request.content == ref.mention
        await does(ref, "Approve")
        assert (labels(request) == []) == permitted
    await does(kim, "Home")
    assert "Press Join" in text(await tap(zed, channel, "Market"))

    await does(sam, "Market", faces="1 3  2  4 5")
    await does(sam, "Buy for")
    await does(kim, "Export customs", faces="5 5")
    await does(lee, "Passengers and freight", "Halcyon", "2 1 6  5 3 4  2 5 3  4  4 4 3 2 5  3 3 4 5  1 1 1")
    await does(lee, "Take the best load")
    assert "Halcyon" in text(await does(kim, "Jump to", "Halcyon"))
    assert "Arrived at Halcyon" in text(await does(ref, "Approve", faces="3 3  2 2  6 6"))
    await does(sam, "Get an offer", "Liquor", "4 4")
    await does(sam, "Sell")
    await does(kim, "Customs", faces="3 3")
    await does(lee, "Resupply", faces="3 4")
    state = await state_of(table)
    assert (state.world.name, state.cash, state.ship.stores) == ("Halcyon", 504_850, 480 * 7)

    await does(sam, "Market", faces="1 3  2  4 5")
    await does(sam, "Buy for")
    stopped = answer(await does(sam, "Export customs", faces="1 2  4 4"))
    assert stopped.content == sam.mention
    assert (await tap(lee, channel, "Submit")).ephemeral
    assert "Dov is arrested" in text(await does(sam, "Submit", faces="1 1  3 3  2 2"))
    assert (labels(stopped) == []) == permitted
    assert "Ruling" in text(await tap(zed, channel, "Why"))
    await does(sam, "Trial")
    assert "walks free" in text(await does(ref, "Approve", faces="6 6"))
    assert (await state_of(table)).crew[3].records

    told = [message for message in channel.history() if "Purser lacks" in str(message.embeds[0].to_dict())]
    assert len(told) == (0 if permitted else 1)
    assert all("lacks View Channel, Send Messages, Embed" in message.embeds[0].description for message in told)
    assert bool(own_requests(env)) == permitted
