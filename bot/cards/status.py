"""The card of `/status`."""

from collections.abc import Sequence

from bot.cards import text
from bot.cards.card import ANY_CAMPAIGN, Button, Card, next_step
from bot.cards.choices import with_choices
from bot.storage.documents import Entry
from rules.core import characters, formatting
from rules.core.choices import Choice
from rules.core.state.campaign import Campaign
from rules.core.state.world import World
from rules.core.steps import Line, Step, aside, warning
from rules.encounters import raids
from rules.law import declarations
from rules.money import accounts, bills, months
from rules.ship import cargo, drives, life_support, overhauls, tanks
from rules.travel import port_call, visits
from rules.worlds import hexes

SAMPLE = Button("sample", "sample", "Try the sample campaign", campaign=ANY_CAMPAIGN, style="usual")


def card(game: Campaign, open_now: Sequence[Choice], latest: Entry | None) -> Card:
    if not game.started and not latest:
        steps = [
            Line("`/campaign sample` gives a ship, a crew and worlds to try things on.", "Look around"),
            Line("`/campaign start` begins one with your own ship.", "Set up"),
            Line("`/customs law:9 lots:3` and `/roll 2D+1 8+` work as it is.", "Just roll"),
        ]
        return Card("No campaign in this channel yet", steps, buttons=[SAMPLE])
    open_decisions = [choice for choice in open_now if choice.waits]
    place = " in deep space" if game.visit.in_deep_space else game.at_this_world()
    waiting = f": {formatting.count(len(open_decisions), 'decision')} open" if open_decisions else ""
    title = f"{game.name or 'This channel'}{place}, {formatting.date(game.day)}{waiting}"
    lines = _situation(game)
    if latest:
        note = latest.report.steps if latest.written_note else ()
        quoted = f": {formatting.shorten(text.plain(note[0]), 150)}" if note else ""
        lines.append(Line(f"#{latest.number} {latest.report.title}{quoted}", "Latest"))
    if game.world and not open_decisions:
        lines += _what_next(game, game.world)
    lines.append(aside(_people(game)))
    return with_choices(Card(title, lines, "warning" if open_decisions else "plain"), game, open_decisions)


def _people(game: Campaign) -> str:
    parts = [f"Referee: {_referees(game)}"]
    if game.pursers:
        parts.append(f"Purser: {formatting.listing(purser.name for purser in game.pursers)}")
    if game.access == "players":
        parts.append("Players only")
    return " · ".join(parts)


def _referees(game: Campaign) -> str:
    if not game.started:
        return "everybody, until `/campaign start`"
    if not game.referees:
        return "none; see `/campaign referee`"
    return formatting.listing(referee.name for referee in game.referees)


def _what_next(game: Campaign, world: World) -> list[Step]:
    """For whoever comes back in the middle of a port call."""
    if not port_call.customs_is_next(game):
        return []
    illegal = cargo.illegal_at(declarations.waiting(game, "import"), world)
    trouble: list[Step] = [warning(f"Plainly illegal here: {formatting.listing(illegal)}.")] if illegal else []
    first = "`/encounter` for the way in, then " if port_call.encounter_is_next(game) else ""
    return [*trouble, next_step(f"{first}`/customs` to land the cargo. `/odds` gives the chances.")]


def _situation(game: Campaign) -> list[Step]:
    steps: list[Step] = [Line(visits.summary(game, game.world), game.world.label)] if game.world else []
    if game.visit.spot and (spot := hexes.ship_spot(game)):
        steps.append(Line(spot.label, "Position"))
    if game.visit.flagged:
        steps.append(warning("A patrol has flagged the ship for customs."))
    steps += [warning(f"Pirate raid: {raids.describe(game, raid)}") for raid in game.raids]
    if game.ship:
        steps += [life_support.gauge("Stores", game.ship), life_support.outlook(game), *tanks.gauges(game)]
    steps += [*drives.damage(game), *overhauls.warnings(game)]
    if drives.unsafe_fuel(game):
        steps.append(warning(f"Unsafe fuel. {drives.risk_in_words(game)}"))
    if game.cash is not None:
        held = formatting.credits(game.cash)
        if banked := accounts.outside_the_purse(game):
            held += f", and {formatting.credits(banked)} in accounts and transit"
        steps.append(Line(held, "Purse"))
    return steps + _due(game) + _company(game)


def _due(game: Campaign) -> list[Step]:
    if not game.open_books:
        return []
    steps: list[Step] = []
    if due := months.bills_due(game):
        steps.append(Line(f"{formatting.credits(bills.total(due))} on {formatting.date(game.open_books.due)}", "Due"))
    if owed := bills.owed(game):
        steps.append(warning(f"Arrears: {formatting.credits(owed)}."))
    return steps


def _company(game: Campaign) -> list[Step]:
    """Who and what is where."""
    groups: dict[str, list[str]] = {}
    for member in game.crew:
        if not (member.stand_in and member.free):
            groups.setdefault(f"Crew {characters.whereabouts(game, member)}", []).append(member.name)
    for lot in game.cargo:
        groups.setdefault(f"Cargo {lot.where}{game.at_world(lot.left_at)}", []).append(lot.name)
    steps: list[Step] = [Line(", ".join(names), label) for label, names in groups.items()]
    if game.passengers:
        steps.append(Line(f"{game.passenger_count:,}", "Passengers"))
    return steps
