"""Work out who uses how much life support, in life support units (LSU), and how long the stores last."""

from collections.abc import Sequence

from rules.basics import formatting
from rules.basics.records import quick, remembered, remembered_by_identity, replace
from rules.basics.refusal import Refusal
from rules.engine.scene import Scene, Supply
from rules.engine.steps import Gauge, Line, warning
from rules.state.campaign import Campaign
from rules.state.people import Character
from rules.state.vessel import Passengers, Ship

SEVENTHS = 7  # the stores are kept in sevenths of an LSU: one person for one day
LSU_A_STATEROOM = 48
LSU_A_MODULE = 12
LIFEFORMS_A_STATEROOM, MODULES_A_LIFEFORM = 2, 4
KG_A_SIZE = 100  # each 100 kg of a large lifeform uses as much as one human
WEEKLY_USE = {
    "high": 6,
    "middle": 6,
    "basic": 1,
    "crew": 1,
    "rider": 1,
    "refugee": 2,
    "low": 0,
    "tiny": 0,
}  # LSU a head
EXOTIC_EXTRA = 5  # more LSU a week, for a lifeform that needs special life support
LOW_STORES_DAYS = 28
WHAT_AN_LSU_IS = "An LSU, or life support unit, keeps one of the crew alive for a week."


@quick
class Use:
    """Hold the weekly life support use of one character, or of a group who all use the same."""

    name: str
    category: str  # a key of WEEKLY_USE
    count: int = 1
    exotic: bool = False
    size: int = 1  # how many humans each counts as; see `size`

    @property
    def each(self) -> int:
        """Return the LSU a week for one of them."""
        base = WEEKLY_USE[self.category]
        return (base + EXOTIC_EXTRA if base and self.exotic else base) * self.size

    @property
    def weekly(self) -> int:
        """Return the LSU a week for all of them."""
        return self.count * self.each


def is_counted(game: Campaign) -> bool:
    """Tell whether the stores are in use. With flat life support they are frozen, and a monthly bill stands in."""
    return game.house.life_support == "units"


def require_counted(game: Campaign) -> None:
    """Refuse something that is about the stores, if life support is flat."""
    if not is_counted(game):
        raise Refusal(
            "Life support is a flat monthly bill here, so there are no stores to keep. `/books show` has the bill, "
            "and `/campaign rule` can change that.",
            code="flat_life_support",
        )


def capacity(ship: Ship) -> int:
    """Return how many LSUs the ship can store."""
    return LSU_A_STATEROOM * ship.design.staterooms + LSU_A_MODULE * ship.modules


def lifeform_limit(ship: Ship) -> int:
    """Return how many lifeforms the ship has berths for. Any more count as refugees."""
    return LIFEFORMS_A_STATEROOM * ship.design.staterooms + ship.modules // MODULES_A_LIFEFORM


