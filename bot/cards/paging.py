"""Cards with several pages."""

from math import ceil

from bot.cards.controls import Button, Press
from rules.core import formatting
from rules.core.refusal import Refusal

LONGEST_QUERY = 50  # bytes


def require_page(page: int, items: int, a_page: int, what: str) -> int:
    """The number of pages, of which `page` must be one."""
    pages = max(ceil(items / a_page), 1)
    if page > pages:
        raise Refusal(f"The {what} has {formatting.count(pages, 'page')}. Ask for an earlier one.", code="no_such_page")
    return pages


def page_buttons(
    kind: str, page: int, more: bool, query: str = "", labels: tuple[str, str] = ("Back", "More")
) -> list[Button]:
    """A query too long for a button's id leaves paging to the command's `page` option."""
    if len(query.encode()) > LONGEST_QUERY:
        return []
    buttons = []
    if page > 1:
        buttons.append(Button(kind, "previous", labels[0], f"{page - 1}|{query}"))
    if more:
        buttons.append(Button(kind, "next", labels[1], f"{page + 1}|{query}"))
    return buttons


def page_of(pressed: Press) -> tuple[int, str]:
    page, _, query = pressed.token.partition("|")
    return int(page), query
