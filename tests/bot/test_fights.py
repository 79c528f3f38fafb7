"""Play a fight in the simulated Discord."""

import pytest

from tests.bot.simulated import answer, controls, state_of, tap
from tests.loopback import key_of

pytestmark = pytest.mark.simcord(shard_count=1)


async def test_a_round_of_three_against_three_posts_one_message_and_two_taps_at_once_both_count(server):
    channel, ref = server.channel, server.ref
    await ref.slash(channel, "crew add", name="Dov", player=server.sam)
    await ref.slash(channel, "crew add", name="Mara")
    for name in ("Ilse", "Dov", "Mara"):
        await ref.slash(channel, "gear add", item="Revolver", who=name)
    await tap(ref, channel, "home")
    server.dispatcher.dice.waiting += [1, 1] + [5, 5, 2, 2] * 3 + [1, 1] * 3
    form = await tap(ref, channel, "more", "Start a fight")
    card = answer(await ref.submit_modal(form, {"kind": ["Guard"], "count": ["3"], "edge": ["ambush crew"]}))
    before = len(channel.history())
    select = next(control for control in controls(card) if key_of(control) == "attack")
    for user in (server.kim, server.sam):  # both pick from the card as it first was
        await user.select(card, [select["options"][0]["value"]], custom_id=select["custom_id"])
    assert sum(stance.dealt > 0 for stance in (await state_of(server)).fight.stances) == 2
    await tap(ref, channel, "attack", "Guard 2")
    assert len(channel.history()) == before
    new = answer(await tap(ref, channel, "foes"))
    assert len(channel.history()) == before + 1
    assert all(user.mention in new.content for user in (server.kim, server.sam))
