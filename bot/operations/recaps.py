"""Sum up what a user has missed, for `/log recap`."""

import asyncio
from collections.abc import Iterator

from bot.cards import buttons
from bot.cards.card import Card
from bot.cards.paging import page_buttons, require_page
from bot.dispatch import pending
from bot.dispatch.turn import Turn
from bot.operations import voyages
from bot.storage.documents import Entry
from bot.storage.entries import Log
from bot.views import job_board, log
from rules.basics import formatting
from rules.basics.records import replace
from rules.engine.steps import Heading, Line, Step, aside
from rules.travel import recaps
from rules.travel.recaps import Call

CALLS = 4  # port calls on a page
FURTHEST = 2_000  # the most log entries that a recap looks back over


async def recap(turn: Turn, page: int) -> Card:
    """Make one page of what has happened since the user last acted, by port call. Page 1 has the latest calls."""
    calls: list[Call] = []

    def sum_up(entries: Iterator[Entry]) -> None:
        for entry in entries:
            if not entry.undone and entry.kind in ("change", "note") and not entry.report.opinion:
                typed = log.remark(entry) if entry.written_note or entry.kind == "change" else ""
                recaps.add(calls, entry.report, entry.day, formatting.shorten(typed, 120))

    async with turn.db.snapshot() as snapshot:
        snapshot_log = Log(snapshot, turn.stored.id)
        since = max(await snapshot_log.last_by(turn.caller.person.id), turn.stored.position - FURTHEST)
        async for chunk in snapshot_log.chunks(with_secrets=False, start=since + 1):
            await asyncio.to_thread(sum_up, chunk)
        # The track starts at the port where the user last saw the ship.
        stops = sum(call.world is not None for call in calls)
        track = await snapshot_log.arrivals(stops + 1) if stops and page == 1 else []
    pages = require_page(page, len(calls), CALLS, "recap")
    shown = calls[max(len(calls) - page * CALLS, 0) : len(calls) - (page - 1) * CALLS]
    card = Card(_title(calls), [step for call in shown for step in await _call_lines(turn, call)])
    card = (
        card.plus(Heading("As things stand"), *job_board.in_brief(turn.game)) if page == 1 and turn.game.jobs else card
    )
    if picture := await voyages.draw_track(turn, track):
        card = replace(card, files=[picture])
    card = card.offering(*page_buttons(buttons.RECAP_PAGES, page, page < pages), buttons.HOME)
    return turn.view(await _with_what_waits(turn, card) if page == 1 else card)


def _title(calls: list[Call]) -> str:
    if not calls:
        return "Nothing has happened since you last acted"
    ports, entries = sum(call.world is not None for call in calls), sum(call.entries for call in calls)
    what = formatting.count(ports, "port call") if ports else f"{entries:,} {'entry' if entries == 1 else 'entries'}"
    profit = sum(call.profit for call in calls)
    return f"Since you last acted: {what}" + (f", {formatting.result(profit)}" if profit else "")


async def _call_lines(turn: Turn, call: Call) -> list[Step]:
    """Tell one port call, under a heading with its world, its date and its profit."""
    world = None if call.world is None else await turn.worlds.get(call.world)
    heading = f"{world.label}, {formatting.date(call.day)}" if world else f"From {formatting.date(call.day)}"
    story = Line(call.paragraph) if call.paragraph else aside("Quiet.")
    return [Heading(heading + (f": {formatting.result(call.profit)}" if call.profit else "")), story]


async def _with_what_waits(turn: Turn, card: Card) -> Card:
    """Add to a card the decisions and requests that wait for this user, or for the whole table."""
    user = turn.caller.person.id
    mine = [
        wait for wait in await pending.everything(turn) if not wait.users or any(each.id == user for each in wait.users)
    ]
    return card.plus(Heading("Waiting for you, on the home card"), *(wait.line_in_full for wait in mine))
