"""Build the cards that show the ship and what is aboard."""

from bot.cards.card import Card, next_step
from bot.views import sheets
from rules.basics import formatting
from rules.engine.steps import Line, Step, levels, warning
from rules.people import characters, wounds
from rules.ship import arms, cargo, crew, damage, designs, fuel, life_support, overhauls, passengers, tanks
from rules.state.campaign import Campaign
from rules.state.vessel import Ship


def figures(game: Campaign) -> Card:
    """Make the card with the ship's design, berths, hold, drives, supplies and any warnings."""
    ship = game.require_ship()
    berths = f"{formatting.count(ship.design.staterooms, 'stateroom')} for {life_support.lifeform_limit(ship):,}"
    if ship.design.low_berths is not None:
        berths += f", {passengers.low_berths_used(game):,} of {ship.design.low_berths:,} low berths in use"
    hold = cargo.hold_in_words(game)
    if ship.modules:
        hold += f", with {formatting.count(ship.modules, 'ELS module')}"
    steps: list[Step] = [
        Line(designs.describe(ship.design)),
        Line(berths, "Berths"),
        Line(hold, "Hold"),
        Line(_drives(ship), "Drives"),
        Line(fuel.kind_in_words(game), "Fuel"),
        Line(arms.describe(ship), "Arms"),
    ]
    if ship.design.value is not None:
        steps.append(Line(formatting.credits(ship.design.value), "Value"))
    steps += [
        *life_support.gauges(game),
        *tanks.gauges(game),
        *damage.warnings(game),
        *overhauls.warnings(game),
    ]
    if game.is_wanted:
        steps.append(
            warning(f"Wanted{' for piracy' if game.are_pirates else ''}: any patrol will try to seize the ship.")
        )
    return Card(f"{game.name}, {ship.design.name}", steps)


def _drives(ship: Ship) -> str:
    parts: list[str] = [ship.design.service]
    if ship.design.tech is not None:
        parts.append(f"tech level {ship.design.tech}")
    if ship.design.plant_tons is not None:
        parts.append(f"a power plant that burns {formatting.tons(ship.design.plant_tons)} in {tanks.PLANT_DAYS} days")
    elif ship.design.plant is not None:
        parts.append(f"power plant {ship.design.plant}")
    if ship.design.refiner:
        parts.append("with a refiner")
    return ", ".join(parts)


def crew_list(game: Campaign) -> Card:
    """Make the card that lists each character with their whereabouts, skills, player and records."""
    if not game.crew:
        return Card("No crew yet", [next_step("`/crew add` makes a character.")])
    steps = []
    for member in game.crew:
        parts = [characters.whereabouts(game, member), crew.describe(game, member)]
        if member.wounds and not member.dead:
            parts.insert(1, wounds.in_words(member))
        if member.wallet:
            parts.append(f"wallet {formatting.credits(member.wallet)}")
        if member.player:
            parts.append(f"played by {member.player.name}")
        if member.records:
            parts.append(
                f"a record at {formatting.listing(game.world_name(record.world) for record in member.records)}"
            )
        steps.append(levels("; ".join(parts), member.name))
    return Card(f"Crew: {len(game.aboard)} of {len(game.crew)} aboard", steps, buttons=sheets.picker(game))


def passenger_list(game: Campaign) -> Card:
    """Make the card that lists each group of passengers aboard."""
    steps = [Line(passengers.describe(game, group), group.name) for group in game.passengers]
    title = f"{formatting.count(game.passenger_count, 'passenger')} aboard"
    return Card(title, steps or [next_step("`/passengers add` takes some on.")])


def cargo_list(game: Campaign) -> Card:
    """Make the card that lists each lot of cargo, and how full the hold is."""
    steps: list[Step] = [Line(cargo.describe(game, lot), lot.name) for lot in game.cargo]
    title = f"Cargo: {formatting.count(len(game.cargo), 'lot')}, {cargo.hold_in_words(game)}"
    return Card(title, steps or [next_step("`/cargo add` adds a lot, and `/cargo form` several at once.")])
