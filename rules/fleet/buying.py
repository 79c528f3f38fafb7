"""Buy a standard ship, outright or with a mortgage."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from rules.basics import formatting, parsing
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.basics.rounding import divided_up
from rules.engine import editions
from rules.engine.actions import Action, Control, Tap
from rules.engine.controls import SELECT_LINES, Field, Item, Viewer
from rules.engine.rights import TRUSTED
from rules.engine.scene import Scene
from rules.engine.steps import Line
from rules.engine.sums import Sum
from rules.engine.terms import Terms
from rules.fleet import boarding, company
from rules.money import mortgage, purse
from rules.ship import designs, fleet
from rules.state.campaign import Campaign
from rules.state.vessel import Mortgage, OtherShip, Ship
from rules.worlds import ports

PAYMENTS, PAYMENTS_TO_DEBT = 480, 192  # each payment is a 192nd of what is borrowed
LEAST_DOWN = Fraction(1, 5)
A_SHARE = 2_000_000  # what a ship share from a career counts for


@dataclass(frozen=True)
class Buying(Terms):
    """State the ship that is to be bought, with its mortgage, and what is paid down."""

    name: str
    ship: Ship
    price: int
    down: int  # from the purse
    shares: tuple[tuple[int, int], ...]  # each character who gives ship shares, and how many

    lists_options = False

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        scene.headline(f"{scene.doer} buys the {self.name}, a {self.ship.design.name}", "good")
        scene.explain(f"It is laid up{game.at_this_world()}, with full tanks and stores.")
        scene.steps += self.details(game)
        scene.facts.news.append(scene.title)
        scene.offer(boarding.BOARD, company.TAKE_ALONG)
        game = purse.pay(game, scene, self.down, f"Bought the {self.name}", "capital")
        for id, given in self.shares:
            game = game.with_character(replace(game.character(id), ship_shares=game.character(id).ship_shares - given))
        return game.with_other_ship(fleet.laid_up_here(game, OtherShip(self.name, self.ship)))

    def sums(self) -> Sequence[Sum]:
        return [Sum("Paid down", -self.down)]

    def details(self, game: Campaign) -> Sequence[Line]:
        lines = [Line(designs.with_room_in_words(self.ship.design)), Line(formatting.credits(self.price), "Price")]
        if given := [f"{count} of {game.character(id).name}'s" for id, count in self.shares]:
            lines.append(Line(f"{formatting.listing(given)}, at {formatting.credits(A_SHARE)} each", "Ship shares"))
        return lines + ([Line(mortgage.in_words(self.ship), "Mortgage")] if self.ship.mortgage.payments else [])

    def deed(self, game: Campaign) -> str:
        return f"to buy the {self.name}, a {self.ship.design.name}"


def _read_down(typed: str | None, price: int) -> int:
    """Parse a down payment, which is an amount, a percent of the price, or all of it."""
    least = ceil(price * LEAST_DOWN)
    if typed is None or parsing.fold(typed) in ("all", "full", "cash"):
        return least if typed is None else price
    percent = parsing.fold(typed).removesuffix("%")
    down = ceil(price * parsing.number(percent) / 100) if percent != parsing.fold(typed) else parsing.credits(typed)
    if not least <= down <= price:
        raise Refusal(
            f"The down payment runs from a fifth of the price, {formatting.credits(least)}, to all of it, "
            f"{formatting.credits(price)}. Give a `down` between those.",
            code="down_payment_too_small" if down < least else "out_of_range",
        )
    return down


def _shares_for(game: Campaign, amount: int) -> tuple[tuple[int, int], ...]:
    """Take as many whole ship shares from the crew as go into an amount."""
    wanted, shares = amount // A_SHARE, []
    for member in game.crew:
        if not member.dead and (given := min(member.ship_shares, wanted)):
            shares.append((member.id, given))
            wanted -= given
    return tuple(shares)


def plan(game: Campaign, scene: Scene, kind: str, name: str, down: str | None, price: int | None) -> Buying:
    """Plan to buy a standard type at its value, or at a typed `price`."""
    if not game.started:
        game.require_ship()
    ship = fleet.with_full_supplies(
        designs.with_book_figures(game, Ship(designs.standard(game, kind), origin="bought"))
    )
    fleet.require_name_free(game, name := parsing.name(name))
    fleet.require_room(game)
    ports.require(game, "A", "Buying a ship")
    price = ship.design.value or 0 if price is None else price
    held = sum(member.ship_shares for member in game.crew if not member.dead)
    paid = max(_read_down(down, price), 0 if down else A_SHARE * min(held, price // A_SHARE))
    if paid < price:
        if not game.open_books:
            raise Refusal(
                "A mortgage needs the ship's books to be open. Pay in full with `down:all`, or have the referee use "
                "`/books open`.",
                code="books_closed",
            )
        ship = replace(ship, mortgage=Mortgage(PAYMENTS, divided_up(price - paid, PAYMENTS_TO_DEBT)))
    shares = _shares_for(game, paid)
    cash = paid - A_SHARE * sum(count for _, count in shares)
    purse.require(game, cash, "The down payment" if paid < price else "That ship")
    return Buying(name, ship, price, cash, shares)


def _order_form(game: Campaign, viewer: Viewer) -> list[Control]:
    types = list(editions.of(game).upkeep.designs(game).items())[:SELECT_LINES]
    items = tuple(
        Item(
            code,
            f"{each.design.name}, {formatting.credits(each.value)}",
            f"{formatting.credits(ceil(each.value * LEAST_DOWN))} down; {designs.with_room_in_words(each.design)}",
        )
        for code, each in types
    )
    form = (
        Field("ship", "Which type?", items=items),
        Field("name", "Its name", "Kestrel"),
        Field("down", "Paid down (a fifth unless given)", "20MCr, 50% or all", required=False),
    )
    is_sold_here = not game.visit.in_deep_space and not (game.world and game.world.port != "A")
    return [Control(form=form, shown=is_sold_here, quoted=tuple(each.value for _, each in types))]


def _buy(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Terms:
    """Buy a ship, at port A."""
    typed = tap.answer.field
    return plan(game, scene, typed("ship") or "", typed("name") or "", typed("down"), None)


BUY = Action("order", "Buy a ship", TRUSTED, _buy, _order_form, lasting=True)
