"""Play lines through the real cogs and a real database, as `purser play --json` does."""

import csv
import io
import json
from collections import Counter
from contextlib import asynccontextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest

import cogs
from bot.dispatch.dispatcher import Dispatcher
from bot.storage.database import open_database
from bot.storage.documents import dump_campaign
from bot.terminal.session import Session
from rules import ScriptedDice

HERE = Path(__file__).parent
SHARED = HERE.parent.parent / "shared"
WORDING = ("says", "hides", "title")
NO_MAP = "http://127.0.0.1:9"  # tests that fetch a sector put their own server's address here

# A ship in port at law 9, with a presenter, a briber and two legal lots.
TRADER = """
/campaign start name:Marigold ship:A cash:150000
/world add name:Korvath uwp:B564779-9 bases:N hex:0102
/world add name:Brisk uwp:C562444-8 hex:0101
/crew add name:Ilse player:kim admin:2
/crew add name:Dov player:sam bribery:2
/cargo add name:Textiles
/cargo add name:Liquor
"""


# A Free Trader with its books open. Tessaly is agricultural and rich, Halcyon rich, and Cinder has no fuel at all.
BOOKS = """
/campaign start name:Marigold ship:A cash:1000000
/world add name:Tessaly uwp:B564779-9 hex:0405 gas_giants:0
/world add name:Halcyon uwp:A788895-C hex:0505 gas_giants:2
/world add name:Cinder uwp:E200100-7 hex:0404 gas_giants:0
/crew add name:Ilse player:kim role:pilot skill:3 admin:2
/crew add name:Dov player:sam role:steward bribery:1
/books open
"""


def needs_shared(name):
    return pytest.mark.skipif(not (SHARED / name).exists(), reason=f"../shared/{name} is absent")


class Game:
    """Play a scenario with `await game(script)`, which returns the last reply.

    A line that starts with `=` checks the reply before it:

    = FIELD JSON          a field of the JSON summary, such as `= cash 500` or `= cargo.Liquor "landed"`
    = state.PATH JSON     the stored state
    = posted JSON         the newest entry's postings: [[ACCOUNT KEY, AMOUNT, CATEGORY], ...]
    = throws JSON         each throw: [[TOTAL, TARGET, PASSED], ...]; `= throws.0.label "Pilfering"` reads one field
    = totals 9 7          the total of each throw; `= drew 6 5` names faces that no `dice` line gave
    = refused [CODE]      the line is refused privately, and changes nothing; `= maybe-refused` allows either
    = buttons KEYS        also `no-buttons`, `selects` and `no-selects`
    = pings NAMES, = cites RULING, = private, = public, = tone TONE
    = shows DATA          the card has this figure, name or command; `= omits DATA` is the opposite
    = says TEXT           the card has these words; also `hides` and `title`. Only for tests marked `wording`

    A line must succeed unless `= refused` follows it, and it must draw exactly the faces of the `dice` lines before it.
    """

    may_check_wording = True  # conftest.py switches it off for each test that is not marked `wording`

    def __init__(self, session, folder):
        self.session, self.folder, self.db = session, folder, session.dispatcher.db

    async def line(self, line):
        """Play one line, with only the checks that hold for every line."""
        reply = await self.session.play(line)
        assert reply.card.refusal != "internal_error", f"{line}: a crash, see the captured log"
        assert not self.session.wasted, f"{line}: a refusal drew dice, which is a free reroll\n{reply.card.steps}"
        shown = [face for throw in reply.card.throws for face in throw.faces]
        assert shown == reply.dice, f"{line}: every die that is drawn must be shown"
        return SimpleNamespace(**await self.session.as_json(reply), card=reply.card)

    async def turn(self):
        return await self.session.dispatcher.turn(self.session.caller)

    async def state(self):
        turn = await self.turn()
        return turn.game, await turn.worlds.all()

    async def __call__(self, script):
        steps = []
        for line in filter(None, map(str.strip, script.splitlines())):
            if line.startswith("="):
                steps[-1][1].append(line[1:].strip().partition(" ")[::2])
            elif not line.startswith("#"):
                steps.append((line, []))
        for line, checks in steps:
            refused = any(word == "refused" for word, _ in checks)
            faces, before = list(self.session.dice.waiting), await self.state() if refused else None
            reply = await self.line(line)
            assert reply.ok != refused or ("maybe-refused", "") in checks, f"{line}\n{reply.text}"
            if refused:
                assert reply.private
                assert await self.state() == before
            elif reply.ok and not line.startswith("dice ") and "drew" not in dict(checks):
                assert reply.dice == faces, f"{line}\n{reply.text}"
            if any(word.startswith(("state.", "posted")) for word, _ in checks):
                await self._add_state(reply)
            for word, rest in checks:
                assert word not in WORDING or self.may_check_wording, f"`= {word}` needs @pytest.mark.wording"
                assert _holds(word, rest, reply), f"{line}\nexpected: {word} {rest}\n{_described(reply)}"
        return reply

    async def _add_state(self, reply):
        turn = await self.turn()
        reply.summary["state"] = json.loads(dump_campaign(turn.game))["campaign"]
        postings = (await turn.log.at(turn.stored.position)).report.postings
        reply.summary["posted"] = [[posting.key, posting.amount, posting.category] for posting in postings]

    async def ledger(self):
        """Return the rows of ledger.csv that move money."""
        sheet = contents(await self("/log export"), 1).decode("utf-8-sig")
        return [row for row in csv.DictReader(io.StringIO(sheet)) if row["Credits"]]

    async def balances(self):
        """Add up the ledger under each account's name."""
        found = Counter()
        for row in await self.ledger():
            found[row["Account"]] += int(row["Credits"])
        return {name: balance for name, balance in found.items() if balance}

    def file(self, name, content):
        path = self.folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return f'"{path}"'


