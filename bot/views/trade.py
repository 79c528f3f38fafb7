"""Build the card of `/trade next`."""

from collections.abc import Sequence

from bot.cards import buttons
from bot.cards.card import Card, next_step
from bot.cards.paging import page_buttons, require_page
from rules.basics import formatting
from rules.engine.steps import Heading, Line, Step, aside, warning
from rules.trade.prospects import Destination

PAGE = 3  # destinations on a page
_FUEL = {"refined": "refined fuel", "unrefined": "unrefined fuel", "skim": "fuel by skimming"}


def destinations(found: Sequence[Destination], page: int) -> Card:
    """Make one page of the worlds in range, which must be sorted with the most profitable first."""
    if not found:
        return Card("No known world is in range", [next_step("`/world map` shows the gaps.")])
    pages = require_page(page, len(found), PAGE, "list")
    first = (page - 1) * PAGE
    steps = [
        step
        for number, each in enumerate(found[first : first + PAGE], first + 1)
        for step in _destination_lines(number, each)
    ]
    steps.append(aside("Averages, after the risk at customs and before the month's bills."))
    title = f"Best next port: {found[0].world.label}, about {formatting.credits(found[0].net)}"
    return Card(
        title,
        steps,
        buttons=page_buttons(buttons.DESTINATION_PAGES, page, page < pages),
        footer=f"page {page} of {pages}",
    )


def _destination_lines(number: int, each: Destination) -> list[Step]:
    """Describe one destination: its takings and costs, its supplies, its customs and any cautions."""
    world = each.world
    takings = {"load": each.load, "freight aboard": each.deliveries, "sales": each.sales, "jobs": each.jobs.pay}
    sums = [f"{name} {formatting.credits(amount)}" for name, amount in takings.items() if amount]
    customs = "law unknown" if each.trouble is None else f"law {world.law}"
    if each.trouble:
        customs += f", {formatting.percent(each.trouble)} trouble"
    if each.arrest:
        customs += f" ({formatting.percent(each.arrest)} arrest)"
    supplies = _FUEL[each.refuels] if each.refuels else "no fuel"
    if each.unsafe_fuel:
        supplies += " (unsafe)"
    if not each.resupplies:
        supplies += ", no life support"
    steps: list[Step] = [
        Heading(f"{number}. {world.label} ({world.hex}): {formatting.credits(each.net)}"),
        Line(f"{', '.join(sums) or 'no takings'}; costs {formatting.credits(each.costs)}"),
        Line(f"Port {world.port}, {supplies}; {customs}"),
    ]
    if each.jobs.offered:
        steps.append(Line(formatting.listing(each.jobs.offered), "Jobs on offer there"))
    if each.ships_there:
        steps.append(Line(formatting.listing(each.ships_there), "Laid up there"))
    lost = f", which loses {formatting.credits(each.jobs.lost)}" if each.jobs.lost else ""
    cautions = {
        f"Too late for {formatting.listing(each.jobs.missed)}{lost}.": bool(each.jobs.missed),
        "The ship could not refuel to leave, and the fuel now aboard would not do.": not each.can_leave,
        f"The {formatting.listing(each.ships_left)} could not follow.": bool(each.ships_left),
        "Refuel before going.": not each.can_reach,
        "The life support stores would run short.": not each.supplied,
        "Red zone.": world.red,
        "Amber zone.": world.amber,
        f"A record there: {formatting.listing(each.records)}.": bool(each.records),
    }
    if applying := [caution for caution, applies in cautions.items() if applies]:
        steps.append(warning(" ".join(applying)))
    return steps
