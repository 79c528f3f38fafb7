"""Buy and sell gear at the ship's world."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.basics import formatting
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine.actions import Action, Control, Tap
from rules.engine.controls import SELECT_LINES, Item, Viewer
from rules.engine.rights import BUSINESS, TRUSTED, Options, When
from rules.engine.scene import Scene
from rules.engine.steps import Line
from rules.engine.sums import ELSEWHERE, PURSE, Sum
from rules.engine.terms import Terms
from rules.gear import catalogue, holdings
from rules.money import ledger, purse, wallets
from rules.people import characters
from rules.state.campaign import Campaign
from rules.state.gear import Gear, Listing
from rules.state.people import Character, Person
from rules.state.world import World

MOST_SELECTS = 4  # which leaves a row for Home


def require_world(game: Campaign) -> World:
    if not game.world:
        raise Refusal("There is no shop here, as the ship is at no world. Try the next port.", code="not_at_a_world")
    return game.world


def _why_not_sold(row: Listing, world: World) -> str:
    if row.cost is None:
        return f"No shop sells {row.name}."
    if holdings.is_banned(row.gear, world):
        return f"{world.label} bans {row.name}, at law {world.law}."
    if row.tech is not None and world.tech is not None and row.tech > world.tech:
        return f"{row.name} needs tech level {row.tech}, and {world.label} has {world.tech}."
    return ""


def for_sale(game: Campaign) -> list[Listing]:
    """List what the ship's world sells."""
    world = game.world
    return [row for row in catalogue.listings(game).values() if not _why_not_sold(row, world)] if world else []


def _require_at_the_shop(game: Campaign, member: Character) -> None:
    if not characters.at_hand(game, member):
        raise Refusal(
            f"{member.name} is {characters.whereabouts(game, member)}, and cannot go to the shop.",
            "Name someone here with `who`.",
            code="not_at_the_shop",
        )


@dataclass(frozen=True)
class Deal(Terms):
    """State the item that is bought or sold, its price, and whether that is the purse's money or a wallet's."""

    item: Gear
    amount: int  # below 0 for a purchase
    is_the_purses: bool
    member: Character | None = field(compare=False)  # None on the shop's card, which anyone may tap

    lists_options = False

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        assert self.member
        member, named, is_bought = self.member, holdings.in_words(self.item), self.amount <= 0
        scene.headline(f"{member.name} {'buys' if is_bought else 'sells'} {named}{game.at_this_world()}")
        scene.say(holdings.describe(self.item), "Bought" if is_bought else "Sold")
        game = game.with_character((holdings.given if is_bought else holdings.without)(member, self.item))
        if not self.is_the_purses:
            return wallets.move_and_say(game, scene, game.character(member.id), self.amount, named, "gear")
        return purse.pay(game, scene, -self.amount, named, "gear")

    def sums(self) -> Sequence[Sum]:
        return [Sum("Price", self.amount, PURSE if self.is_the_purses else ELSEWHERE)]

    def details(self, game: Campaign) -> Sequence[Line]:
        payer = ledger.wallet(self.member).shown if self.member and not self.is_the_purses else "the purse"
        return [
            Line(holdings.describe(self.item), "Item"),
            Line(payer, "Paid from" if self.amount <= 0 else "Paid into"),
        ]

    def deed(self, game: Campaign) -> str:
        return f"to buy {holdings.in_words(self.item)}" + (f" for {self.member.name}" if self.member else "")


def plan_to_buy(game: Campaign, scene: Scene, member: Character, name: str, count: int, from_the_purse: bool) -> Deal:
    """Plan to buy at the table's price, from the character's wallet if the books are open."""
    scene.act_for(member)
    row, world = catalogue.find(game, name), require_world(game)
    if why := _why_not_sold(row, world):
        raise Refusal(why, "`/gear shop` lists what is sold here.", code="not_sold_here")
    _require_at_the_shop(game, member)
    item, price, is_the_purses = (
        replace(row.gear, count=count),
        count * (row.cost or 0),
        from_the_purse or not game.open_books,
    )
    holdings.given(member, item)  # refuses what a sheet has no room for
    if is_the_purses:
        purse.require(game, price, holdings.in_words(item))
    elif price > member.wallet:
        held = formatting.credits(member.wallet)
        raise Refusal(
            f"That costs {formatting.credits(price)}, and {member.name}'s wallet holds {held}.",
            "`/gear buy` can ask for it from the `purse`, and `/money pay` fills a wallet.",
            code="not_enough_in_wallet",
        )
    return Deal(item, -price, is_the_purses, member)


def offer_for(game: Campaign, item: Gear) -> int | None:
    """Return what a shop pays for an item, which is half the table's price, or None if it has none."""
    row = catalogue.listed(game, item.name)
    return row.cost * item.count // 2 if row and row.cost and row.cost * item.count > 1 else None


def plan_to_sell(game: Campaign, scene: Scene, member: Character, name: str, count: int) -> Deal:
    """Plan to sell for half the table's price."""
    scene.act_for(member)
    item = holdings.held(member, name, count)
    require_world(game)
    _require_at_the_shop(game, member)
    catalogue.require_tables(game)
    if not (price := offer_for(game, item)):
        raise Refusal(
            f"No table gives {item.name} a price worth paying, so no shop buys it. `/gear remove` drops it.",
            code="no_price",
        )
    return Deal(item, price, not game.open_books, member)


def _shelves(game: Campaign) -> list[tuple[str, list[Listing]]]:
    """Share what is for sale among a few selects, by kind where there is room for that."""
    rows = for_sale(game)
    weapons, armour = [row for row in rows if row.gear.weapon], [row for row in rows if row.gear.armour]
    kinds = {"a weapon": weapons, "armour": armour}
    if len(weapons) > SELECT_LINES:
        kinds = {"a weapon or armour": weapons + armour}
    kinds["other gear"] = [row for row in rows if not (row.gear.weapon or row.gear.armour)]
    return [
        (f"More: {kind}…" if first else f"Buy {kind}…", found[first : first + SELECT_LINES])
        for kind, found in kinds.items()
        for first in range(0, len(found), SELECT_LINES)
    ][:MOST_SELECTS]


def _selects(game: Campaign, viewer: Viewer) -> list[Control]:
    def line(row: Listing, shown: bool) -> Item:
        record = Deal(row.gear, -(row.cost or 0), not game.open_books, None).record if shown else ""
        return Item(
            row.name, f"{row.name}, {formatting.credits(row.cost or 0)}", holdings.figures(row.gear), shown, record
        )

    shelves, rows = _shelves(game), for_sale(game)
    return [
        Control(label, items=tuple(line(row, row in shelf) for row in rows), variant=place or None)
        for place, (label, shelf) in enumerate(shelves)
    ]


def _buy_one(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Terms:
    """Buy one item from the shop."""
    member = characters.with_id(game, int(tap.token)) if tap.token else characters.named_or_own(game, scene.actor, None)
    return plan_to_buy(game, scene, member, tap.require_pick().value, 1, from_the_purse=False)


def _spends_the_purse(game: Campaign, person: Person, options: Options) -> bool:
    return bool(options.get("purse")) or not game.open_books


BUY = Action(
    "gear",
    "Buy…",
    BUSINESS.but(When("with the purse's money", TRUSTED, _spends_the_purse)),
    _buy_one,
    _selects,
    lasting=True,
)
