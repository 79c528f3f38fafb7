"""Test play in a direct message, in the simulated Discord."""

import time

import pytest

from bot.storage import retention
from bot.storage.shards import Share
from tests.bot.simulated import answer, keys, press, text

pytestmark = pytest.mark.simcord(shard_count=1)


async def test_a_direct_message_has_its_own_campaign_which_is_never_deleted_for_silence(server):
    user, db = server.env.create_user("ash"), server.dispatcher.db
    welcome = await user.slash("setup")
    home = await press(user, answer(welcome), "sample")
    assert "lacks" not in text(home)
    assert "event" in keys(answer(await user.slash("status")))

    await retention.sweep(db, [], time.time())
    await retention.sweep(db, [], time.time() + 2 * retention.KEPT_AFTER_REMOVAL)
    (own,) = [each for each in await retention.servers(db) if each.startswith(retention.DIRECT)]
    assert "Marigold" in text(await user.slash("status"))
    assert [Share(2, (id,)).holds(own) for id in (0, 1)] == [True, False]
    assert "Marigold" not in text(await server.env.create_user("bo").slash("status"))
