"""Let a referee put their own tables in place of the edition's."""

from typing import Any

from rules.basics import formatting
from rules.basics.records import remembered, replace
from rules.basics.refusal import Refusal
from rules.campaign import rulebook
from rules.engine import editions, tables
from rules.engine.scene import Scene
from rules.engine.tables import AnyTable
from rules.money import bills, salaries
from rules.state.campaign import Campaign
from rules.state.table_rows import OwnTables


def find(game: Campaign, name: str) -> AnyTable:
    """Return the edition's table of this name, or refuse if it has none."""
    edition = editions.of(game)
    known = (*edition.tables, *rulebook.of(game).tables)
    for table in known:
        if table.name == name:
            return table
    names = formatting.listing(table.name for table in known)
    raise Refusal(f"{edition.title} has no table of {name}. Its tables are {names}.", code="wrong_edition")


def adopt(game: Campaign, scene: Scene, table: AnyTable, rows: tuple[Any, ...]) -> Campaign:
    """Make these rows the campaign's own table. With none, restore the standard table."""
    scene.headline(f"The {table.name} table is {'your own now' if rows else 'the standard one again'}")
    if rows:
        scene.say(str(len(rows)), "Rows")
    if rows and (gaps := table.gaps(rows)):
        scene.warn(gaps)
    if not game.open_books and not table.folder:
        scene.hint("It applies once the referee runs `/books open`.")
    after = replace(game, own_tables=replace(game.own_tables, **{table.field: rows}))
    scene.show_changes(_salaries(game), _salaries(after))
    return after


def _salaries(game: Campaign) -> dict[str, str]:
    """Return the monthly salaries as a figure to compare, since a new table of rates can change them."""
    return {"Salaries, each month": formatting.credits(bills.total(salaries.bills(game)))}


def are_sound(game: Campaign) -> bool:
    """Tell whether the campaign's own tables, for every edition, pass the checks that an uploaded table must pass."""
    by_edition = [*game.shelved_tables.items(), (game.house.edition, game.own_tables)]
    return all(_are_sound(own, edition) for edition, own in by_edition)


@remembered
def _are_sound(own: OwnTables, edition: str) -> bool:
    known = editions.named(edition).tables if tables.is_installed(edition) else ()
    return all(table.is_sound(row) for table in (*known, *rulebook.whole().tables) for row in getattr(own, table.field))
