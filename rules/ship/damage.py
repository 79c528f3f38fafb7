"""Keep track of which parts of the ship have failed or are jury-rigged, and what that stops."""

from collections.abc import Collection, Iterable

from rules.basics import formatting
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine.actions import AnyTap
from rules.engine.scene import Scene
from rules.engine.steps import Line, warning
from rules.state.campaign import Campaign
from rules.state.vessel import Part, Ship

NAMES: dict[Part, str] = {"hull": "Hull", "manoeuvre": "Manoeuvre drive", "jump": "Jump drive", "plant": "Power plant"}
DRIVES: tuple[Part, ...] = ("plant", "jump", "manoeuvre")  # in the order in which they throw to fail
TO_JUMP: tuple[Part, ...] = ("jump", "plant")
TO_SKIM: tuple[Part, ...] = ("hull", "manoeuvre")


def failed(game: Campaign) -> list[Part]:
    """List the parts of the crew's ship that do not work."""
    return failed_on(game.ship) if game.ship else []


def failed_on(ship: Ship) -> list[Part]:
    return [part for part in NAMES if ship.damage.get(part) == "failed"] if ship.damage else []


def rigged(game: Campaign) -> list[Part]:
    """List the parts that work only by a jury rig."""
    return [part for part in NAMES if game.ship.damage.get(part) == "rigged"] if game.ship else []


def to_mend(game: Campaign) -> list[Part]:
    """List the parts that need a repair: those that have failed, and those that are rigged."""
    return [part for part in NAMES if part in game.ship.damage] if game.ship else []


def points_lost(game: Campaign) -> int:
    return game.ship.hull_lost if game.ship else 0


def in_words(parts: Iterable[Part]) -> str:
    """Name some parts, as in "hull and jump drive"."""
    return formatting.listing(NAMES[part].lower() for part in parts)


def work_in_words(parts: Iterable[Part], hull_points: int) -> str:
    """Name what a repair mends, as in "the jump drive and 6 hull points"."""
    points = [formatting.count(hull_points, "hull point")] if hull_points else []
    return formatting.listing([*(f"the {NAMES[part].lower()}" for part in parts), *points])


def picked(tap: AnyTap) -> Part:
    """Return the part that was picked in a select of parts."""
    return next(part for part in NAMES if part == tap.require_pick().value)


def broken(ship: Ship, parts: Iterable[Part]) -> Ship:
    """Make some parts fail, which ends any rig on them."""
    return replace(ship, damage=ship.damage | dict.fromkeys(parts, "failed"))


def with_failures(game: Campaign, parts: Iterable[Part]) -> Campaign:
    """Make some parts of the crew's ship fail. A campaign with no ship has nothing to damage."""
    return game.with_ship(broken(game.ship, parts)) if game.ship else game


def with_rig(game: Campaign, part: Part) -> Campaign:
    ship = game.require_ship()
    return game.with_ship(replace(ship, damage=ship.damage | {part: "rigged"}))


def mended(game: Campaign, parts: Collection[Part], hull_points: int) -> Campaign:
    ship = game.require_ship()
    left = {part: how for part, how in ship.damage.items() if part not in parts}
    return game.with_ship(replace(ship, damage=left, hull_lost=ship.hull_lost - hull_points))


def inflict(game: Campaign, scene: Scene, part: Part) -> Campaign:
    """Make a part fail, on the referee's word."""
    game.require_ship()
    if part in failed(game):
        raise Refusal(f"The {in_words([part])} has failed already. `/ship show` lists the damage.", code="part_failed")
    scene.headline(f"The {game.name}'s {in_words([part])} fails", "bad")
    scene.reach("damage")
    game = with_failures(game, [part])
    scene.steps += warnings(game)
    return game


def end_rigs(game: Campaign, scene: Scene) -> Campaign:
    """Let each rigged part fail again, as it does at the end of a jump."""
    if not (parts := rigged(game)):
        return game
    scene.warn(f"The jury rig on the {in_words(parts)} gives out as the jump ends.")
    scene.caution()
    return with_failures(game, parts)


def lacking(game: Campaign, needed: Iterable[Part]) -> list[Part]:
    """List those of the needed parts that have failed, if the house rule makes that count."""
    broken = failed(game) if game.house.damage == "enforced" else []
    return [part for part in needed if part in broken] if broken else []


def require(game: Campaign, needed: Iterable[Part], deed: str, remedy: str = "") -> None:
    """Refuse if the ship lacks a part that it needs. `deed` is a verb, and `remedy` is one more way on."""
    if parts := lacking(game, needed):
        yard = "" if game.visit.in_deep_space else ", and `/ship repair` asks a yard"
        raise Refusal(
            f"The ship cannot {deed} without its {in_words(parts)}. `/ship rig` tries a jury rig{yard}.{remedy}",
            code="part_needed",
        )


def warnings(game: Campaign) -> list[Line]:
    """Return a warning each about lost hull points, failed parts and rigged ones, if there are any."""
    lines = []
    if game.ship and game.ship.hull_lost:
        lines.append(
            warning(f"The hull is down to {game.ship.hull or 0:,} of {game.ship.design.hull_points or 0:,} points.")
        )
    if failed(game):
        stopped = [deed for deed, needed in (("jump", TO_JUMP), ("skim fuel", TO_SKIM)) if lacking(game, needed)]
        effects = f"The ship cannot {' or '.join(stopped)}." if stopped else "The effects are the referee's."
        lines.append(warning(f"The ship's {in_words(failed(game))} must be repaired. {effects}"))
    if rigged(game):
        lines.append(warning(f"Jury-rigged, until the next jump ends: {in_words(rigged(game))}."))
    return lines
