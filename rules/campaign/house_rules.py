"""List and set the house rules: those of `HouseRules`, and the switches that subjects bring."""

from typing import get_args, get_type_hints

from rules.basics import parsing
from rules.basics.records import replace
from rules.campaign import changing_edition, rulebook
from rules.engine import editions, manual
from rules.engine.rulebook import HouseRule
from rules.engine.scene import Scene
from rules.state.campaign import Campaign, HouseRules

_STANDARD = [
    HouseRule(name, manual.RULINGS[name].says, get_args(values), manual.RULINGS[name].why)
    for name, values in get_type_hints(HouseRules).items()
]
_SWITCH_WORDS = {"true": "on", "yes": "on", "false": "off", "no": "off"}


def by_name() -> dict[str, HouseRule]:
    return {rule.name: rule for rule in (*_STANDARD, *(each.switch for each in rulebook.SUBJECTS if each.switch))}


def change(game: Campaign, scene: Scene, name: str, value: str) -> Campaign:
    """Set a house rule from its name and value as they were typed."""
    rule = by_name()[parsing.choice(name, list(by_name()), "a house rule")]
    if rule.name == "edition":
        return changing_edition.change(game, scene, editions.read(value))
    value = parsing.choice(_SWITCH_WORDS.get(parsing.fold(value), value), rule.values, rule.name)
    scene.headline(f"The referee sets the house rule {manual.in_words(rule.name)} to {manual.in_words(value)}")
    scene.say(f"It decides {rule.says} {rule.why}".strip())
    if rule not in _STANDARD:
        return replace(game, switches=game.switches | {rule.name: value})
    return replace(game, house=replace(game.house, **{rule.name: value}))  # type: ignore[arg-type]
