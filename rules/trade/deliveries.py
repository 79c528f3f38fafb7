"""Set down passengers and freight at their destination."""

from dataclasses import replace

from rules.core import formatting
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.vessel import Lot, Passengers
from rules.money import mortgage, purse
from rules.ship import cargo

LOW_SURVIVES_ON = 5  # a low passenger wakes on a throw of this or more
LOW_BERTHS = "Low berths"  # the name under which a card groups those throws
MEDIC_SKILL = 2  # a medic of at least this skill adds 1 to them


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
            scene.say(f"{lot.name} must go through customs, and is paid only if it lands.")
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
    has_medic = any((member.skill_as("medic") or 0) >= MEDIC_SKILL for member in game.aboard)
    dead = 0
    for number in range(sum(group.count for group in groups)):
        thrown = scene.throw(f"Low berth {number + 1}", ("medic", 1 if has_medic else 0))
        if not scene.show(thrown.at_least(LOW_SURVIVES_ON, "wakes", "dies").among(LOW_BERTHS)).passed:
            dead += 1
    if dead:
        scene.warn(f"{formatting.count(dead, 'low passenger')} did not wake. There is no refund.")
        scene.caution()


def after_customs(game: Campaign, scene: Scene) -> Campaign:
    """Collect payment for the freight for this world that has landed through customs."""
    for lot in game.cargo:
        if game.open_books and lot.where == "landed" and lot.pays and lot.to == game.here:
            game = _collect_payment(game.with_lot(replace(lot, pays=0)), scene, lot)
    return game
