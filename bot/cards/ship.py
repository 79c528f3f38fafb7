"""Cards that show the ship and what is aboard."""

from bot.cards.card import Card, next_step
from rules.core import characters, formatting
from rules.core.state.campaign import Campaign
from rules.core.steps import Line, Step, warning
from rules.ship import cargo, crew, designs, drives, life_support, passengers


def figures(game: Campaign) -> Card:
    ship = game.require_ship()
    berths = (
        "" if ship.low_berths is None else f", {passengers.frozen(game):,} of {ship.low_berths:,} low berths in use"
    )
    fuel = (
        "refined"
        if not ship.unrefined
        else "unrefined, and unsafe"
        if drives.unsafe_fuel(game)
        else "unrefined, and safe"
    )
    engines = (
        f"{ship.service}"
        + (f", tech level {ship.tech}" if ship.tech is not None else "")
        + ", with a refiner" * ship.refiner
    )
    steps: list[Step] = [
        Line(designs.figures(ship)),
        Line(
            f"{formatting.count(ship.staterooms, 'stateroom')} for {life_support.lifeform_limit(ship):,}{berths}",
            "Berths",
        ),
        Line(
            cargo.hold_in_words(game)
            + (f", with {formatting.count(ship.modules, 'ELS module')}" if ship.modules else ""),
            "Hold",
        ),
        Line(engines, "Drives"),
        Line(fuel, "Fuel"),
        *([Line(formatting.credits(ship.value), "Value")] if ship.value is not None else []),
        life_support.gauge("Stores", ship),
        *drives.damage(game),
        *[warning("Wanted: any patrol will try to seize the ship.")] * ship.wanted,
    ]
    return Card(f"{game.name}, {ship.design}", steps)


def crew_list(game: Campaign) -> Card:
    steps: list[Step] = []
    for member in game.crew:
        player = f"; played by {member.player.name}" if member.player else ""
        records = (
            f"; a record at {formatting.listing(game.world_name(record.world) for record in member.records)}"
            * bool(member.records)
        )
        steps.append(
            Line(f"{characters.whereabouts(game, member)}; {crew.describe(member)}{player}{records}", member.name)
        )
    return Card(
        f"Crew: {len(game.aboard)} of {len(game.crew)} aboard" if steps else "No crew yet",
        steps or [next_step("`/crew add` makes a character.")],
    )


def passenger_list(game: Campaign) -> Card:
    steps = [Line(passengers.describe(group), group.name) for group in game.passengers]
    title = f"{formatting.count(game.passenger_count, 'passenger')} aboard"
    return Card(title, steps or [next_step("`/passengers add` takes some on.")])


def cargo_list(game: Campaign) -> Card:
    steps: list[Step] = [Line(cargo.describe(game, lot), lot.name) for lot in game.cargo]
    title = f"Cargo: {formatting.count(len(game.cargo), 'lot')}, {cargo.hold_in_words(game)}"
    return Card(title, steps or [next_step("`/cargo add` adds a lot, and `/cargo form` several at once.")])
