"""Open and close the ship's books, and change their settings."""

from dataclasses import dataclass, fields
from functools import partial

from rules.basics import formatting
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine import editions
from rules.engine.scene import Scene
from rules.engine.steps import Line, Step, warning
from rules.money import bills, months, mortgage, own_bills, purse
from rules.ship import designs, overhauls, tanks
from rules.state.campaign import Campaign
from rules.state.money import Bill, Books
from rules.state.vessel import Mortgage, Ship


@dataclass(frozen=True)
class Settings:
    """Hold the terms that were typed for the books. None leaves a term as it is."""

    payments: int | None = None  # how many are left on the mortgage
    payment: int | None = None  # the amount of each
    subsidized: bool | None = None
    due: int | None = None  # the day of the next monthly bills
    overhaul: int | None = None  # the day on which the next overhaul is due
    arrears: int | None = None  # an amount that replaces all the arrears


def open_books(game: Campaign, scene: Scene, settings: Settings) -> Campaign:
    """Open the books if they are closed, apply any typed terms, and show the terms."""
    if not game.open_books:
        game = _opened(game, scene.position)
        scene.headline(f"The {game.name}'s books are open", "good")
        scene.reach("open books")
        scene.hint("`/crew edit` gives roles, and so salaries.")
    elif settings == Settings():
        scene.repost("The books are open already")
    else:
        scene.headline("The books' terms are changed")
    game = _with_settings(game, settings)
    scene.steps += [*tanks.gauges(game), *terms_in_words(game), *unknowns(game)]
    return game


def _opened(game: Campaign, position: int) -> Campaign:
    """Open new books, or closed ones with as many days left until the bills and the overhaul as they had then."""
    game = game.with_ship(designs.with_book_figures(game, game.require_ship()))
    purse.require_tracked(game)
    if books := game.books:
        frozen = game.day - books.closed_on
        books = replace(books, open=True, due=books.due + frozen, overhaul=books.overhaul + frozen)
        since = min(game.visit.since + frozen, game.day)
    else:
        due, overhaul, since = game.day + game.month, game.day + formatting.DAYS_A_YEAR, game.day
        books = Books(open=True, due=due, overhaul=overhaul)
        game = game.with_each_ship(partial(_with_usual_mortgage, game))
    return game.with_visit(replace(game.visit, since=since)).with_books(replace(books, opened=position))


def _with_usual_mortgage(game: Campaign, ship: Ship) -> Ship:
    """Give the ship that the campaign began with its type's mortgage. Any other has its own terms."""
    return replace(ship, mortgage=Mortgage(designs.mortgage_payments(game, ship))) if ship.origin == "first" else ship


def _with_settings(game: Campaign, settings: Settings) -> Campaign:
    if settings.due is not None and settings.due <= game.day:
        raise Refusal(
            f"The next bills must fall after today, {formatting.date(game.day)}. Give a later `due`.",
            code="due_date_past",
        )
    given = {name: value for name, value in vars(settings).items() if value is not None}
    if of_the_mortgage := {each.name: given.pop(each.name) for each in fields(Mortgage) if each.name in given}:
        game = mortgage.with_terms(game, **of_the_mortgage)
    if settings.arrears is not None:
        brought_forward = Bill("Arrears brought forward", settings.arrears, "other", since=game.day)
        given["arrears"] = (brought_forward,) if settings.arrears else ()
    return game.with_books(replace(game.require_books(), **given))


def close_books(game: Campaign, scene: Scene, settings: Settings) -> Campaign:
    """Close the books, keeping their terms for when they are opened again."""
    books = game.require_books("Closing them")
    if settings != Settings():
        raise Refusal(
            "Give `close` by itself. Terms can be changed when the books are opened again.", code="conflicting_options"
        )
    scene.headline(f"The {game.name}'s books are closed")
    scene.say(
        "No bills fall due and no fuel is counted. Arrears, wallets, deals and the days left until the bills "
        "stay as they are until `/books open`."
    )
    return game.with_books(replace(books, open=False, closed_on=game.day))


def terms_in_words(game: Campaign) -> list[Step]:
    """Describe the books' terms: any subsidy, the mortgage, the next bills, the overhaul and any arrears."""
    books, due = game.require_books(), months.bills_due(game)
    steps: list[Step] = []
    if mortgage.terms(game).subsidized:
        steps.append(Line("no mortgage, and the ship keeps half of each fare and freight payment", "Subsidized"))
    if game.ship and game.ship.mortgage.payments:
        steps.append(Line(mortgage.in_words(game.ship), "Mortgage"))
    if game.fleet:
        theirs = bills.total(bill for other in game.fleet for bill in months.bills_for(game, other))
        steps.append(Line(f"{formatting.credits(theirs)} a month", formatting.count(len(game.fleet), "other ship")))
    steps += [Line(own_bills.in_words(bill), bill.memo) for bill in books.bills if bill.payments]
    amounts = f"{formatting.credits(bills.total(due))} ({bills.in_words(due)})" if due else "nothing so far"
    steps.append(Line(amounts, f"Due on {formatting.date(books.due)}"))
    if (price := overhauls.price(game)) is not None:
        steps += overhauls.warnings(game) or [
            Line(f"{formatting.credits(price)}, due {formatting.date(books.overhaul)}", "Overhaul")
        ]
    if books.arrears:
        steps.append(warning(f"Arrears of {formatting.credits(bills.owed(game))}: {bills.in_words(books.arrears)}."))
    return steps


def unknowns(game: Campaign) -> list[Line]:
    """Return a warning that lists the ship's unknown figures and what each switches off, if there are any."""
    ship = game.ship
    if not ship:
        return []
    no_mortgage = " and no mortgage" if mortgage.payment(ship) is None else ""
    upkeep = "overhaul" if editions.of(game).upkeep.overhaul_part else "maintenance"
    needs = {
        "tank": (ship.design.tank, "fuel is not counted"),
        "tons": (ship.design.tons, "a jump burns no fuel"),
        "plant": (
            ship.design.plant if ship.design.plant_tons is None else ship.design.plant_tons,
            "the power plant burns none",
        ),
        "value": (ship.design.value, f"there is no {upkeep}{no_mortgage}"),
        "hold": (ship.design.hold, "no freight is loaded unless its tons are typed"),
        "low berths": (ship.design.low_berths, "no low passengers are loaded unless typed"),
    }
    lacking = [f"{name} ({effect})" for name, (figure, effect) in needs.items() if figure is None]
    return [warning(f"Unknown until `/ship edit` gives it: {formatting.listing(lacking)}.")] if lacking else []