def cited(reply):
    return {step.label for step in reply.card.steps if getattr(step, "style", "") == "ruling"}


def _described(reply):
    return f"{reply.text}\nrefusal: {reply.refusal}\nthrows: {reply.throws}\n{reply.summary}"


def _holds(word, rest, reply):
    text, keys = reply.text.casefold(), set(rest.split())
    known = {
        "says": rest.casefold() in text,
        "shows": rest.casefold() in text,
        "omits": rest.casefold() not in text,
        "refused": rest in ("", reply.refusal),
        "maybe-refused": True,
        "tone": rest == reply.card.tone,
        "hides": rest.casefold() not in text,
        "title": rest.casefold() in reply.card.title.casefold(),
        "buttons": keys <= set(reply.buttons),
        "no-buttons": not keys & set(reply.buttons),
        "selects": keys <= set(reply.selects),
        "no-selects": not keys & set(reply.selects),
        "pings": keys == {person.name for person in reply.card.ping},
        "cites": rest in cited(reply),
        "private": reply.private,
        "public": not reply.private,
    }
    if word in known:
        return known[word]
    if word in ("totals", "drew"):
        found = reply.dice if word == "drew" else [throw["total"] for throw in reply.throws]
        return found == list(map(int, rest.split()))
    if word == "throws":
        return [[throw["total"], throw["target"], throw["passed"]] for throw in reply.throws] == json.loads(rest)
    found = reply.summary | {"throws": reply.throws}
    for key in word.split("."):
        found = found[int(key)] if isinstance(found, list) else (found or {}).get(key)
    return found == json.loads(rest)


@asynccontextmanager
async def open_game(folder, database="purser.db", then=None):
    async with open_database(folder / database) as db:
        dice = ScriptedDice(then=then)
        yield Game(Session(Dispatcher(db, dice, NO_MAP, cogs.REGISTRY.job_of), dice, folder / "out"), folder)


def contents(reply, index=0):
    return Path(reply.files[index]).read_bytes()