def size(mass: int | None) -> int:
    """Return how many humans a lifeform counts as: its mass to the nearest 100 kg, and at least 1."""
    return max(1, (mass + KG_A_SIZE // 2) // KG_A_SIZE) if mass else 1


def traits(who: Character | Passengers) -> list[str]:
    """List, in words, the traits that change how much life support someone uses."""
    found = ["exotic"] if who.exotic else []
    if isinstance(who, Passengers) and who.tiny:
        found.append("tiny")
    if who.mass:
        found.append(f"{who.mass:,} kg")
    return found


@remembered
def uses(game: Campaign) -> list[Use]:
    """List everyone's weekly use, in the order in which berths are given out. Those left over are refugees."""
    return _assign_berths(game.aboard, game.passengers, lifeform_limit(game.require_ship()))


@remembered_by_identity(most=512)
def _assign_berths(crew: Sequence[Character], passengers: Sequence[Passengers], berths: int) -> list[Use]:
    """Give berths to paying passengers, then the crew, then riders, and list what each of them uses."""
    awake = [group for group in passengers if group.travel_class != "low" and not group.tiny]
    queue: list[tuple[Character | Passengers, str, int]] = [
        *((group, group.travel_class, group.count) for group in awake if group.travel_class != "rider"),
        *((member, "crew", 1) for member in crew),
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
        for group in passengers
        if group.tiny or group.travel_class == "low"
    ]


def full_stores(ship: Ship) -> int:
    """Return the ship's capacity in sevenths of an LSU, the unit in which the stores are kept."""
    return SEVENTHS * capacity(ship)


@remembered
def weekly_use(game: Campaign) -> int:
    """Return the ship's use in LSU a week, which is the same number as sevenths of an LSU a day."""
    return _in_all(uses(game)) if game.ship and is_counted(game) else 0


@remembered_by_identity(most=512)
def _in_all(found: list[Use]) -> int:
    return sum(use.weekly for use in found)


def days_left(game: Campaign) -> int | None:
    """Return how many whole days the stores will last, or None if nobody aboard uses any."""
    weekly = weekly_use(game)
    return game.ship.stores // weekly if game.ship and weekly else None


def last_supplied_day(game: Campaign) -> int | None:
    """Return the last day that the stores cover, or None if nobody aboard uses any.

    That day is in the past if the referee has forced time on after the stores ran out.
    """
    days = days_left(game)
    if days is None:
        return None
    ran_out = game.require_ship().ran_out
    return game.day + days if ran_out is None else ran_out


def lasts_in_words(today: int, last_day: int | None) -> str:
    """Say until when life support lasts, or when it ran out. A `last_day` of None means that it never runs out."""
    if last_day is None:
        return "Life support lasts throughout"
    return f"Life support {'ran out after' if last_day < today else 'lasts until'} {formatting.date(last_day)}"


def running_low(game: Campaign) -> bool:
    """Return whether the stores will last less than four weeks."""
    days = days_left(game)
    return days is not None and days < LOW_STORES_DAYS


def _use_stores(game: Campaign, days: int) -> tuple[Campaign, int]:
    """Use up some days of stores. Return the campaign, and the shortfall in sevenths of an LSU."""
    if not game.ship or not is_counted(game):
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


def _way_to_last(game: Campaign) -> str:
    return "Put the crew in cold sleep" if game.visit.in_deep_space else "Resupply with `/lsu buy`"


STORES = Supply("the life support", _way_to_last, days_left, _use_stores, _report_shortfall)


def gauge(label: str, ship: Ship) -> Gauge:
    """Return a gauge of how full the stores are."""
    return Gauge(label, ship.stores, full_stores(ship))


def gauges(game: Campaign) -> list[Gauge]:
    """Return the gauge of the stores in a list, which is empty if there is no ship or life support is flat."""
    return [gauge("Stores", game.ship)] if game.ship and is_counted(game) else []


def outlook(game: Campaign) -> Line:
    """Return a line that says how long the stores last. It is a warning if that is under four weeks."""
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
    """Say how long the stores last, and mark the card with a caution if they are running low."""
    if game.ship:
        scene.steps.append(outlook(game))
        if running_low(game):
            scene.caution()


@remembered_by_identity(most=512)
def describe_uses(found: list[Use]) -> Sequence[Line]:
    """Describe the weekly use line by line, with all the ordinary crew on one line."""
    crew = [use for use in found if use.category == "crew" and use.each == 1]
    lines = [Line(f"{len(crew)} LSU ({', '.join(use.name for use in crew)})", "Crew")] if crew else []
    for use in found:
        if use.category == "crew" and use.each == 1:
            continue
        reasons = [f"{use.count:,} × {use.each:,}"] if use.count > 1 else []
        reasons.append(use.category)
        if use.exotic:
            reasons.append("exotic")
        if use.size > 1:
            reasons.append(f"size ×{use.size}")
        lines.append(Line(f"{use.weekly:,} LSU ({', '.join(reasons)})", use.name))
    return lines


@remembered_by_identity(most=512)
def rulings_behind(found: list[Use]) -> Sequence[str]:
    """List the keys of the manual's rulings that affected these uses, so that a card can cite them."""
    rulings = {
        "berths": any(use.category == "refugee" for use in found),
        "large": any(use.size > 1 for use in found),
        "frozen-exotics": any(use.category == "low" and use.exotic for use in found),
    }
    return [ruling for ruling, applies in rulings.items() if applies]


def warn_if_low(game: Campaign, scene: Scene) -> None:
    """Add the stores' gauge and forecast to the card, but only if they call for a resupply."""
    if game.ship and running_low(game):
        scene.steps.append(gauge("Stores", game.ship))
        report_outlook(game, scene)
