"""Keep track of which parts of the ship have failed or are jury-rigged, and what that stops."""

from collections.abc import Collection, Iterable

from rules.basics import formatting
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine.actions import AnyTap
from rules.engine.scene import Scene
from rules.engine.steps import Line, warning
from rules.state.campaign import Campaign
from rules.state.vessel import Part

NAMES: dict[Part, str] = {"hull": "Hull", "manoeuvre": "Manoeuvre drive", "jump": "Jump drive", "plant": "Power plant"}
DRIVES: tuple[Part, ...] = ("plant", "jump", "manoeuvre")  # in the order in which they throw to fail
TO_JUMP: tuple[Part, ...] = ("jump", "plant")
TO_SKIM: tuple[Part, ...] = ("hull", "manoeuvre")


def failed(game: Campaign) -> list[Part]:
    """List the parts that do not work."""
    return [part for part in NAMES if game.ship.damage.get(part) == "failed"] if game.ship else []


def rigged(game: Campaign) -> list[Part]:
    """List the parts that work only by a jury rig."""
    return [part for part in NAMES if game.ship.damage.get(part) == "rigged"] if game.ship else []


def to_mend(game: Campaign) -> list[Part]:
    """List the parts that need a repair: those that have failed, and those that are rigged."""
    return [part for part in NAMES if part in game.ship.damage] if game.ship else []


def in_words(parts: Iterable[Part]) -> str:
    """Name some parts, as in "hull and jump drive"."""
    return formatting.listing(NAMES[part].lower() for part in parts)


def picked(tap: AnyTap) -> Part:
    """Return the part that was picked in a select of parts."""
    return next(part for part in NAMES if part == tap.require_pick().value)


def with_failures(game: Campaign, parts: Iterable[Part]) -> Campaign:
    """Make some parts fail, which ends any rig on them. A campaign with no ship has nothing to damage."""
    ship = game.ship
    return game.with_ship(replace(ship, damage=ship.damage | dict.fromkeys(parts, "failed"))) if ship else game


def with_rig(game: Campaign, part: Part) -> Campaign:
    ship = game.require_ship()
    return game.with_ship(replace(ship, damage=ship.damage | {part: "rigged"}))


def mended(game: Campaign, parts: Collection[Part]) -> Campaign:
    ship = game.require_ship()
    return game.with_ship(replace(ship, damage={part: how for part, how in ship.damage.items() if part not in parts}))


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
    return [part for part in needed if part in failed(game)] if game.house.damage == "enforced" else []


def require(game: Campaign, needed: Iterable[Part], deed: str, remedy: str = "") -> None:
    """Refuse if the ship lacks a part that it needs. `deed` is a verb, and `remedy` is one more way on."""
    if parts := lacking(game, needed):
        yard = "" if game.visit.in_deep_space else ", and `/ship repair` asks a yard"
        raise Refusal(
            f"The ship cannot {deed} without its {in_words(parts)}. `/ship rig` tries a jury rig{yard}.{remedy}",
            code="part_needed",
        )


def warnings(game: Campaign) -> list[Line]:
    """Return a warning about the failed parts and one about the rigged ones, if there are any."""
    lines = []
    if failed(game):
        stopped = [deed for deed, needed in (("jump", TO_JUMP), ("skim fuel", TO_SKIM)) if lacking(game, needed)]
        effects = f"The ship cannot {' or '.join(stopped)}." if stopped else "The effects are the referee's."
        lines.append(warning(f"Failed: {in_words(failed(game))}. {effects}"))
    if rigged(game):
        lines.append(warning(f"Jury-rigged, until the next jump ends: {in_words(rigged(game))}."))
    return lines
