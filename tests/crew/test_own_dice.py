"""Test `/dice`, with which users give the faces of their own dice."""

import pytest

from tests.harness import open_game


@pytest.fixture
async def table(crew):
    await crew("/campaign rule name:own_dice value:on\nas ann")
    return crew


async def test_purser_throws_the_rest_and_marks_the_typed_faces(table):
    await table("""
        /cargo add name:Wool
        /dice 1,2 2
        = private
        dice 2 3 4
        /customs
        = drew 1 2 2 2 3 4
        = shows (1)(2)
        = shows (2)[2]
        /log show
        pick entry #8
        = shows (2)[2]
    """)


async def test_faces_outlast_a_restart_and_an_action_with_no_throw(table, tmp_path):
    await table("/dice 6 5\n/log note Hello")
    async with open_game(tmp_path) as again:
        await again("as ann\n/roll 2D\n= drew 6 5\ndice 1 1\n/roll 2D")


@pytest.mark.parametrize(
    "between",
    [
        "/dice",
        "/roll 1D secret:true",
        "/encounter\nas referee\n/undo",
        "/campaign forget\npress confirm",
        "as referee\n/campaign rule name:own_dice value:off\n/campaign rule name:own_dice value:on",
    ],
)
async def test_faces_are_not_kept(table, between):
    await table("/dice 6 6 6 6 6 6")
    for line in between.splitlines():
        assert (await table.line(line)).ok
    await table("as ann\ndice 1 2\n/roll 2D\n= totals 3")


async def test_an_approved_request_takes_the_askers_faces(table):
    await table("""
        as referee
        /campaign access players
        /dice 1 1
        as ann
        /dice 6 6
        /bribe who:Dov
        = buttons approve
        as referee
    """)
    assert (await table.line("press approve")).dice[:2] == [6, 6]
    await table("/roll 2D\n= drew 1 1")
