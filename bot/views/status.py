"""Build the home card, which `/status` shows."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.cards import buttons, taps
from bot.cards.buttons import Shortcut
from bot.cards.card import HOME, LATEST, Card, Upkeep
from bot.cards.controls import Button
from bot.cards.decisions import own_blocks, with_decisions
from bot.cards.waits import Wait
from bot.storage.documents import Entry
from bot.views import job_board, log, requests
from bot.views.requests import Request
from rules.basics import formatting
from rules.basics.records import replace
from rules.campaign import rulebook
from rules.encounters import raids
from rules.engine.controls import Item
from rules.engine.decisions import Decision
from rules.engine.scene import Scene
from rules.engine.situations import SEIZURE
from rules.engine.steps import Heading, Line, Step, aside, warning
from rules.law import declarations
from rules.money import accounts, bills, ledger, months
from rules.people import characters, wounds
from rules.ship import cargo, damage, drives, fleet, life_support, overhauls, tanks, waiting
from rules.state.campaign import Campaign
from rules.state.world import World
from rules.travel import port_call, visits
from rules.trouble import stranding
from rules.worlds import hexes

OWN_SHOWN = 3  # of the viewer's called checks and the like
NAMES_SHOWN, CREW_SHOWN = 4, 8  # on one line, before "and 3 more"


@dataclass(frozen=True)
class Board:
    """Hold what the home card shows besides the campaign's state."""

    decisions: Sequence[Decision]
    own: Sequence[Decision]  # those of the viewer that hold nobody else up, such as called checks
    requests: Sequence[Request]
    waiting: Sequence[Wait]  # whom each decision and request waits for
    pinned: Sequence[Entry]  # the pinned notes
    latest: Entry | None  # the log's newest public entry
    nearest: Sequence[World] = ()  # to a ship in deep space


def card(game: Campaign, scene: Scene, board: Board) -> Card:
    """Make the home card. Any open decisions and requests come first, and the rest is cut down to leave them room."""
    title = where_and_when(game)
    adrift = stranding.outlook(game, board.nearest) if game.visit.in_deep_space else []
    state = [*adrift, *_alerts(game), *_ship(game), *fleet.lines_of_those_here(game), *_money(game)]
    state += [*job_board.in_brief(game), *crew(game)]
    notes = [Line(f"📌 {formatting.shorten(log.remark(entry), 200)}") for entry in reversed(board.pinned)]
    own = own_blocks(game, scene, board.own[:OWN_SHOWN])
    if not board.waiting:
        steps = [*own, *_place(game), *state, *_load(game), *notes, *_latest(board)]
        return Card(title, steps, footer=_people(game), upkeep=Upkeep(home=True))
    open_title = f"{formatting.count(len(board.waiting), 'decision')} open"
    home = Card(
        open_title,
        tone="warning",
        footer=f"Referee: {_referees(game)}" if game.referees else "",
        upkeep=Upkeep(home=True),
    )
    home = with_decisions(home, game, scene, board.decisions, board.waiting)
    home = requests.with_requests(home, board.requests, board.waiting).offering(buttons.NUDGE)
    return home.plus(*own, Heading(title), *(state or _place(game)), *notes)


def where_and_when(game: Campaign) -> str:
    """Name the ship, its place and the date, for a title or a heading."""
    place = " in deep space" if game.visit.in_deep_space else game.at_this_world()
    return f"{formatting.shorten(game.name or 'This channel', 30)}{place}, {formatting.date(game.day)}"


def in_brief(game: Campaign, with_purse: bool) -> list[Step]:
    """Say in a line or two where the ship stands, with any warning that bears on the next step."""
    facts = [f"Purse {formatting.credits(game.cash)}"] if with_purse and game.cash is not None else []
    if game.ship and game.ship.design.hold is not None:
        facts.append(f"Hold {cargo.hold_in_words(game)}")
    if game.passengers:
        facts.append(formatting.count(game.passenger_count, "passenger"))
    steps: list[Step] = [Line(" · ".join(facts))] if facts else []
    if left := [member.name for member in visits.crew_left_behind(game)]:
        steps.append(warning(f"Ashore or in custody, and so left behind by a jump: {_first_few(left)}."))
    return steps + _alerts(game)


def deeds(entries: Sequence[Entry]) -> list[Step]:
    """Give each of these log entries one line: what was done, the money that it moved, and who tapped."""
    return [
        aside(f"• {report.title}{ledger.net_in_words(report.postings)} · {log.who(entry)}")
        for entry in entries
        if (report := entry.report)
    ]


def _latest(board: Board) -> list[Step]:
    """Quote the newest log entry, unless it is pinned and so is shown already."""
    if not board.latest or board.latest in board.pinned:
        return []
    note = log.remark(board.latest) if board.latest.written_note else ""
    latest = ": ".join(filter(None, (f"#{board.latest.number} {board.latest.report.title}", note)))
    return [Line(formatting.shorten(latest, 70), LATEST)]


