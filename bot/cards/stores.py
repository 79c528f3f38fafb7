"""Cards about life support: how it stands, and what a voyage needs."""

from bot.cards.card import Card, next_step
from rules.core import formatting, manual
from rules.core.state.campaign import Campaign
from rules.core.steps import Heading, Line, Step, aside, warning
from rules.law import odds
from rules.ship import fuel, life_support, provisions
from rules.ship.provisions import Modules
from rules.travel.routes import Stop, Voyage
from rules.worlds import ports


def status(game: Campaign) -> Card:
    ship, uses, outlook = game.require_ship(), life_support.uses(game), life_support.outlook(game)
    steps: list[Step] = [life_support.gauge("Stores", ship), outlook, Line(_resupply(game), "Resupply")]
    if uses:
        steps += [Heading(f"Weekly use: {life_support.weekly_use(game):,} LSU"), *life_support.describe_uses(uses)]
    rulings = life_support.rulings_behind(uses)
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


def _resupply(game: Campaign) -> str:
    if game.visit.in_deep_space:
        return "not in deep space"
    if game.world and (obstacle := ports.life_support_obstacle(game, game.world)):
        return f"not here. {obstacle}"
    price = game.visit.lsu_price
    return f"`/lsu buy`{game.at_this_world()}, at {formatting.credits(price) if price else '2D × Cr10'} per LSU"


def _cost(units: int, price: int | None) -> str:
    return formatting.credit_range(*provisions.cost(units, price))


def _modules(modules: Modules | None) -> list[Step]:
    if not modules:
        return []
    count, price = modules.count, formatting.credits(modules.price)
    text = f"{count:,} more, for {price}, {formatting.tons(count)} and {formatting.count(count, 'day')}"
    steps: list[Step] = [Line(text, "ELS modules")]
    if modules.hold_short is not None:
        steps.append(warning(f"The hold has only {formatting.tons(modules.hold_short)} free."))
    return steps


def plan_by_time(game: Campaign, weeks: int) -> Card:
    needs, weekly = provisions.for_weeks(game, weeks), life_support.weekly_use(game)
    steps: list[Step] = [
        Line(f"{needs.units:,} LSU at {weekly:,} a week, until {formatting.date(needs.until)}", "Needs"),
        life_support.gauge("Stores", game.require_ship()),
    ]
    if not needs.short:
        steps.append(Line(f"{formatting.lsu(needs.left_over)} LSU", "Left over"))
        return Card(f"The stores cover {formatting.count(weeks, 'week')}", steps, "good")
    steps.append(Line(f"{needs.short:,} LSU, for {_cost(needs.short, game.visit.lsu_price)}", "Buy"))
    steps += [*_modules(needs.modules), Line(_resupply(game), "Resupply")]
    return Card(f"{needs.short:,} LSU short for {formatting.count(weeks, 'week')}", steps, "warning")


def plan_by_route(game: Campaign, voyage: Voyage) -> Card:
    start, *stops = voyage.stops
    steps: list[Step] = [Line(f"{voyage.units:,} LSU, not counting time in port", "Needs")]
    if start.buy:
        steps.append(
            Line(f"{start.buy:,} LSU for {_cost(start.buy, game.visit.lsu_price)}", f"Buy at {start.world.label}")
        )
    if not voyage.supplied:
        steps.append(warning("No route keeps the ship supplied. Carry fewer people or more stores."))
        steps += _modules(voyage.modules)
    steps.append(Heading("Stops"))
    steps += [step for number, stop in enumerate(stops, 1) for step in _stop(game, number, stop)]
    steps.append(next_step("`/jump` makes each leg."))
    verdict = f"arriving {formatting.date(stops[-1].day)}" if voyage.supplied else "but the stores run out"
    title = f"{formatting.count(voyage.jumps, 'jump')} to {stops[-1].world.label}, {verdict}"
    return Card(title, steps, "good" if voyage.supplied else "bad")


def _stop(game: Campaign, number: int, stop: Stop) -> list[Step]:
    world = stop.world
    stores = (
        f"{formatting.lsu(stop.stores)} LSU left" if stop.stores >= 0 else f"{formatting.lsu(-stop.stores)} LSU short"
    )
    stores += f"; buy {stop.buy:,} for {_cost(stop.buy, None)}" if stop.buy else ""
    resupply = "no resupply" if ports.life_support_obstacle(game, world) else "resupply"
    law = "law unknown"
    if world.law is not None:
        law = f"law {world.law}, {formatting.percent(odds.stopped_at(game, world.law))} flagged"
    steps: list[Step] = [
        Line(f"{formatting.date(stop.day)}, {stores}", f"{number}. {world.label} ({world.hex})"),
        aside(f"Port {world.port}: {resupply}, {fuel.best_at(game, world)}; {law}"),
    ]
    if world.red or world.amber:
        steps.append(warning("Red zone." if world.red else "Amber zone."))
    if known := [member.name for member in game.crew if member.record_on(world.id)]:
        steps.append(warning(f"A record here: {formatting.listing(known)}."))
    return steps
