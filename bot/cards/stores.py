"""Cards about life support: how it stands, and what a voyage needs."""

from math import ceil

from bot.cards.card import Card, next_step
from rules.core import formatting, manual
from rules.core.state.campaign import Campaign
from rules.core.steps import Heading, Line, Step, aside, warning
from rules.law import odds
from rules.ship import cargo, fuel, life_support, resupply
from rules.travel.jumps import JUMP_DAYS
from rules.travel.routes import Stop
from rules.worlds import ports


def status(game: Campaign) -> Card:
    ship, uses, outlook = game.require_ship(), life_support.uses(game), life_support.outlook(game)
    steps: list[Step] = [life_support.gauge("Stores", ship), outlook, Line(_resupply(game), "Resupply")]
    if uses:
        steps += [Heading(f"Weekly use: {life_support.weekly_use(game):,} LSU"), *life_support.describe_uses(uses)]
    rulings = life_support.rulings_behind(uses) + ["capital-ships"] * ports.is_capital(ship)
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
    low, high = (price, price) if price else resupply.PRICES
    return formatting.credit_range(units * low, units * high)


def _modules(game: Campaign, units: int) -> list[Step]:
    """What it takes to carry `units` at once."""
    ship = game.require_ship()
    count = ceil((units - life_support.capacity(ship)) / life_support.LSU_A_MODULE)
    if count <= 0:
        return []
    price = formatting.credits(count * resupply.MODULE_PRICE)
    text = f"{count:,} more, for {price}, {formatting.tons(count)} and {formatting.count(count, 'day')}"
    free = None if ship.hold is None else ship.hold - cargo.hold_used(game)
    cramped = [warning(f"The hold has only {formatting.tons(free)} free.")] if free is not None and free < count else []
    return [Line(text, "ELS modules"), *cramped]


def plan_by_time(game: Campaign, weeks: int) -> Card:
    ship, weekly = game.require_ship(), life_support.weekly_use(game)
    needed = weekly * weeks
    short = max(ceil(needed - ship.stores / 7), 0)
    steps: list[Step] = [
        Line(f"{needed:,} LSU at {weekly:,} a week, until {formatting.date(game.day + 7 * weeks)}", "Needs"),
        life_support.gauge("Stores", ship),
    ]
    if not short:
        steps.append(Line(f"{formatting.lsu(ship.stores - 7 * needed)} LSU", "Left over"))
        return Card(f"The stores cover {formatting.count(weeks, 'week')}", steps, "good")
    steps += [Line(f"{short:,} LSU, for {_cost(short, game.visit.lsu_price)}", "Buy"), *_modules(game, needed)]
    steps.append(Line(_resupply(game), "Resupply"))
    return Card(f"{short:,} LSU short for {formatting.count(weeks, 'week')}", steps, "warning")


def plan_by_route(game: Campaign, stops: list[Stop]) -> Card:
    start, end, jumps = stops[0], stops[-1], len(stops) - 1
    weekly, lasts = life_support.weekly_use(game), all(stop.stores >= 0 for stop in stops)
    steps: list[Step] = [Line(f"{weekly * jumps:,} LSU, not counting time in port", "Needs")]
    if start.buy:
        steps.append(
            Line(f"{start.buy:,} LSU for {_cost(start.buy, game.visit.lsu_price)}", f"Buy at {start.world.label}")
        )
    if not lasts:
        steps.append(warning("No route keeps the ship supplied. Carry fewer people or more stores."))
        steps += _modules(game, weekly * _longest_dry_run(game, stops))
    steps.append(Heading("Stops"))
    steps += [step for number, stop in enumerate(stops[1:], 1) for step in _stop(game, number, stop)]
    steps.append(next_step("`/jump` makes each leg."))
    verdict = f"arriving {formatting.date(game.day + JUMP_DAYS * jumps)}" if lasts else "but the stores run out"
    return Card(f"{formatting.count(jumps, 'jump')} to {end.world.label}, {verdict}", steps, "good" if lasts else "bad")


def _longest_dry_run(game: Campaign, stops: list[Stop]) -> int:
    longest = run = 0
    for stop in stops[1:]:
        run += 1
        longest = max(longest, run)
        run = run if ports.life_support_obstacle(game, stop.world) else 0
    return longest


def _stop(game: Campaign, number: int, stop: Stop) -> list[Step]:
    world = stop.world
    stores = (
        f"{formatting.lsu(stop.stores)} LSU left" if stop.stores >= 0 else f"{formatting.lsu(-stop.stores)} LSU short"
    )
    stores += f"; buy {stop.buy:,} for {_cost(stop.buy, None)}" if stop.buy else ""
    resupply = "no resupply" if ports.life_support_obstacle(game, world) else "resupply"
    law = "law unknown"
    if world.law is not None:
        law = f"law {world.law}, {formatting.percent(1 - odds.general_check_at(game, world.law))} flagged"
    known = [member.name for member in game.crew if member.record_on(world.id)]
    return [
        Line(f"{formatting.date(stop.day)}, {stores}", f"{number}. {world.label} ({world.hex})"),
        aside(f"Port {world.port}: {resupply}, {fuel.best_at(game, world)}; {law}"),
        *[warning("Red zone." if world.red else "Amber zone.")] * (world.red or world.zone == "A"),
        *[warning(f"A record here: {formatting.listing(known)}.")] * bool(known),
    ]
