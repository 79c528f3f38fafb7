"""Say what the effects of an event or a twist would do, and put them in the books."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.basics import formatting, limits, parsing
from rules.basics.records import replace
from rules.engine import clock
from rules.engine.scene import Scene
from rules.fights import starting, strangers
from rules.health import treatment
from rules.money import bills, purse
from rules.people import characters, wounds
from rules.ship import cargo, damage, life_support, waiting
from rules.state.campaign import Campaign
from rules.state.money import Bill
from rules.state.people import Character
from rules.state.world import World
from rules.stories import patrons
from rules.stories.cells import Effect, EffectKind

WORTH_A_TON = 2  # percent of the stake, for a lot that is gained


@dataclass(frozen=True)
class Setting:
    """Hold what effects need to know besides their own figures."""

    title: str
    stake: int  # the credits that money is a percent of
    who: Character  # whom a wound falls on
    region: Sequence[World]

    def credits(self, percent: int) -> int:
        return int(round(self.stake * percent / 100, -1))


def in_words(game: Campaign, effects: Sequence[Effect], setting: Setting) -> str:
    """Name some effects, as in "-Cr500 and 2 days"."""

    def named(effect: Effect) -> str:
        number = effect.number
        return {
            "money": f"{'+' if number > 0 else ''}{formatting.credits(setting.credits(number))}",
            "days": formatting.count(number, "day"),
            "stores": f"{number:+} LSU" if game.ship and life_support.is_counted(game) else "",
            "wound": f"a {number}D wound",
            "damage": f"{effect.detail} damage",
            "lot": f"{formatting.tons(number)} of goods",
            "job": "a job offer",
            "flag": "a flag for customs",
            "fight": f"a fight with {effect.detail}",
        }[effect.kind]

    told = [words for words in map(named, effects) if words]
    return formatting.listing(told) if told else "nothing"


def figure(effects: Sequence[Effect], kind: EffectKind) -> int:
    return sum(effect.number for effect in effects if effect.kind == kind)


def require_possible(game: Campaign, scene: Scene, effects: Sequence[Effect]) -> None:
    """Refuse, before any die, effects that could not be carried out just now."""
    for effect in effects:
        if effect.kind == "days":
            waiting.require_time(game, scene, effect.number, False, "That", "choose the other way")
        elif effect.kind == "lot":
            cargo.require_room_for_lots(game, 1)
        elif effect.kind == "fight":
            strangers.foes(game, effect.detail, ())


def _money(game: Campaign, scene: Scene, effect: Effect, setting: Setting) -> Campaign:
    amount = setting.credits(effect.number)
    if amount > 0:
        return purse.collect(game, scene, amount, setting.title, "other")
    return bills.charge(game, scene, Bill(setting.title, -amount, "other"))


def _days(game: Campaign, scene: Scene, effect: Effect, setting: Setting) -> Campaign:
    scene.say(f"It is {formatting.date(game.day + effect.number)} by the time that is over.")
    return clock.advance(game, scene, effect.number)


def _stores(game: Campaign, scene: Scene, effect: Effect, setting: Setting) -> Campaign:
    if not game.ship or not life_support.is_counted(game):
        return game
    stores = min(max(game.ship.stores + life_support.SEVENTHS * effect.number, 0), life_support.full_stores(game.ship))
    game = game.with_ship(replace(game.ship, stores=stores, ran_out=None if stores else game.ship.ran_out))
    scene.steps += life_support.gauges(game)
    return game


def _wound(game: Campaign, scene: Scene, effect: Effect, setting: Setting) -> Campaign:
    points = scene.show_behind_why(scene.throw("Wound", count=effect.number)).total
    victim = wounds.damaged(game.character(setting.who.id), points)
    scene.warn(f"{victim.name} is {wounds.in_words(victim)}.")
    scene.offer(treatment.TREAT, treatment.HOSPITAL, about=victim.id)
    scene.facts.affected.append(victim)
    return game.with_character(victim)


def _damage(game: Campaign, scene: Scene, effect: Effect, setting: Setting) -> Campaign:
    game = damage.with_failures(game, [part for part in damage.NAMES if part == effect.detail])
    scene.steps += damage.warnings(game)
    return game


def _lot(game: Campaign, scene: Scene, effect: Effect, setting: Setting) -> Campaign:
    room = cargo.room_for_more(game)
    if not (tons := effect.number if room is None else min(effect.number, max(int(room), 0))):
        scene.say(f"The hold has no room for the {effect.detail.lower()}.")
        return game
    name, worth = parsing.unused_name(effect.detail, game.cargo), setting.credits(WORTH_A_TON * tons)
    scene.say(f"{formatting.tons(tons)}, worth {formatting.credits(worth)}", f"{name}, in the hold")
    return cargo.with_a_find(game, scene, name, tons, worth)


def _job(game: Campaign, scene: Scene, effect: Effect, setting: Setting) -> Campaign:
    return patrons.offer(game, scene, setting.region)


def _flag(game: Campaign, scene: Scene, effect: Effect, setting: Setting) -> Campaign:
    scene.warn("The ship is flagged for customs, until it leaves.")
    return game.with_visit(replace(game.visit, flagged=True))


def _fight(game: Campaign, scene: Scene, effect: Effect, setting: Setting) -> Campaign:
    here = characters.present(game)
    if game.fight or game.inspection or not 0 < len(here) <= limits.FIGHTERS:
        scene.say("It comes to nothing more than threats.")
        return game
    title = scene.title
    game = starting.start(game, scene, strangers.foes(game, effect.detail, ()), starting.Opening())
    scene.title = title
    return game


# In the order in which they happen. Days come first, since the stores were checked as they stood.
_RULES = {
    "days": _days,
    "money": _money,
    "stores": _stores,
    "wound": _wound,
    "damage": _damage,
    "lot": _lot,
    "job": _job,
    "flag": _flag,
    "fight": _fight,
}


def carry_out(game: Campaign, scene: Scene, effects: Sequence[Effect], setting: Setting) -> Campaign:
    for kind, rule in _RULES.items():
        for effect in [each for each in effects if each.kind == kind]:
            game = rule(game, scene, effect, setting)
    return game
