"""Set down passengers and freight at their destination."""

from collections.abc import Sequence

from rules.basics import formatting
from rules.basics.records import replace
from rules.engine.reports import Fate
from rules.engine.scene import Scene
from rules.engine.sums import Sum
from rules.money import mortgage, purse
from rules.ship import cargo, low_berths
from rules.state.campaign import Campaign
from rules.state.vessel import Lot, Passengers


def on_arrival(game: Campaign, scene: Scene) -> Campaign:
    """Put off the passengers and deliver the freight for this world. Plainly illegal freight waits for customs."""
    if not game.open_books or not game.world:
        return game
    leaving = [group for group in game.passengers if group.to == game.here]
    if leaving:
        game = game.with_passengers(tuple(group for group in game.passengers if group not in leaving))
        scene.say(formatting.listing(f"{group.count:,} {group.travel_class}" for group in leaving), "Passengers leave")
    for lot in [lot for lot in cargo.in_hold(game) if lot.to == game.here]:
        if cargo.plainly_illegal(lot, game.world.law if game.world else None, game.world):
            scene.say(f"The lot {lot.name} must go through customs, and is paid only if it lands.")
            scene.cite("freight")
        else:
            game = _collect_payment(game.without_lot(lot), scene, lot)
    _revive(game, scene, [group for group in leaving if group.travel_class == "low" and not group.tiny])
    return game


def _collect_payment(game: Campaign, scene: Scene, lot: Lot) -> Campaign:
    """Collect the ship's share of a delivered lot's fee, which is half under a subsidy."""
    if not lot.pays:
        scene.say(lot.name, "Delivered")
        return game
    return purse.earn(game, scene, mortgage.ships_share(game, lot.pays), f"{lot.name} delivered", "freight")


def _revive(game: Campaign, scene: Scene, groups: list[Passengers]) -> None:
    """Throw for each low passenger to survive being woken, and report any deaths."""
    numbers = range(1, sum(group.count for group in groups) + 1)
    throws = [scene.show(low_berths.throw_to_wake(scene.dice, game, f"Low berth {number}")) for number in numbers]
    if dead := sum(not each.passed for each in throws):
        scene.title += f", and {formatting.count(dead, 'low passenger')} {'dies' if dead == 1 else 'die'}"
        scene.facts.fates.append(Fate("death", f"{formatting.count(dead, 'low passenger')} did not wake"))
        scene.warn("That is the known risk of a low berth, and no fare is refunded.")
        scene.caution()


def after_customs(game: Campaign, scene: Scene) -> Campaign:
    """Collect payment for the freight for this world that has landed through customs."""
    for lot in game.cargo:
        if game.open_books and lot.where == "landed" and lot.pays and lot.to == game.here:
            game = _collect_payment(game.with_lot(replace(lot, pays=0)), scene, lot)
    return game


def sums_of_a_jump(game: Campaign, to: int | None, day: int) -> list[Sum]:
    """State what the freight in the hold pays at a world."""
    return _fees(game, [lot for lot in cargo.in_hold(game) if lot.to == to])


def sums_after_customs(game: Campaign, lots: Sequence[Lot]) -> list[Sum]:
    """State what any freight among these lots pays if it lands here."""
    return _fees(game, [lot for lot in lots if lot.to == game.here])


def _fees(game: Campaign, lots: Sequence[Lot]) -> list[Sum]:
    paying = [lot for lot in lots if lot.pays and game.open_books]
    return [Sum(f"{lot.name}, on delivery", mortgage.ships_share(game, lot.pays)) for lot in paying]
