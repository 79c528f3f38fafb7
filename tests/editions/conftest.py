import pytest

# Both worlds are so plain that they give no modifier and are in no trade class but non-industrial.
START = """
    /campaign start name:Marigold ship:A cash:5000000 edition:{}
    /world add name:Here uwp:C777400-7 hex:0405
    /world add name:There uwp:C777400-7 hex:0505
    /crew add name:Dov player:sam
    /books open payments:0
"""


@pytest.fixture
async def mongoose(game):
    await game(START.format("mongoose"))
    return game


@pytest.fixture
async def cepheus(game):
    await game(START.format("cepheus"))
    return game


async def with_ones(game, line, first=""):
    """Play a line whose dice show `first` and then ones, and return its throws by label."""
    await game(f"dice {first} {'1 ' * 400}")
    reply = await game.line(line)
    game.session.dice.waiting.clear()
    assert reply.ok, reply.text
    return {throw["label"]: throw for throw in reply.throws}


def modifier(throw):
    return throw["total"] - sum(throw["faces"])
