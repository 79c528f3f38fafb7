"""Cards about secrets that wait to be revealed."""

from dataclasses import replace

from bot.cards import log
from bot.cards.card import Card
from bot.cards.controls import ANY_CAMPAIGN, Button
from bot.cards.paging import page_buttons, require_page
from bot.storage.documents import Entry
from rules.core import formatting
from rules.core.state.campaign import Campaign
from rules.core.state.people import Person


def notice(game: Campaign, roller: Person) -> Card:
    """Tells the referee, and the table no more than that there was a roll."""
    see = Button("secrets", "secrets", "See the secrets", "1|", ANY_CAMPAIGN)
    return Card(f"A secret roll by {roller.name} waits for the referee", buttons=[see], ping=game.referees)


def listing(found: list[Entry], page: int, total: int) -> Card:
    pages = require_page(page, total, log.PAGE, "list")
    title = f"{formatting.count(total, 'secret')} to reveal" if total else "No secrets to reveal"
    buttons = [
        Button("secret", "reveal", f"Reveal: {entry.report.title}", str(entry.position), style="usual")
        for entry in found
    ]
    buttons += page_buttons("secrets", page, page < pages)
    return replace(log.page(title, found).offering(*buttons), footer=f"page {page:,} of {pages:,}")
