import pytest

from tests.harness import HERE

SCENARIOS = sorted((HERE / "scenarios").rglob("*.txt"))


@pytest.mark.wording
@pytest.mark.parametrize("path", SCENARIOS, ids=lambda path: str(path.relative_to(HERE / "scenarios")))
async def test_scenario(game, path, monkeypatch):
    monkeypatch.chdir(path.parent)
    reply = await game(path.read_text(encoding="utf-8"))
    assert reply.summary["date"]
