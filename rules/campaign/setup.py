"""Start a campaign, and keep its notes."""

from rules.basics import formatting, limits, parsing
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.campaign import books, changing_edition
from rules.engine import clock, editions
from rules.engine.editions import Edition
from rules.engine.scene import Audience, Scene
from rules.engine.steps import aside
from rules.money import purse
from rules.ship import designs, life_support
from rules.state.campaign import Campaign


def start(
    game: Campaign,
    scene: Scene,
    name: str,
    design: str | None = None,
    staterooms: int | None = None,
    used: bool = False,
    cash: int | None = None,
    day: int | None = None,
    edition: str | None = None,
) -> Campaign:
    """Start a campaign with the actor as its referee, keeping any worlds, crew and log that the channel has."""
    if game.started:
        raise Refusal(
            f"This channel already has a campaign, the {game.name}'s. Start yours in another channel or a "
            "thread, or have the referee `/campaign delete` this one.",
            code="campaign_exists",
        )
    if cash is not None and cash < 0:
        raise Refusal("Starting cash cannot be below Cr0. Give it without the minus sign.", code="negative_amount")
    name, game = parsing.name(name), changing_edition.choose(game, edition_to_start(game, edition))
    scene.headline(f"The {name}'s campaign begins", "good")
    scene.say(editions.of(game).title, "Rules")
    scene.reach("beginning")
    game = _with_start_date(_without_trial_runs(game, scene), scene, day)
    ship = designs.commission(game, scene, design, staterooms, used)
    game = replace(game, started=True, referees=(scene.actor,)).with_name(name).with_ship(ship)
    if ship:
        scene.say(
            f"{designs.describe(ship.design)}, {formatting.count(ship.design.staterooms, 'stateroom')}",
            ship.design.name,
        )
        if life_support.is_counted(game):
            scene.steps += [life_support.gauge("Stores", ship), aside(life_support.WHAT_AN_LSU_IS)]
    else:
        scene.say("No ship figures yet, so no life support. `/ship edit` gives a type or staterooms.")
    if cash is not None:
        game = purse.receive(game, scene, cash, "Starting cash", "capital")
    scene.hint("You are the referee. `/books open` adds fuel, bills and trade.")
    return game


def edition_to_start(game: Campaign, typed: str | None) -> Edition:
    """Return the edition that was typed, or else the one that was picked in `/setup`, or else the first installed."""
    if typed is not None:
        return editions.read(typed)
    picked, installed = editions.of(game), editions.installed()
    return picked if picked in installed or not installed else installed[0]


def _without_trial_runs(game: Campaign, scene: Scene) -> Campaign:
    """Remove the stand-ins, with their inspections and cases, which would hold up the new campaign."""
    if not game.world:
        game = game.with_visit(replace(game.visit, flagged=False, standoff=None, quarry=None))
    if not any(member.stand_in for member in game.crew):
        return game
    scene.say("The earlier trial runs, with stand-ins, are closed.")
    keeps_inspection = game.inspection and not game.character(game.inspection.presenter).stand_in
    crew = tuple(member for member in game.crew if not member.stand_in)
    return replace(game, crew=crew).with_inspection(game.inspection if keeps_inspection else None)


def _with_start_date(game: Campaign, scene: Scene, day: int | None) -> Campaign:
    """Set the starting date, or refuse if something is already due on the clock."""
    if day is None or day == game.day:
        return game
    if clock.calendar(game, scene.hooks):
        raise Refusal(
            "Something here, such as a case or a transfer, is tied to the present date. Leave `date` out, "
            "or clear the channel with `/campaign delete`.",
            code="date_is_tied",
        )
    return replace(game, day=day)


def note(game: Campaign, scene: Scene, text: str, pin: bool = False, audience: Audience = "table") -> Campaign:
    """Add a note to the log and, with `pin`, keep it on the home card."""
    if pin and audience != "table":
        raise Refusal(
            "A note in a private thread is secret, so it cannot be pinned. Pin it in the table's channel.",
            code="private_thread",
        )
    scene.headline(f"{scene.doer} {'pins' if pin else 'writes'} a note")
    scene.say(parsing.line(text, "note", limits.NOTE))
    scene.kind, scene.audience = "note", audience
    scene.facts.pinned = pin
    return game


def unpin(game: Campaign, scene: Scene, position: int, number: int | None) -> Campaign:
    """Take the note at this log position off the home card. `number` is the one that users know it by."""
    scene.headline(f"Note #{number} is no longer pinned")
    scene.kind, scene.facts.answers = "note", position
    return game


def begin(
    game: Campaign, scene: Scene, name: str, design: str, cash: int | None, day: int | None, with_books: bool
) -> Campaign:
    """Start a campaign, and open its books if asked to."""
    game = start(game, scene, name, design, cash=0 if with_books and cash is None else cash, day=day)
    if with_books:
        game = books.open_books(game, scene.blank(), books.Settings())
        scene.steps += books.terms_in_words(game)
    return game
