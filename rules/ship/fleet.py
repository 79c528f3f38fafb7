"""Keep track of the campaign's other ships: where each is, and which of them can follow a jump."""

from dataclasses import field
from types import SimpleNamespace

from rules.basics import formatting, limits, parsing
from rules.basics.records import quick, replace
from rules.basics.refusal import Refusal
from rules.basics.rounding import divided_up
from rules.engine.scene import Scene
from rules.engine.steps import Line
from rules.engine.sums import Sum
from rules.money import bills
from rules.ship import damage, life_support, tanks
from rules.state.campaign import Campaign
from rules.state.money import Bill
from rules.state.people import Character
from rules.state.vessel import FUEL_PARTS, OtherShip, Ship

FUEL_A_TON = 500  # credits, for a ship in company


def find(game: Campaign, name: str) -> OtherShip:
    """Find one of the other ships by its name, or refuse."""
    if game.ship and parsing.caseless(name) == parsing.caseless(game.name or ""):
        raise Refusal(
            f"The crew live on the {game.name}. That is for their other ships, which `/ship list` shows; "
            "`/ship board` moves them to one.",
            code="crews_own_ship",
        )
    return parsing.find(game.fleet, name, "other ship", "/ship list")


def is_here(game: Campaign, other: OtherShip) -> bool:
    visit = game.visit
    return other.in_company or (other.world, other.in_deep_space, other.spot) == (
        game.here,
        visit.in_deep_space,
        visit.spot,
    )


def find_here(game: Campaign, name: str) -> OtherShip:
    """Find one of the other ships, or refuse if it is elsewhere."""
    other = find(game, name)
    if not is_here(game, other):
        raise Refusal(f"The {other.name} is {whereabouts(game, other)}. Go there first.", code="ship_elsewhere")
    return other


def at(game: Campaign, world: int) -> list[str]:
    """Name the ships that are laid up at a world."""
    return [other.name for other in game.fleet if other.world == world]


def pilot_of(game: Campaign, other: OtherShip) -> Character | None:
    """Return the pilot of a ship in company, unless they are no longer aboard and conscious."""
    return next((member for member in game.hands if member.id == other.pilot), None)


def whereabouts(game: Campaign, other: OtherShip) -> str:
    """Say where a ship is, such as "laid up at Regina" or "in company, under Tam"."""
    if other.in_company:
        pilot = pilot_of(game, other)
        return f"in company, {f'under {pilot.name}' if pilot else 'with no pilot'}"
    if other.in_deep_space:
        return f"laid up in deep space{f', at {other.spot.label}' if other.spot else ''}"
    return f"laid up{game.at_world(other.world)}"


def laid_up_here(game: Campaign, other: OtherShip) -> OtherShip:
    return replace(other, pilot=None, world=game.here, in_deep_space=game.visit.in_deep_space, spot=game.visit.spot)


def with_full_supplies(ship: Ship) -> Ship:
    return replace(ship, stores=life_support.full_stores(ship), fuel=tanks.capacity(ship) or None)


def require_room(game: Campaign) -> None:
    limits.require_room(len(game.fleet) + 1, limits.SHIPS, "other ships", "Sell one with `/ship sell`.")


def unused_name(game: Campaign, wanted: str) -> str:
    """Return the wanted name, with a number after it if any of the campaign's ships has it."""
    return parsing.unused_name(wanted, [*game.fleet, SimpleNamespace(name=game.name or "")])


def require_name_free(game: Campaign, name: str) -> None:
    if unused_name(game, name) != name:
        raise Refusal(f"One of the campaign's ships is called {name} already. Choose another name.", code="name_taken")


def why_it_cannot_jump(game: Campaign, other: OtherShip, parsecs: int | None) -> str:
    """Say what keeps a ship in company from a jump, to follow its name. Return "" if nothing does."""
    ship, drive = other.ship, other.ship.design.jump
    broken = [part for part in damage.failed_on(ship) if part in damage.TO_JUMP and game.house.damage == "enforced"]
    if not pilot_of(game, other):
        return "has no pilot"
    if broken:
        return f"has no working {damage.in_words(broken)}"
    if drive == 0 or (drive and parsecs and parsecs > drive):
        return f"has only jump {drive}" if drive else "has no jump drive"
    return "has tanks too small for it" if 0 < tanks.capacity(ship) < tanks.needed(ship, parsecs) else ""


def fuel_bill(game: Campaign, other: OtherShip, parsecs: int | None) -> int:
    """Return what the fuel for a jump in company costs, which is nothing while the books are closed."""
    return divided_up(FUEL_A_TON * tanks.needed(other.ship, parsecs), FUEL_PARTS) if game.open_books else 0


@quick
class Convoy:
    """State which of the ships in company follow a jump, with the bill for each one's fuel, and which are left."""

    bills: tuple[tuple[str, int], ...] = ()
    left: tuple[str, ...] = ()
    reasons: tuple[str, ...] = field(default=(), compare=False)  # a sentence for each of those that are left

    @property
    def cost(self) -> int:
        return sum(amount for _, amount in self.bills)

    @property
    def sums(self) -> tuple[Sum, ...]:
        return (Sum("Fuel for the ships in company", -self.cost),) if self.cost else ()

    def depart(self, game: Campaign, scene: Scene) -> Campaign:
        """Lay up the ships that cannot follow, and bill the fuel of the rest. Their jury rigs give out."""
        for other in [each for each in game.fleet if each.name in self.left]:
            scene.warn(f"The {other.name} cannot follow, and is laid up{game.at_this_world()}.")
            game = game.with_other_ship(laid_up_here(game, other))
        for name, amount in self.bills:
            other = find(game, name)
            game = bills.charge(game, scene, Bill(f"Fuel for the {name}", amount, "fuel"))
            game = game.with_other_ship(replace(other, ship=damage.broken(other.ship, other.ship.damage)))
        return game


def convoy(game: Campaign, parsecs: int | None) -> Convoy:
    """Work out what a jump means for the ships in company."""
    fuel, left = [], {}
    for other in [each for each in game.fleet if each.in_company]:
        if reason := why_it_cannot_jump(game, other, parsecs):
            left[other.name] = f"The {other.name} {reason}, and would be laid up here."
        else:
            fuel.append((other.name, fuel_bill(game, other, parsecs)))
    return Convoy(tuple(fuel), tuple(left), tuple(left.values()))


def on_arrival(game: Campaign, scene: Scene) -> Campaign:
    """Name the ships that are here. One that was laid up before the campaign had worlds is taken to be at this one."""
    for other in game.fleet:
        if not (other.in_company or other.in_deep_space or other.world is not None):
            game = game.with_other_ship(laid_up_here(game, other))
    scene.steps += lines_of_those_here(game)
    return game


def lines_of_those_here(game: Campaign) -> list[Line]:
    groups = {
        "In company": [other.name for other in game.fleet if other.in_company],
        "Laid up here": [other.name for other in game.fleet if not other.in_company and is_here(game, other)],
    }
    return [Line(formatting.shorten(", ".join(names), 100), label) for label, names in groups.items() if names]
