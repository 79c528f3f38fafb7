"""Work out who presents which lots to customs, before any die is thrown."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.basics import formatting
from rules.basics.records import remembered, replace
from rules.basics.refusal import Refusal
from rules.engine.scene import Scene
from rules.people import characters
from rules.ship import cargo
from rules.state.campaign import Campaign
from rules.state.people import Character
from rules.state.vessel import Declared, Direction, Inspection, Lot
from rules.worlds import ports


@dataclass(frozen=True)
class Presentation:
    """Hold the options of `/customs`. An option that is None is taken from the campaign."""

    direction: Direction = "import"
    who: str | None = None
    forged: bool = False
    law: int | None = None
    admin: int | None = None
    lots: int | None = None  # how many lots to present


@remembered
def waiting(game: Campaign, direction: Direction) -> Sequence[Lot]:
    """List the lots that have yet to go through customs here in this direction."""
    if direction == "import":
        return [lot for lot in game.cargo if lot.where == "aboard" and not lot.cleared and cargo.is_for_here(game, lot)]
    return cargo.on_the_dock(game)


def declare(
    game: Campaign, scene: Scene, presentation: Presentation, asking: bool = False
) -> tuple[Campaign, Inspection]:
    """Build an inspection (the presenter, the lots and the law level) from the campaign and the typed options.

    Set `asking` when only the odds are wanted. Anyone can then be named, and one lot is made up if none is waiting.
    """
    ports.require_in_system(game)
    law = ports.law(game, scene, presentation.law)
    game, presenter = (characters.choose if asking else characters.volunteer)(game, scene, presentation.who)
    admin = characters.skill_override(scene, presenter, "Admin", presenter.admin, presentation.admin)
    lots = waiting(game, presentation.direction)
    count = scene.known_or_typed("the number of lots", len(lots) or None, presentation.lots)
    if count is None and (game.started or game.cargo) and not asking:
        other: Direction = "export" if presentation.direction == "import" else "import"
        remedy = f"Try `/customs direction:{other}`." if waiting(game, other) else "Add some with `/cargo add`."
        if presentation.direction == "import" and game.open_books and not waiting(game, other):
            remedy = "Goods stay in the hold until `/trade sell` finds a buyer, and freight needs no customs."
        raise Refusal(f"No lots are waiting for {presentation.direction}. {remedy}", code="no_lots_waiting")
    if count == len(lots):
        declared = [Declared(lot.name, cargo.plainly_illegal(lot, law, game.world), lot.id) for lot in lots]
    else:
        declared = [Declared(f"Lot {number + 1}") for number in range(count or 1)]
    inspection = Inspection("officer_offer", scene.position, presenter.id, law, admin)
    return game, replace(inspection, direction=presentation.direction, lots=tuple(declared), forged=presentation.forged)


def warn_of_trouble(game: Campaign, scene: Scene, illegal: list[str], presenter: Character | None = None) -> None:
    """Warn if the presenter or anyone aboard has a record here, and name the lots that are plainly illegal."""
    with_records = [
        member.name
        for member in game.crew
        if member.record_on(game.here) and (member in game.aboard or member == presenter)
    ]
    if with_records:
        scene.warn(f"{formatting.listing(with_records)} {'has' if len(with_records) == 1 else 'have'} a record here.")
    if illegal:
        scene.warn(f"Plainly illegal here: {formatting.listing(illegal)}.")
        scene.cite("plainly-illegal")


def is_exempt(game: Campaign, lot: Lot) -> bool:
    """Tell whether a lot can be loaded or landed here without facing customs, under that house rule."""
    law = game.world.law if game.world else None
    may_be_illegal = cargo.plainly_illegal(lot, law, game.world) or (law is None and lot.banned_at is not None)
    return game.house.customs == "illegal_only" and not may_be_illegal and not cargo.under_inspection(game, lot)
