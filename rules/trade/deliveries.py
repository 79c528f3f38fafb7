"""Setting down passengers and freight at their destination."""

from dataclasses import replace

from rules.core import formatting
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.vessel import Lot, Passengers
from rules.money import mortgage, purse
from rules.ship import cargo

LOW_SURVIVES_ON = 5
LOW_BERTHS = "Low berths"  # the group of those throws
MEDIC_SKILL = 2


def on_arrival(game: Campaign, scene: Scene) -> Campaign:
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
            game = _pay(game.without_lot(lot), scene, lot)
    _revive(game, scene, [group for group in leaving if group.travel_class == "low" and not group.tiny])
    return game


def _pay(game: Campaign, scene: Scene, lot: Lot) -> Campaign:
    if not lot.pays:
        scene.say(lot.name, "Delivered")
        return game
    return purse.earn(game, scene, mortgage.kept(game, lot.pays), f"{lot.name} delivered", "freight")


def _revive(game: Campaign, scene: Scene, groups: list[Passengers]) -> None:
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
    for lot in game.cargo:
        if game.open_books and lot.where == "landed" and lot.pays and lot.to == game.here:
            game = _pay(game.with_lot(replace(lot, pays=0)), scene, lot)
    return game
