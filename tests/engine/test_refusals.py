import ast
import re

from tests.harness import HERE

REFUSALS = ("Refusal", "Stale", "NotAPlayer")


def test_every_refusal_in_the_source_has_a_code():
    calls = [
        (path, node)
        for package in ("bot", "cogs", "rules")
        for path in (HERE.parent / package).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] in REFUSALS
    ]
    assert len(calls) > 300
    for path, call in calls:
        codes = [keyword.value for keyword in call.keywords if keyword.arg == "code"]
        assert codes, f"{path}, line {call.lineno}"
        if isinstance(codes[0], ast.Constant):
            assert re.fullmatch("[a-z0-9_]{4,30}", codes[0].value)


async def test_json_gives_the_code_of_a_refusal_and_no_throws(books):
    reply = await books("/trade buy goods:Silk price:2MCr\n= refused not_enough_cash")
    assert (reply.refusal, reply.throws) == ("not_enough_cash", [])


async def test_json_gives_each_throw_with_its_target(game):
    reply = await game("dice 3 4\n/roll 2D+1 9+")
    assert reply.refusal is None
    assert [{**throw, "label": ""} for throw in reply.throws] == [
        {"label": "", "faces": [3, 4], "total": 8, "target": 9, "passed": False}
    ]
    await game("dice 6 5\n/roll D66\n= throws [[65, null, null]]")
