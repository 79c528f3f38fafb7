"""Choose the edition before a campaign starts, or change it in mid-voyage."""

from rules.basics import formatting
from rules.basics.records import replace
from rules.engine import editions, tables
from rules.engine.editions import Edition
from rules.engine.scene import Scene
from rules.money import bills, months
from rules.ship import cargo_edits, designs
from rules.state.campaign import Campaign
from rules.state.table_rows import OwnTables
from rules.state.vessel import Lot


def choose(game: Campaign, edition: Edition) -> Campaign:
    """Give a campaign that has not started an edition, with that edition's usual turnaround."""
    if edition.name == game.house.edition:
        return game
    game = _with_edition(game, edition)
    return replace(game, house=replace(game.house, turnaround=edition.turnaround))


def _with_edition(game: Campaign, edition: Edition) -> Campaign:
    """Set the edition. The referee's own tables stay with the one that they were made for."""
    shelved = game.shelved_tables | {game.house.edition: game.own_tables}
    own = shelved.pop(edition.name, OwnTables())
    shelved = {name: each for name, each in shelved.items() if each != OwnTables()}
    return replace(game, house=replace(game.house, edition=edition.name), own_tables=own, shelved_tables=shelved)


def change(game: Campaign, scene: Scene, edition: Edition) -> Campaign:
    """Change the edition. The ship keeps its figures and all that is aboard or owed; what is only on offer lapses."""
    if edition.name == game.house.edition:
        scene.repost(f"The campaign plays {edition.title} already")
        return game
    scene.headline(f"The campaign now plays {edition.title}")
    if not game.started:
        return choose(game, edition)
    was_installed = tables.is_installed(game.house.edition)
    was = _monthly_bills(game) if was_installed else None
    after = _with_edition(_with_figures_kept(game) if was_installed else game, edition)
    after = after.with_visit(replace(after.visit, traffic=(), market=None, suppliers=()))
    after = after.with_cargo(tuple(_lot_in(after, scene, lot) for lot in after.cargo))
    if after.books and edition.upkeep.overhaul_part and not editions.of(game).upkeep.overhaul_part:
        start = game.day if after.books.open else after.books.closed_on
        after = after.with_books(replace(after.books, overhaul=start + formatting.DAYS_A_YEAR))
        scene.say(formatting.date(game.day + formatting.DAYS_A_YEAR), "First overhaul")
    scene.explain("The ship keeps its figures, its load and its debts. Traffic, markets and open offers lapse.")
    scene.show_changes({"Each month's bills": was}, {"Each month's bills": _monthly_bills(after)})
    if game.own_tables != OwnTables():
        scene.say(f"Your own tables stay with {editions.of(game).title}, and come back if you do.")
    scene.hint("`/help editions` has the house rules that go with an edition, and `/undo` takes this back.")
    return after


def _monthly_bills(game: Campaign) -> str | None:
    return formatting.credits(bills.total(months.bills_due(game))) if game.open_books else None


def _with_figures_kept(game: Campaign) -> Campaign:
    """Write down the figures that a standard ship would otherwise take from the new edition when the books open."""
    return (
        game.with_ship(replace(designs.with_book_figures(game, game.ship), fuel=game.ship.fuel)) if game.ship else game
    )


def _lot_in(game: Campaign, scene: Scene, lot: Lot) -> Lot:
    """Drop a lot's open offer. A typed lot with the name of a row of goods is sold as that, if it has a value.

    One with no value gets none, since a player can add such a lot without approval.
    """
    if lot.sale and lot.sale.is_agreed:
        return lot
    listed = cargo_edits.as_listed(game, lot)
    goods = None if lot.value is None else listed.goods
    if goods != lot.goods:
        scene.say(f"The lot {lot.name} is now sold as the row of that name in the table of goods.")
    return replace(lot, goods=goods, banned_at=listed.banned_at if lot.banned_at is None else lot.banned_at, sale=None)
