"""Build the cards about secrets that wait to be revealed."""

from dataclasses import replace

from bot.cards import buttons
from bot.cards.card import Card
from bot.cards.paging import page_buttons, require_page
from bot.storage.documents import Entry
from bot.views import log
from rules.basics import formatting
from rules.state.campaign import Campaign
from rules.state.people import Person


def notice(game: Campaign, roller: Person) -> Card:
    """Make the public card that pings the referee about a secret roll. It says only who rolled."""
    return Card(f"A secret roll by {roller.name} waits for the referee", buttons=[buttons.SECRETS], ping=game.referees)


def listing(found: list[Entry], page: int, total: int) -> Card:
    """Make one page of the unrevealed secrets, each with a Reveal button."""
    pages = require_page(page, total, log.PAGE, "list")
    title = f"{formatting.count(total, 'secret')} to reveal" if total else "No secrets to reveal"
    controls = [replace(buttons.REVEAL.about(entry.position), label=f"Reveal: {entry.report.title}") for entry in found]
    controls += page_buttons(buttons.SECRET_PAGES, page, page < pages)
    return replace(log.page(title, found).offering(*controls), footer=f"page {page:,} of {pages:,}")
