import pytest

from tests.harness import HERE


@pytest.mark.parametrize(
    "name", ["life-support", "port-call", "marigold", "space", "books", "people", "borders", "faults/game"]
)
async def test_scenario(game, name):
    reply = await game((HERE / "scenarios" / f"{name}.txt").read_text(encoding="utf-8"))
    assert reply.summary["date"]
