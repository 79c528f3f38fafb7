"""Split a long list into pages, and make the buttons that turn them."""

from math import ceil

from bot.cards.buttons import Pager
from bot.cards.card import Block, Card
from bot.cards.controls import Button, Press
from rules.basics import formatting
from rules.basics.refusal import Refusal
from rules.engine.steps import aside

LONGEST_QUERY = 50  # bytes of search text that fit in a button's id


def require_page(page: int, items: int, a_page: int, what: str) -> int:
    """Return how many pages the items fill, and refuse a `page` beyond the last."""
    pages = max(ceil(items / a_page), 1)
    if page > pages:
        raise Refusal(f"The {what} has {formatting.count(pages, 'page')}. Ask for an earlier one.", code="no_such_page")
    return pages


def page_buttons(pager: Pager, page: int, more: bool, query: str = "") -> list[Button]:
    """Make the buttons that lead on from a page. A query that is too long for an id gets none."""
    if len(query.encode()) > LONGEST_QUERY:
        return []
    back = [pager.back.about(f"{page - 1}|{query}")] if page > 1 else []
    return back + ([pager.more.about(f"{page + 1}|{query}")] if more else [])


def leading_on(card: Card, pager: Pager, page: int, more: bool, query: str = "") -> Card:
    """Add a page's buttons. The one for the next page comes after its last line, so that a phone skips nothing."""
    turns = page_buttons(pager, page, more, query)
    onward = [each for each in turns if each.key == pager.more.key]
    card = card.offering(*(each for each in turns if each not in onward))
    return card.plus(Block([aside(f"There is more, on page {page + 1:,}.")], onward)) if more else card


def page_of(pressed: Press) -> tuple[int, str]:
    """Return the page number and the query that a pressed page button holds."""
    page, _, query = pressed.token.partition("|")
    return int(page), query
