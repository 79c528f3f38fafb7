"""Build the cards about life support: how the stores stand, and what a voyage needs."""

from bot.cards.card import Card
from rules.basics import formatting
from rules.engine import manual
from rules.engine.steps import Heading, Line, Step, warning
from rules.money import running_costs
from rules.ship import life_support, provisions
from rules.ship.provisions import Modules
from rules.state.campaign import Campaign
from rules.worlds import ports


def status(game: Campaign) -> Card:
    """Make the card with the life support stores, their weekly use and how long they will last."""
    if not life_support.is_counted(game):
        return _flat_bill(game)
    ship, uses, outlook = game.require_ship(), life_support.uses(game), life_support.outlook(game)
    steps: list[Step] = [life_support.gauge("Stores", ship), outlook, Line(_resupply(game), "Resupply")]
    if uses:
        steps += [Heading(f"Weekly use: {life_support.weekly_use(game):,} LSU"), *life_support.describe_uses(uses)]
    rulings = [*life_support.rulings_behind(uses)]
    if ports.is_capital(ship):
        rulings.append("capital-ships")
    steps += [manual.citation(ruling, game.house) for ruling in rulings]
    last = life_support.last_supplied_day(game)
    title = (
        life_support.lasts_in_words(game.day, last)
        if last is not None
        else f"Life support: {formatting.lsu(ship.stores)} LSU"
    )
    return Card(title, steps, "warning" if life_support.running_low(game) else "good")


def _flat_bill(game: Campaign) -> Card:
    when = "It is counted for those aboard on the day of the bills." if game.open_books else "The books are closed."
    title = f"Life support is a flat {formatting.credits(running_costs.life_support(game))} a month"
    return Card(title, [Line(when), manual.citation("life_support", game.house)])


def _resupply(game: Campaign) -> str:
    """Say whether life support can be bought here, and at what price."""
    if game.visit.in_deep_space:
        return "not in deep space"
    if game.world and (obstacle := ports.life_support_obstacle(game, game.world)):
        return f"not here. {obstacle}"
    price = game.visit.lsu_price
    return f"`/lsu buy`{game.at_this_world()}, at {formatting.credits(price) if price else '2D × Cr10'} per LSU"


def cost_in_words(units: int, price: int | None) -> str:
    """Say what this many LSU cost, as a range if the price has not been thrown yet."""
    return formatting.credit_range(*provisions.cost(units, price))


def module_lines(modules: Modules | None) -> list[Step]:
    """Describe the extra ELS modules that a plan needs, with a warning if the hold is too small for them."""
    if not modules:
        return []
    count, price = modules.count, formatting.credits(modules.price)
    text = f"{count:,} more, for {price}, {formatting.tons(count)} and {formatting.count(count, 'day')}"
    steps: list[Step] = [Line(text, "ELS modules")]
    if modules.hold_short is not None:
        steps.append(warning(f"The hold has only {formatting.tons(modules.hold_short)} free."))
    return steps


def plan_by_time(game: Campaign, weeks: int) -> Card:
    """Make the card that says whether the stores cover this many weeks, and what to buy if not."""
    life_support.require_counted(game)
    needs, weekly = provisions.for_weeks(game, weeks), life_support.weekly_use(game)
    steps: list[Step] = [
        Line(f"{needs.units:,} LSU at {weekly:,} a week, until {formatting.date(needs.until)}", "Needs"),
        life_support.gauge("Stores", game.require_ship()),
    ]
    if not needs.short:
        steps.append(Line(f"{formatting.lsu(needs.left_over)} LSU", "Left over"))
        return Card(f"The stores cover {formatting.count(weeks, 'week')}", steps, "good")
    steps.append(Line(f"{needs.short:,} LSU, for {cost_in_words(needs.short, game.visit.lsu_price)}", "Buy"))
    steps += [*module_lines(needs.modules), Line(_resupply(game), "Resupply")]
    return Card(f"{needs.short:,} LSU short for {formatting.count(weeks, 'week')}", steps, "warning")
