"""Join the subjects' rulebooks into the one that a campaign plays by."""

from functools import cache
from importlib import import_module

from rules.basics.records import remembered_by_identity
from rules.engine.rulebook import HouseRule, Rulebook
from rules.state.campaign import Campaign, HouseRules

# Each is a folder of `rules/` whose rulebook.py has RULES. Decisions are shown, and events happen, in this order.
FOLDERS = (
    "fights",
    "stories",
    "travel",
    "battles",
    "trouble",
    "fleet",
    "law",
    "encounters",
    "money",
    "trade",
    "ship",
    "health",
    "gear",
    "people",
    "careers",
)
SUBJECTS: tuple[Rulebook, ...] = tuple(import_module(f"rules.{folder}.rulebook").RULES for folder in FOLDERS)

_joined = cache(Rulebook.joining)


def whole() -> Rulebook:
    """Return the rulebook of every subject, including any that a campaign can switch off."""
    return _joined(SUBJECTS)


def of(game: Campaign) -> Rulebook:
    """Return the rulebook of the subjects that are switched on in a campaign."""
    return _switched_on(game.house, game.switches, SUBJECTS)


@remembered_by_identity(most=512)
def _switched_on(house: HouseRules, switches: dict[str, str], subjects: tuple[Rulebook, ...]) -> Rulebook:
    game = Campaign(house=house, switches=switches)
    return _joined(tuple(each for each in subjects if not each.switch or setting(game, each.switch) != "off"))


def setting(game: Campaign, rule: HouseRule) -> str:
    """Return a house rule's value in a campaign."""
    return str(vars(game.house).get(rule.name) or game.switches.get(rule.name, rule.values[0]))
