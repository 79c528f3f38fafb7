"""Build the card of a planned route."""

from bot.cards.card import Card
from bot.views.stores import cost_in_words, module_lines
from rules.basics import formatting
from rules.engine.steps import Heading, Line, Step, Tone, aside, warning
from rules.law import odds
from rules.money import deadlines
from rules.ship import fuel, life_support, tanks
from rules.state.campaign import Campaign
from rules.state.world import Spot, World
from rules.travel import stays
from rules.travel.routes import Stop, Voyage
from rules.worlds import ports


def card(game: Campaign, voyage: Voyage) -> Card:
    """Make the card with a voyage's needs, costs and warnings, followed by each of its stops."""
    start, *stops = voyage.stops
    steps: list[Step] = []
    if life_support.is_counted(game):
        in_port = "with a week in each port" if stays.least_days(game) else "not counting time in port"
        steps.append(Line(f"{voyage.units:,} LSU, {in_port}", "Needs"))
    if voyage.costs:
        parts = ", ".join(f"{what} {formatting.credits(amount)}" for what, amount in voyage.costs.items() if amount)
        steps.append(Line(f"about {formatting.credits(voyage.cost)} ({parts or 'nothing'})", "Costs"))
    if start.buy or start.refuel:
        steps.append(Line(formatting.listing(_purchases(start, game.visit.lsu_price)), f"At {start.place.label}"))
    if unsafe := [stop.place.label for stop in voyage.stops if stop.unsafe]:
        steps.append(warning(f"Unsafe fuel when leaving {formatting.listing(unsafe)}."))
    arrivals = {stop.place.id: stop.day for stop in reversed(stops) if isinstance(stop.place, World)}
    due_sooner = deadlines.missed_by(game, stops[-1].day)
    if late := [job.name for job in due_sooner if job.is_late_on(arrivals.get(job.to or 0, stops[-1].day))]:
        steps.append(warning(f"This route misses the deadline of {formatting.listing(late)}."))
    if not voyage.can_leave:
        steps.append(warning(f"The ship could not refuel to leave {stops[-1].place.label}."))
    if not voyage.supplied:
        steps.append(warning("No route keeps the ship supplied. Carry fewer people or more stores."))
        steps += module_lines(voyage.modules)
    steps.append(Heading("Stops"))
    steps += [step for number, stop in enumerate(stops, 1) for step in _stop_lines(game, number, stop)]
    verdict = f"arriving {formatting.date(stops[-1].day)}" if voyage.supplied else "but the stores run out"
    title = f"{formatting.count(voyage.jumps, 'jump')} to {stops[-1].place.label}, {verdict}"
    tone: Tone = "warning" if unsafe or not voyage.can_leave else "good"
    return Card(title, steps, tone if voyage.supplied else "bad")


def _purchases(stop: Stop, lsu_price: int | None = None) -> list[str]:
    """List in words the life support and fuel to take on at a stop."""
    found = [f"buy {stop.buy:,} LSU for {cost_in_words(stop.buy, lsu_price)}"] if stop.buy else []
    if stop.refuel:
        found.append("skim fuel" if stop.refuel == "skim" else f"fill up with {stop.refuel} fuel")
    return found


def _stop_lines(game: Campaign, number: int, stop: Stop) -> list[Step]:
    parts = [formatting.date(stop.day)]
    if life_support.is_counted(game):
        parts.append(f"{formatting.lsu(abs(stop.stores))} LSU {'left' if stop.stores >= 0 else 'short'}")
    if stop.fuel_left is not None:
        parts.append(f"{tanks.in_tons(stop.fuel_left)} of fuel")
    text = "; ".join([", ".join(parts), *_purchases(stop)])
    if isinstance(stop.place, Spot):
        return [Line(text, f"{number}. Deep space, {stop.place.label}")]
    return [Line(text, f"{number}. {stop.place.label} ({stop.place.hex})"), *_port(game, stop.place)]


def _port(game: Campaign, world: World) -> list[Step]:
    """Describe a world's supplies and law, and warn of its travel zone and of any crew with a record there."""
    resupply = "no resupply, " if ports.life_support_obstacle(game, world) else "resupply, "
    resupply = resupply if life_support.is_counted(game) else ""
    law = "law unknown"
    if world.law is not None:
        stopped = odds.stopped_at(game, world.law) if game.house.customs == "all" else None
        law = f"law {world.law}" + (f", {formatting.percent(stopped)} flagged" if stopped else "")
    steps: list[Step] = [aside(f"Port {world.port}: {resupply}{fuel.best_at(game, world)}; {law}")]
    if world.red or world.amber:
        steps.append(warning("Red zone." if world.red else "Amber zone."))
    if with_records := [member.name for member in game.crew if member.record_on(world.id)]:
        steps.append(warning(f"A record here: {formatting.listing(with_records)}."))
    return steps
