"""Declare the `/log` commands and their buttons."""

from discord.app_commands import Range
from discord.ext import commands

from bot.cards import brevity, buttons
from bot.cards.card import Card, next_step
from bot.cards.controls import Press
from bot.cards.paging import leading_on, page_of, require_page
from bot.commands.options import Name, Page
from bot.commands.registry import button, command
from bot.dispatch.turn import Turn
from bot.files import log_export
from bot.operations import corrections, notes, own_turn, recaps
from bot.pictures import drawing
from bot.storage.entries import Log as Entries
from bot.storage.worlds import Worlds
from bot.views import log
from rules.basics import formatting, limits, parsing
from rules.basics.records import replace
from rules.campaign import setup
from rules.dice import chance
from rules.engine import manual
from rules.engine.rights import LOOK, REFEREE, SECRET, TALK
from rules.engine.steps import Line

EntryNumber = Range[int, 1, 10**9]


class Log(commands.GroupCog, name="log", description="The shared log of everything that happened."):
    @command(LOOK.but(SECRET))
    async def show(self, turn: Turn, page: Page = 1, entry: EntryNumber | None = None, secret: bool = False) -> Card:
        """Show the latest entries of the log, or one entry in full.

        Args:
            page: Further back (1 is the latest).
            entry: The number of one entry, to see all its dice.
            secret: Referee: list the secrets that are still to be revealed.
        """
        if secret:
            return await _secrets_page(turn, page)
        if entry is None:
            return await _log_page(turn, page)
        return turn.view(await corrections.in_full(turn, entry))

    @command(REFEREE)
    async def reverse(self, turn: Turn, entry: EntryNumber) -> Card:
        """Take back the money of an old entry, dated today. Nothing else changes.

        Args:
            entry: The entry's number, which /log show and each card's footer give.
        """
        return await corrections.reverse(turn, entry)

    @command(TALK)
    async def note(self, turn: Turn, text: Range[str, 1, limits.NOTE], pin: bool = False) -> Card:
        """Write a note in the log.

        Args:
            text: What to remember.
            pin: Keep it on the home card, which shows the latest three.
        """
        return await turn.play(setup.note, text, pin, turn.audience())

    @command(LOOK, private=True, costly=True)
    async def recap(self, turn: Turn, page: Page = 1) -> Card:
        """Show what is waiting for you, and what has happened since your last recap.

        Args:
            page: Further back (1 is the latest).
        """
        return await recaps.recap(turn, page)

    @button(LOOK, buttons.RECAP_PAGES, buttons.LAST_RECAP, private=True, costly=True)
    async def turn_recap(self, turn: Turn, pressed: Press) -> Card:
        """Turn a page of the recap, or show the last one again."""
        page, since = page_of(pressed)
        return replace(await recaps.page_from(turn, page, int(since or 0)), turns_page=True)

    @button(LOOK, buttons.OPEN_WHAT_WAITS, private=True)
    async def open_what_waits(self, turn: Turn, pressed: Press) -> Card:
        """Show one of the things that wait for you, with its buttons."""
        return await own_turn.one(turn, pressed.answer.values[0])

    @button(LOOK, buttons.WHY, buttons.OPEN_AN_ENTRY, private=True)
    async def why(self, turn: Turn, pressed: Press) -> Card:
        """Show, in private, all of a card's dice and the rulings behind it."""
        position, _, rulings = (pressed.answer.values or (pressed.token,))[0].partition("|")
        if not position:
            cited = [manual.citation(key, turn.game.house) for key in rulings.split(",") if key in manual.RULINGS]
            return Card("The rulings behind that", brevity.explained(cited), is_view=True)
        return log.in_full(turn.authority.require_sight_of(await turn.log.at(int(position))))

    @button(TALK, buttons.NOTE, buttons.SEND_A_NOTE)
    async def write_note(self, turn: Turn, pressed: Press) -> Card:
        """Write a note in the log."""
        if pressed.answer.fields is None:
            return notes.form(await turn.log.pinned(limits.PINNED))
        return await notes.submit(turn, pressed.answer)

    @command(LOOK)
    async def search(self, turn: Turn, text: Name, page: Page = 1) -> Card:
        """Search the log, with the newest entries first.

        Args:
            text: Words that must all be there, in any letter case.
            page: Further back (1 is the latest).
        """
        return await _search_page(turn, parsing.line(text, "search", limits.NAME), page)

    @button(LOOK, buttons.LOG_PAGES)
    async def turn_page(self, turn: Turn, pressed: Press) -> Card:
        """Turn a page of the log."""
        page, text = page_of(pressed)
        return replace(await (_search_page(turn, text, page) if text else _log_page(turn, page)), turns_page=True)

    @button(REFEREE, buttons.SECRETS, buttons.SECRET_PAGES, private=True)
    async def show_secrets(self, turn: Turn, pressed: Press) -> Card:
        """List, in private, the secrets that are still to be revealed."""
        return replace(await _secrets_page(turn, page_of(pressed)[0]), turns_page=not pressed.is_of(buttons.SECRETS))

    @command(LOOK.but(SECRET), costly=True)
    async def export(self, turn: Turn, secret: bool = False) -> Card:
        """Export the whole log, as Markdown and as a CSV ledger.

        Args:
            secret: Referee: include the secrets, for your eyes only.
        """
        async with turn.db.snapshot() as snapshot:
            entries, worlds = Entries(snapshot, turn.stored.id), Worlds(snapshot, turn.stored.id)
            files = await log_export.export(turn.game, entries, worlds, secret)
        steps = [
            Line("The story, with every die.", "log.md"),
            Line("A row for each entry and each credit moved.", "ledger.csv"),
        ]
        return turn.view(Card(f"The log, up to entry {turn.stored.entries:,}", steps, files=files))

    @command(LOOK, costly=True)
    async def dice(self, turn: Turn) -> Card:
        """Compare the campaign's 2D results with those of fair dice."""
        async with turn.db.snapshot() as snapshot:
            rolled = await Entries(snapshot, turn.stored.id).tally_2d()
        if not (throws := rolled.total()):
            return turn.view(Card("No 2D throws yet", [next_step("`/roll 2D` makes one.")]))
        expected, average = chance.expected_2d(throws), chance.mean(rolled)
        extremes = [
            Line(f"{rolled[total]:,}, where fair dice give {expected[total]:,.1f}", f"Natural {total}s")
            for total in (2, 12)
        ]
        picture = await drawing.draw("dice_chart", rolled, expected)
        return turn.view(
            Card(
                f"{formatting.count(throws, 'throw')} of 2D average {average:.2f}; fair dice 7",
                extremes,
                files=[picture],
            )
        )


