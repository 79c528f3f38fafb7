"""Who uses how much life support, and how long the stores last."""

from dataclasses import dataclass, field, replace

from rules.core import formatting
from rules.core.clock import Supply
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.people import Character
from rules.core.state.vessel import Passengers, Ship
from rules.core.steps import Gauge, Line, warning

SEVENTHS = 7  # the stores are kept in sevenths of an LSU: one person for one day
LSU_A_STATEROOM = 48
LSU_A_MODULE = 12
LIFEFORMS_A_STATEROOM, MODULES_A_LIFEFORM = 2, 4
KG_A_SIZE = 100
WEEKLY_USE = {"high": 6, "middle": 6, "crew": 1, "rider": 1, "refugee": 2, "low": 0, "tiny": 0}
EXOTIC_EXTRA = 5
LOW_STORES_DAYS = 28


@dataclass(slots=True)  # not frozen, which is slow to make, and every command makes many
class Use:
    name: str
    category: str
    count: int = 1
    exotic: bool = False
    size: int = 1
    each: int = field(init=False)
    weekly: int = field(init=False)

    def __post_init__(self) -> None:
        base = WEEKLY_USE[self.category]
        if base and self.exotic:
            base += EXOTIC_EXTRA
        self.each = base * self.size
        self.weekly = self.count * self.each


def capacity(ship: Ship) -> int:
    return LSU_A_STATEROOM * ship.staterooms + LSU_A_MODULE * ship.modules


def lifeform_limit(ship: Ship) -> int:
    return LIFEFORMS_A_STATEROOM * ship.staterooms + ship.modules // MODULES_A_LIFEFORM


def size(mass: int | None) -> int:
    return max(1, (mass + KG_A_SIZE // 2) // KG_A_SIZE) if mass else 1


def traits(who: Character | Passengers) -> list[str]:
    """What changes how much they use."""
    found = ["exotic"] if who.exotic else []
    if isinstance(who, Passengers) and who.tiny:
        found.append("tiny")
    if who.mass:
        found.append(f"{who.mass:,} kg")
    return found


# A command asks several times about the very same people: the crew, the passengers, the berths, and their use.
_latest: tuple[object, object, int, list[Use]] = (None, None, 0, [])


def uses(game: Campaign) -> list[Use]:
    """In the order in which berths are given out; those left over are refugees."""
    global _latest
    crew, passengers, berths, found = _latest
    limit = lifeform_limit(game.require_ship())
    if crew is not game.crew or passengers is not game.passengers or berths != limit:
        found = _share_out(game, limit)
        _latest = game.crew, game.passengers, limit, found
    return found


def _share_out(game: Campaign, berths: int) -> list[Use]:
    awake = [group for group in game.passengers if group.travel_class != "low" and not group.tiny]
    queue: list[tuple[Character | Passengers, str, int]] = [
        *((group, group.travel_class, group.count) for group in awake if group.travel_class != "rider"),
        *((member, "crew", 1) for member in game.aboard),
        *((group, "rider", group.count) for group in awake if group.travel_class == "rider"),
    ]
    found = []
    for who, category, count in queue:
        berthed = min(count, berths)
        berths -= berthed
        if berthed:
            found.append(Use(who.name, category, berthed, who.exotic, size(who.mass)))
        if count > berthed:
            found.append(Use(who.name, "refugee", count - berthed, who.exotic, size(who.mass)))
    return found + [
        Use(group.name, "tiny" if group.tiny else "low", group.count, group.exotic)
        for group in game.passengers
        if group.tiny or group.travel_class == "low"
    ]


def full_stores(ship: Ship) -> int:
    """The capacity in sevenths of an LSU, as the stores are kept."""
    return SEVENTHS * capacity(ship)


def weekly_use(game: Campaign) -> int:
    """In LSU a week, which is also sevenths of an LSU a day."""
    return sum([use.weekly for use in uses(game)]) if game.ship else 0


def days_left(game: Campaign) -> int | None:
    """None while nobody aboard uses any."""
    weekly = weekly_use(game)
    return game.ship.stores // weekly if game.ship and weekly else None


def last_supplied_day(game: Campaign) -> int | None:
    """It is in the past once time has been forced on."""
    days = days_left(game)
    if days is None:
        return None
    ran_out = game.require_ship().ran_out
    return game.day + days if ran_out is None else ran_out


def lasts_in_words(today: int, last_day: int | None) -> str:
    if last_day is None:
        return "Life support lasts throughout"
    return f"Life support {'ran out after' if last_day < today else 'lasts until'} {formatting.date(last_day)}"


def running_low(game: Campaign) -> bool:
    days = days_left(game)
    return days is not None and days < LOW_STORES_DAYS


def _use(game: Campaign, days: int) -> tuple[Campaign, int]:
    if not game.ship:
        return game, 0
    left = game.ship.stores - weekly_use(game) * days
    if left >= 0:
        return game.with_ship(replace(game.ship, stores=left)), 0
    return game.with_ship(replace(game.ship, stores=0, ran_out=last_supplied_day(game))), -left


def _report_shortfall(game: Campaign, scene: Scene, short: int) -> None:
    ran_out = formatting.date(game.require_ship().ran_out or 0)
    scene.warn(
        f"Life support ran out after {ran_out}, {formatting.lsu(short)} LSU short. The effects are the referee's."
    )
    scene.cite("running-out")


STORES = Supply(days_left, _use, _report_shortfall, vital=True)


def gauge(label: str, ship: Ship) -> Gauge:
    return Gauge(label, ship.stores, full_stores(ship))


def outlook(game: Campaign) -> Line:
    """How long the stores last, as a warning when that is under four weeks."""
    ship, weekly = game.require_ship(), weekly_use(game)
    if not weekly:
        return Line("unlimited, as nobody aboard uses any", "Autonomy")
    if ship.ran_out is not None:
        return warning(
            f"The stores ran out after {formatting.date(ship.ran_out)}. The ship needs {weekly:,} LSU a week."
        )
    days = ship.stores // weekly
    weeks = formatting.tenths(ship.stores, SEVENTHS * weekly)
    text = (
        f"{weeks} {'week' if weeks == '1' else 'weeks'} at {weekly:,} LSU a week. "
        f"The stores run out after {formatting.date(game.day + days)}."
    )
    return warning(f"Under four weeks left: {text}") if days < LOW_STORES_DAYS else Line(text, "Autonomy")


def report_outlook(game: Campaign, scene: Scene) -> None:
    if game.ship:
        scene.steps.append(outlook(game))
        if running_low(game):
            scene.caution()


def describe_uses(found: list[Use]) -> list[Line]:
    """Weekly use line by line, with the ordinary crew on one line."""
    crew = [use for use in found if use.category == "crew" and use.each == 1]
    lines = [Line(f"{len(crew)} LSU ({', '.join(use.name for use in crew)})", "Crew")] if crew else []
    for use in found:
        if use.category == "crew" and use.each == 1:
            continue
        why = [f"{use.count:,} × {use.each:,}"] if use.count > 1 else []
        why.append(use.category)
        if use.exotic:
            why.append("exotic")
        if use.size > 1:
            why.append(f"size ×{use.size}")
        lines.append(Line(f"{use.weekly:,} LSU ({', '.join(why)})", use.name))
    return lines


def rulings_behind(found: list[Use]) -> list[str]:
    rests_on = {
        "berths": any(use.category == "refugee" for use in found),
        "large": any(use.size > 1 for use in found),
        "frozen-exotics": any(use.category == "low" and use.exotic for use in found),
    }
    return [ruling for ruling, applies in rests_on.items() if applies]