def more(game: Campaign, scene: Scene, has_pin: bool) -> Button:
    """Make the More select. Each of its lines holds a command with no options, or a button's id."""
    in_port, books = game.world is not None, game.open_books is not None
    has_range = in_port and game.ship is not None and bool(game.ship.design.jump) and hexes.ship_spot(game) is not None
    passing_time = taps.lasting(game, scene, waiting.WAIT_A_WEEK, overhauls.OVERHAUL)
    lines: list[tuple[Shortcut | Button, bool]] = [
        (buttons.WHERE_NEXT, books and has_range),
        (buttons.MAP, hexes.ship_spot(game) is not None),
        (buttons.RECAP, True),
        (buttons.LOG, True),
        (buttons.NOTE, True),
        (buttons.ROLL, True),
        (buttons.SHEET, bool(game.crew)),
        (buttons.SHOP, in_port and bool(game.crew)),
        (buttons.BOOKS, books),
        (buttons.MONEY, game.cash is not None),
        (buttons.JOB_LIST, game.cash is not None),
        (buttons.CARGO, bool(game.cargo)),
        (buttons.SHIPS, bool(game.fleet) or (books and game.ship is not None)),
        (buttons.CREW, bool(game.crew)),
        (buttons.JOIN_FORM, True),
        (replace(buttons.ROLL_UP, label="New character, by careers"), game.started),
        *((button, not rulebook.of(game).holds_up(game)) for button in passing_time),
        (buttons.START_A_FIGHT, game.is_referee(scene.actor) and bool(game.crew) and not game.fight),
        (buttons.UNDO, True),
        (replace(buttons.SECRETS, label="Secrets (referee)"), game.is_referee(scene.actor)),
        (buttons.PIN, not has_pin),
        (buttons.HELP, True),
    ]
    items = [
        Item(line.id if isinstance(line, Button) else line.command, line.label)
        for line, is_offered in lines
        if is_offered
    ]
    return replace(buttons.MORE, items=tuple(items), holds=key_of(game))


def key_of(game: Campaign) -> str:
    """Name this visit's home card for `Button.holds`, so that a newer home card takes over from an older one."""
    return f"{HOME} {game.visit.opened}"


def _people(game: Campaign) -> str:
    parts = [f"Referee: {_referees(game)}"]
    if game.pursers:
        parts.append(f"Purser: {formatting.listing(purser.name for purser in game.pursers)}")
    if game.access == "open":
        parts.append("Open to everyone")
    return " · ".join(parts)


def _referees(game: Campaign) -> str:
    if not game.started:
        return "everybody, until /setup"
    if not game.referees:
        return "none; see /campaign referee"
    return formatting.listing(referee.name for referee in game.referees)


def _place(game: Campaign) -> list[Step]:
    """Return a line that sums up the ship's world, if it is at one."""
    return [Line(visits.summary(game, game.world), game.world.label)] if game.world else []


def _alerts(game: Campaign) -> list[Step]:
    """List what needs attention: a position in deep space, a patrol's flag, illegal cargo and pirate raids."""
    steps: list[Step] = []
    if game.visit.spot and (spot := hexes.ship_spot(game)):
        steps.append(Line(spot.label, "Position"))
    if SEIZURE.is_open(game):
        steps.append(warning(SEIZURE.says))
    if game.visit.flagged:
        steps.append(warning("A patrol has flagged the ship for customs."))
    waiting = declarations.waiting(game, "import") if port_call.customs_is_next(game) and not game.inspection else []
    if game.world and (illegal := cargo.illegal_at(waiting, game.world)):
        steps.append(warning(f"Plainly illegal here: {formatting.listing(illegal)}."))
    return steps + [warning(f"Pirate raid: {raids.describe(game, raid)}") for raid in game.raids]


def _ship(game: Campaign) -> list[Step]:
    if not game.ship:
        return []
    steps: list[Step] = [*life_support.gauges(game), *tanks.gauges(game), *cargo.gauges(game)]
    if life_support.running_low(game) and not game.visit.in_deep_space:
        steps.append(life_support.outlook(game))
    steps += [*damage.warnings(game), *overhauls.warnings(game)]
    if drives.unsafe_fuel(game):
        steps.append(warning(f"Unsafe fuel. {drives.risk_in_words(game)}"))
    return steps


def _money(game: Campaign) -> list[Step]:
    if game.cash is None:
        return []
    held = formatting.credits(game.cash)
    if banked := accounts.outside_the_purse(game):
        held += f", and {formatting.credits(banked)} in accounts and transit"
    steps: list[Step] = [Line(held, "Purse")]
    if game.open_books and (due := months.bills_due(game)):
        steps.append(Line(f"{formatting.credits(bills.total(due))} on {formatting.date(game.open_books.due)}", "Due"))
    if game.open_books and (owed := bills.owed(game)):
        steps.append(warning(f"Arrears: {formatting.credits(owed)}."))
    return steps


def crew(game: Campaign) -> list[Step]:
    """List the crew by where they are, with who plays each. The players' characters come first."""
    groups: dict[str, list[str]] = {}
    for member in sorted(game.crew, key=lambda member: member.player is None):
        if not (member.stand_in and member.free):
            is_hurt = member.wounds and member.conscious
            notes = [member.player.name if member.player else "", wounds.IN_WORDS[member.condition] if is_hurt else ""]
            named = f"{member.name} ({', '.join(filter(None, notes))})" if any(notes) else member.name
            groups.setdefault(f"Crew {characters.whereabouts(game, member)}", []).append(named)
    return [Line(_first_few(names, CREW_SHOWN), label) for label, names in groups.items()]


def _load(game: Campaign) -> list[Step]:
    """List the unsold cargo, grouped by where it is, and count the passengers."""
    groups: dict[str, list[str]] = {}
    for lot in game.cargo:
        if not cargo.is_sold(lot):
            where = "sold, once it lands" if lot.sale and lot.sale.stage == "taken" else lot.where
            groups.setdefault(f"Cargo {where}{game.at_world(lot.left_at)}", []).append(lot.name)
    steps: list[Step] = [Line(_first_few(names), label) for label, names in groups.items()]
    if game.passengers:
        steps.append(Line(f"{game.passenger_count:,}", "Passengers"))
    return steps


def _first_few(names: list[str], most: int = NAMES_SHOWN) -> str:
    """Join the first few names, and count the rest."""
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if names[most:] else "")