async def _log_page(turn: Turn, page: int) -> Card:
    """Return one page of the log, newest first."""
    count = turn.stored.entries
    if not count:
        return turn.view(Card("The log is empty", [next_step("`/log note` writes in it, and so does every change.")]))
    pages, last = require_page(page, count, log.PAGE, "log"), count - (page - 1) * log.PAGE
    entries = await turn.log.numbered(last - log.PAGE + 1, last)
    card = log.list_of(f"The log, from entry {last:,} back", entries[::-1])
    return turn.view(leading_on(card, buttons.LOG_PAGES, page, page < pages))


async def _search_page(turn: Turn, text: str, page: int) -> Card:
    """Return one page of the entries that match a search."""
    async with turn.db.snapshot() as snapshot:
        found = await Entries(snapshot, turn.stored.id).search(text, log.PAGE + 1, (page - 1) * log.PAGE)
    if not found:
        return turn.view(Card("No entries match", [next_step("Try fewer or shorter words.")]))
    more = len(found) > log.PAGE
    card = log.list_of(f"Matching entries, from entry {found[0].number:,} back", found[: log.PAGE], text)
    return turn.view(leading_on(card, buttons.LOG_PAGES, page, more, text))


async def _secrets_page(turn: Turn, page: int) -> Card:
    """Return one page of the secrets that are still to be revealed."""
    found = await turn.log.secrets(log.PAGE, (page - 1) * log.PAGE)
    return turn.view(log.secrets(found, page, await turn.log.count_secrets()))
