"""Declare the `/books` commands."""

import asyncio
from typing import Literal

from discord.app_commands import Range
from discord.ext import commands

from bot.cards.card import Card, File, next_step
from bot.commands import suggestions
from bot.commands.options import Attachment, Name, Short, amount_of, day_of, price_of, require_file_or_reset
from bot.commands.registry import command
from bot.dispatch.turn import Turn
from bot.files import book_tables
from bot.pictures import drawing
from bot.storage.entries import Log
from bot.views import books as cards
from rules.basics import limits
from rules.basics.records import replace
from rules.campaign import books, own_tables
from rules.engine import editions
from rules.engine.rights import LOOK, REFEREE
from rules.engine.steps import Line
from rules.money import own_bills, reports
from rules.state.money import Category

TableName = Literal[
    "rates",
    "traffic",
    "goods",
    "classes",
    "prices",
    "ships",
    "weapons",
    "armour",
    "gear",
    "careers",
    "patrons",
    "twists",
    "events",
]


class Books(
    commands.GroupCog, name="books", description="The ship's books: bills, arrears, profit and your own tables."
):
    @command(REFEREE)
    async def open(
        self,
        turn: Turn,
        payments: Range[int, 0, limits.PAYMENTS] | None = None,
        payment: Short | None = None,
        subsidized: bool | None = None,
        due: Short | None = None,
        overhaul: Short | None = None,
        close: bool = False,
        arrears: Short | None = None,
    ) -> Card:
        """Open the books, for fuel by the ton, bills and trade; or change their terms.

        Args:
            payments: How many mortgage payments are left.
            payment: The size of each (a 240th of the ship's value unless given).
            subsidized: No mortgage, but the ship keeps only half of its fares and freight.
            due: The date of the next bills (a month after the opening unless given).
            overhaul: The date of the next overhaul (a year after the opening unless given).
            close: Close the books. Arrears, wallets and deals are frozen.
            arrears: What is owed already, in place of any arrears so far.
        """
        settings = books.Settings(
            payments=payments,
            payment=price_of(payment, "A payment"),
            subsidized=subsidized,
            due=day_of(due),
            overhaul=day_of(overhaul),
            arrears=price_of(arrears, "What is owed"),
        )
        return await turn.play(books.close_books if close else books.open_books, settings)

    @command(LOOK, costly=True)
    async def show(self, turn: Turn, months: Range[int, 1, 26] = 3) -> Card:
        """Show income and costs by month, profit, what is due and how long the purse lasts.

        Args:
            months: How many months, this one included (3 unless given).
        """
        game = turn.game
        if not game.books:
            return turn.view(cards.never_opened())
        async with turn.db.snapshot() as snapshot:
            postings = await Log(snapshot, turn.stored.id).postings_since(reports.first_day(game, months - 1))
            profit = await Log(snapshot, turn.stored.id).profit(game)
        report = await asyncio.to_thread(reports.report, game, postings, months)
        return turn.view(
            replace(cards.statement(game, report, profit), files=[await drawing.draw("purse_chart", report)])
        )

    @command(REFEREE, suggest={"name": suggestions.own_bills})
    async def bill(
        self,
        turn: Turn,
        name: Name,
        amount: Short | None = None,
        payments: Range[int, 1, limits.PAYMENTS] | None = None,
        kind: Category | None = None,
    ) -> Card:
        """Add a monthly bill of your own, or with no amount remove it.

        Args:
            name: What it is for.
            amount: Each month. With a minus sign it is income.
            payments: For a loan: the bill ends by itself after this many.
            kind: Its category in the ledger (upkeep unless given). Capital keeps repayments out of the profit.
        """
        return await turn.play(own_bills.set_bill, name, amount_of(amount), payments, kind)

    @command(REFEREE, private=True, costly=True)
    async def table(self, turn: Turn, name: TableName, file: Attachment | None = None, reset: bool = False) -> Card:
        """Get a table of the rules as CSV, or hand back an edited one.

        Args:
            name: Which table. Classic has no classes, prices or ships.
            file: Your edited table.
            reset: Go back to the standard table.
        """
        require_file_or_reset(file, reset)
        table, edition = own_tables.find(turn.game, name), editions.of(turn.game)
        if file or reset:
            data = await file.read(limits.FILE_MB) if file else b""
            rows = await asyncio.to_thread(book_tables.read, data, table, edition) if file else ()
            return await turn.play(own_tables.adopt, table, rows)
        steps = [Line(table.explanation), next_step("Edit it in a spreadsheet, and attach it to `/books table`.")]
        handout = File(f"{name}.csv", book_tables.write(turn.game, table))
        return turn.view(Card(f"The {name} table for {edition.title}", steps, files=[handout]))
