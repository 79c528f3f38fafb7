"""Play a referee and three players, by taps and forms alone."""

from types import SimpleNamespace

import pytest

from bot.cards.text import escape
from rules.engine import manual
from tests.bot.simulated import answer, keys, own_requests, state_of, tap, text, without_permissions

pytestmark = pytest.mark.simcord(shard_count=1, settle_timeout=60)


@pytest.mark.parametrize("permitted", [True, False])
async def test_from_setup_to_a_sale_and_a_trial(simcord_env, refusal_of, permitted):
    env, guild = simcord_env, simcord_env.create_guild()
    ref, kim, sam, lee, zed = (guild.add_member(env.create_user(name)) for name in ("ref", "kim", "sam", "lee", "zed"))
    channel = guild.create_text_channel("table") if permitted else without_permissions(env, guild, "table")
    table, dice = SimpleNamespace(env=env, guild=guild, channel=channel), env.bot.dispatcher.dice

    async def does(user, key, picked=None, faces="", **typed):
        dice.waiting += map(int, faces.split())
        result = await tap(user, channel, key, picked)
        result = await user.submit_modal(result, typed) if typed else result
        assert not result.ephemeral, text(result)
        assert not dice.waiting, text(result)
        return result

    await ref.slash(channel, "setup")
    await does(ref, "start", name="Marigold", ship=["A"], cash="300k")
    await does(ref, "file", file=("reach.csv", b"Name,Hex,UWP\nTessaly,0405,B564779-9\nHalcyon,0505,A788895-C"))
    await does(ref, "where", "Tessaly")
    await does(ref, "crew", text="Tam, engineer\nMara, medic 2")
    for user, form in [
        (kim, {"name": "Ilse", "role": "pilot", "admin": "2"}),
        (sam, {"name": "Dov", "role": "steward", "bribery": "2"}),
        (lee, {"character": ["Mara"]}),
    ]:
        request = answer(await does(user, "join", **form))
        assert request.content == ref.mention
        await does(ref, "approve")
        assert (keys(request) == []) == permitted
    await does(kim, "home")
    assert refusal_of(await tap(zed, channel, "market")) == "not_a_player"

    await does(sam, "market", faces="1 3  2  4 5")
    await does(sam, "buy")
    await does(kim, "export", faces="5 5")
    await does(lee, "traffic", "Halcyon", "2 1 6  5 3 4  2 5 3  4  4 4 3 2 5  3 3 4 5  1 1 1")
    await does(lee, "load")
    assert "Halcyon" in text(await does(kim, "jump", "Halcyon"))
    await does(ref, "approve", faces="3 3  2 2  6 6")
    assert (await state_of(table)).world.name == "Halcyon"
    await does(sam, "offer", "Liquor", "4 4")
    await does(sam, "sell")
    await does(kim, "customs", faces="3 3")
    await does(lee, "resupply", faces="3 4")
    state = await state_of(table)
    assert (state.world.name, state.cash, state.ship.stores) == ("Halcyon", 504_850, 480 * 7)

    await does(sam, "market", faces="1 3  2  4 5")
    await does(sam, "buy")
    stopped = answer(await does(sam, "export", faces="1 2  4 4"))
    assert stopped.content == sam.mention
    assert (await tap(lee, channel, "inspect")).ephemeral
    await does(sam, "inspect", faces="1 1  3 3  2 2")
    assert (await state_of(table)).crew[3].where == "custody"
    assert (keys(stopped) == []) == permitted
    why = text(await tap(zed, channel, "why"))
    assert any(escape(ruling.why) in why for ruling in manual.RULINGS.values())
    await does(sam, "trial")
    await does(ref, "approve", faces="6 6")
    dov = (await state_of(table)).crew[3]
    assert (dov.where, dov.case.stage, len(dov.records)) == ("aboard", "closed", 1)

    cards = [str(message.embeds[0].to_dict()) for message in channel.history()]
    told = [card for card in cards if "View Channel" in card]
    assert len(told) == (0 if permitted else 1)
    assert all("Send Messages" in card and "Embed Links" in card for card in told)
    assert bool(own_requests(env)) == permitted
