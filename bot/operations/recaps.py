"""Sum up what a user has missed, for `/log recap`."""

import asyncio
import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from bot.cards import buttons, heights
from bot.cards.card import Card
from bot.cards.paging import leading_on, require_page
from bot.dispatch.turn import Turn
from bot.operations import own_turn, voyages
from bot.storage import recaps as told
from bot.storage.documents import Entry
from bot.storage.entries import Log
from bot.views import job_board, log, status
from rules.basics import formatting
from rules.basics.records import replace
from rules.engine.steps import Heading, Line, Step, aside
from rules.money import ledger
from rules.state.people import Character
from rules.travel import recaps
from rules.travel.recaps import Call

CALLS = 4  # port calls on a page
FURTHEST = 2_000  # the most log entries that a recap looks back over
OWN_FATES = 4  # the latest that are told of one character


@dataclass
class Story:
    """Collect the port calls of a stretch of the log, and what each wallet gained or lost in it."""

    calls: list[Call] = field(default_factory=list)
    wallets: dict[str, Counter[str]] = field(default_factory=dict)  # by the account's key, and then by memo

    def take(self, entries: Iterator[Entry]) -> None:
        for entry in entries:
            report = entry.report
            if entry.undone or entry.kind not in ("change", "note") or report.opinion:
                continue
            is_a_roll = entry.kind == "note" and not entry.written_note
            recaps.add(self.calls, report, entry.day, formatting.shorten(log.remark(entry), 120), is_a_roll)
            for posting in report.postings:
                self.wallets.setdefault(posting.key, Counter())[posting.memo] += posting.amount


async def recap(turn: Turn, page: int) -> Card:
    """Make a new recap, of all since the user's last one. A later page is a page of that last one."""
    user = turn.caller.person.id
    since, until = await told.latest(turn.db, turn.stored.id, user)
    if page > 1:
        return await page_from(turn, page, since)
    card = await page_from(turn, 1, until, earlier=since if until else None)
    if turn.stored.position > until:
        await told.note(turn.db, turn.stored.id, user, until, turn.stored.position)
    return card


async def page_from(turn: Turn, page: int, since: int, earlier: int | None = None) -> Card:
    """Make one page of what has happened after a log position. `earlier` is where the recap before it began."""
    story, start = Story(), max(since, turn.stored.position - FURTHEST)
    async with turn.db.snapshot() as snapshot:
        snapshot_log = Log(snapshot, turn.stored.id)
        async for chunk in snapshot_log.chunks(with_secrets=False, start=start + 1):
            await asyncio.to_thread(story.take, chunk)
        # The track starts at the port where the user last saw the ship.
        stops = sum(call.world is not None for call in story.calls)
        track = await snapshot_log.arrivals(stops + 1) if stops and page == 1 else []
    pages = require_page(page, len(story.calls), CALLS, "recap")
    card = turn.view(Card(_title(story.calls, since), private=True))
    if page == 1:
        card = (await own_turn.added_to(turn, card)).plus(*_own_lines(turn, story))
    shown = story.calls[::-1][(page - 1) * CALLS : page * CALLS]
    paragraphs = [await _call_lines(turn, call) for call in shown]
    card = card.offering(buttons.HOME)
    card = card.offering(buttons.LAST_RECAP.about(f"1|{earlier}")) if earlier is not None and not shown else card
    card = card.plus(*(step for lines in paragraphs[:1] for step in lines))
    if (picture := await voyages.draw_track(turn, track)) and heights.fits(replace(card, files=[picture])):
        card = replace(card, files=[picture])
    card = card.plus(*(step for lines in paragraphs[1:] for step in lines))
    if page == 1 and story.calls:
        card = card.plus(Heading(f"Now: {status.where_and_when(turn.game)}"), *_standing(turn, story))
    if page == pages and start > since:
        card = card.plus(aside("There is more before that, which `/log show` has."))
    card = leading_on(card, buttons.RECAP_PAGES, page, page < pages, str(since))
    return replace(card, again=json.dumps([buttons.RECAP_PAGES.more.about(f"{page}|{since}").id]))


def _title(calls: list[Call], since: int) -> str:
    """Count the port calls, and all that a user must not miss."""
    if not calls:
        return "Nothing has happened since your last recap" if since else "Nothing has happened yet"
    ports, entries = sum(call.world is not None for call in calls), sum(call.entries for call in calls)
    counts = [
        formatting.count(ports, "port call") if ports else f"{entries:,} {'entry' if entries == 1 else 'entries'}"
    ]
    fates = Counter(fate.kind for call in calls for fate in call.fates if fate.kind != "other")
    counts += [formatting.count(count, kind) + " of the ship" * (kind == "plunder") for kind, count in fates.items()]
    return f"{'Since your last recap' if since else 'The story so far'}: {formatting.listing(counts)}"


def _own_lines(turn: Turn, story: Story) -> list[Step]:
    """Tell what happened to each of the user's characters, and to their wallets."""
    own = [member for member in turn.game.crew if member.played_by(turn.caller.person)]
    return [step for member in own for step in (Heading(f"Your character, {member.name}"), *_lines_of(member, story))]


def _lines_of(member: Character, story: Story) -> list[Step]:
    fates = [f"{fate.text}." for call in story.calls for fate in call.fates if member.id in fate.whose]
    steps: list[Step] = [Line(" ".join(fates[-OWN_FATES:]))] if fates else []
    if moved := story.wallets.get(ledger.wallet(member).key):
        largest = sorted(moved.items(), key=lambda pair: -abs(pair[1]))
        sums = [
            f"{formatting.credits(abs(amount))} {'out' if amount < 0 else 'in'} ({memo})"
            for memo, amount in largest[:3]
        ]
        sums += [f"{len(largest) - 3} smaller sums"] if largest[3:] else []
        steps.append(Line(f"{formatting.listing(sums)}. It holds {formatting.credits(member.wallet)}.", "Wallet"))
    return steps


async def _call_lines(turn: Turn, call: Call) -> list[Step]:
    """Tell one port call, under a heading with its world, its date and its profit."""
    world = None if call.world is None else await turn.worlds.get(call.world)
    heading = f"{world.label}, {formatting.date(call.day)}" if world else f"Earlier, from {formatting.date(call.day)}"
    story = Line(call.paragraph) if call.paragraph else aside("Quiet.")
    return [Heading(heading + (f": {formatting.result(call.profit)} in business" if call.profit else "")), story]


def _standing(turn: Turn, story: Story) -> list[Step]:
    game, profit, stolen = turn.game, sum(each.profit for each in story.calls), sum(each.stolen for each in story.calls)
    told = f". Business made a {formatting.result(profit)} in all that time" if profit else ""
    told += f". {formatting.credits(stolen)} was taken by force" if stolen else ""
    purse = [] if game.cash is None else [Line(formatting.credits(game.cash) + told, "Purse")]
    return [*purse, *status.crew(game), *job_board.in_brief(game)]
