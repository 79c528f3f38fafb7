"""Build the cards about worlds."""

from bot.cards.card import Card, next_step
from bot.storage.documents import Entry
from rules.basics import formatting
from rules.encounters import raids
from rules.engine import manual
from rules.engine.steps import Heading, Line, Step, warning
from rules.law import odds
from rules.ship import cargo, fleet
from rules.state.campaign import Campaign
from rules.state.world import World
from rules.travel import visits
from rules.worlds import descriptions
from rules.worlds.hexes import distance

PAGE = 15  # worlds on a page
HISTORY = 12  # the most log entries on a world's card


def _distance_in_words(game: Campaign, world: World) -> str:
    """Say how far a world is from the ship, or nothing if that is unknown."""
    parsecs = distance(game, world)
    return "the ship is here" if world.id == game.here else formatting.count(parsecs, "parsec") if parsecs else ""


def world_card(game: Campaign, world: World, history: list[Entry]) -> Card:
    """Make a world's card: its profile, its law, the crew's records there and the ship's history with it."""
    place = ", ".join(
        filter(None, (world.uwp, world.hex and f"hex {world.hex}", world.sector, _distance_in_words(game, world)))
    )
    steps: list[Step] = [Line(words)] if (words := descriptions.in_words(world)) else []
    steps += [Line(place, "Profile"), Line(visits.summary(game, world), "Facts")]
    if world.gas_giants is not None:
        steps.append(Line(str(world.gas_giants or "none"), "Gas giants"))
    if world.law is None:
        steps.append(next_step("A check here asks for the law level. The referee sets it with `/world edit`."))
    else:
        steps += _law_lines(game, world.law)
    if world.bans:
        steps.append(Line(formatting.listing(world.bans), "Bans by name"))
    if illegal := cargo.illegal_at(cargo.in_hold(game), world):
        steps.append(warning(f"Plainly illegal there: {formatting.listing(illegal)}."))
    if world.id == game.here and game.visit.flagged:
        steps.append(warning("The ship is flagged for this visit."))
    if raid := raids.at(game, world.id):
        steps.append(warning(f"Pirate raid: {raids.describe(game, raid)}"))
    if impounded := [lot.name for lot in game.cargo if lot.where == "impounded" and game.place_of(lot) == world.id]:
        steps.append(Line(formatting.listing(impounded), "Impounded"))

    if laid_up := fleet.at(game, world.id):
        steps.append(Line(formatting.listing(laid_up), "Laid up there"))
    records = [
        Line(f"since {formatting.date(record.day)}: {record.why}", member.name)
        for member in game.crew
        if (record := member.record_on(world.id))
    ]
    steps += [Heading("Persona non grata"), *records, Heading("The ship here, latest first")]
    steps += [Line(entry.report.mark[1], formatting.date(entry.day)) for entry in history if entry.report.mark]
    law = "law unknown" if world.law is None else f"law {world.law}"
    return Card(
        f"{world.label}: {law}, {formatting.count(len(records), 'record')}", steps, "warning" if records else "plain"
    )


def _law_lines(game: Campaign, law: int) -> list[Step]:
    """Give the odds of passing customs and a patrol at this law level, and what it usually bans."""
    admin, passes = odds.best_admin(game), odds.general_check_at(game, law)
    boarding, _ = odds.boarding(law, admin)
    banned = manual.USUAL_BANS[:law] if law < len(manual.USUAL_BANS) else manual.USUAL_BANS[-1:]
    chances = f"{formatting.percent(passes)} to pass the general check, {formatting.percent(boarding)} to pass a patrol"
    return [Line(f"{chances} (Admin {admin})", "Odds"), Line("; ".join(banned) or "nothing", "Usually bans")]


def listing(game: Campaign, worlds: list[World], total: int) -> Card:
    """Make one page of the list of worlds. `total` counts those on every page."""
    if not worlds:
        return Card("No worlds here", [next_step("The referee adds them with `/world add` or `/world import`.")])
    order = ", nearest first" if game.place else ""
    return Card(f"{formatting.count(total, 'world')}{order}", [_world_line(game, world) for world in worlds])


def _world_line(game: Campaign, world: World) -> Line:
    law = f"law {'?' if world.law is None else world.law}"
    zone = f"zone {world.zone}" if world.zone else ""
    elsewhere = world.sector if game.place and game.place.sector != world.sector else ""
    facts = (world.uwp, law, world.bases, zone, elsewhere, _distance_in_words(game, world))
    return Line(", ".join(filter(None, facts)), f"{world.name} {world.hex}".strip())
