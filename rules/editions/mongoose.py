"""Implement Mongoose Traveller's second edition, as updated in 2022."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from operator import itemgetter
from types import MappingProxyType

from rules.basics import formatting, limits
from rules.dice import chance, notation
from rules.dice.sources import Dice
from rules.dice.throws import Modifier, Throw, throw
from rules.editions import brokered
from rules.editions.brokered import BrokeredMarket, BrokeredUpkeep
from rules.engine import editions
from rules.engine.clock import WEEK
from rules.engine.edition_parts import MeanLoad, PeopleRules, Room, TrafficRules
from rules.engine.editions import Edition, Sample
from rules.engine.scene import Scene
from rules.money import rates
from rules.people import skill_checks
from rules.state.campaign import Campaign
from rules.state.people import Character
from rules.state.table_rows import DiceRow
from rules.state.trade import Traffic
from rules.state.world import World
from rules.trade import estimates, trade_tables, traffic
from rules.trade.estimates import Chances
from rules.trade.traffic import TrafficDice
from rules.worlds.hexes import distance

HIGH_A_LEVEL = 10  # high passengers for each level of Steward
PORTS_WITH_A_FEE = "ABCD"
ROWS = range(1, 21)  # of the table of traffic
PASSENGERS, LOTS = 0, 1  # its columns
BY_CLASS = {"high": -4, "middle": 0, "basic": 0, "low": 1}
BY_SIZE = {"major": -4, "minor": 0, "incidental": 2}
BY_PORT = {"A": 2, "B": 1, "E": -1, "X": -3}
SEEKING_PASSENGERS, SEEKING_FREIGHT = ("Broker", "Carouse", "Streetwise"), ("Broker", "Streetwise")
SEEKING_ON, MAIL_ON = 8, 12


class MongoosePeople(PeopleRules):
    """Supply Mongoose's skills and modifiers."""

    checks_use_characteristics = True
    navigators_skill = "Astrogation"
    career_skills = MappingProxyType(
        {
            "Zero-G": "Vacc Suit",
            "Battle Dress": "Vacc Suit",
            "Bribery": "Persuade",
            "Liaison": "Diplomat",
            "Gravitics": "Engineer",
            "Prospecting": "Profession (Belter)",
        }
    )
    bribery_skills = ("Bribery", "Persuade")
    heals_an_effect = 1
    surgery_harm = 3
    study_period = 8
    initiative_scores = ("DEX", "INT")
    adds_strength_in_melee = True

    def dodge(self, member: Character) -> int:
        return max(self.modifier(member.scores.DEX), member.level_in("Athletics") or 0)


class MongooseUpkeep(BrokeredUpkeep):
    """Supply Mongoose's berthing and other bills."""

    def mean_berthing(self, game: Campaign, world: World, days: int) -> int:
        return round(3.5 * _berthing_a_pip(game, world, days))

    def berthing_range(self, game: Campaign, world: World, days: int) -> tuple[int, int]:
        each = _berthing_a_pip(game, world, days)
        return each, 6 * each

    def berthing(self, game: Campaign, scene: Scene, world: World, days: int) -> int:
        if world.port not in PORTS_WITH_A_FEE:
            return 0
        each = _berthing_a_pip(game, world, days)
        scene.cite("thrown-berthing")
        return each * scene.show_behind_why(scene.throw(f"Berthing (× {formatting.credits(each)})", count=1)).total


class MongooseTraffic(TrafficRules):
    """Supply Mongoose's passengers and freight."""

    unknown_distance = 1
    traffic_needs_population = False
    passages = ("high", "middle", "basic", "low")
    stewards_rule = "High passengers need the Steward skill aboard: 10 for each level."
    waking_on = 6
    traffic_table = trade_tables.traffic_by(
        "Throw", list(map(str, ROWS)), {"passengers": limits.TABLE_PASSENGERS, "lots": limits.TABLE_LOTS}
    )

    def waking_modifiers(self, game: Campaign) -> list[Modifier]:
        return [max(("the port's medic", 1), skill_checks.crews_best(game, ("Medic",), ("INT",)), key=itemgetter(1))]

    def high_passengers(self, game: Campaign, middle: int) -> int:
        return HIGH_A_LEVEL * sum(member.level_in("Steward") or 0 for member in game.hands)

    def throw_traffic(self, game: Campaign, scene: Scene, here: World, to: World) -> Traffic:
        rows = self.traffic_table.in_force(game)
        for_passengers = [_seek(game, scene, "passengers", SEEKING_PASSENGERS), *_for_passengers(game, here, to)]
        high, middle, basic, low = (
            _throw_count(scene, rows, PASSENGERS, f"{kind.capitalize()} passengers", [*for_passengers, (kind, value)])
            for kind, value in BY_CLASS.items()
        )
        for_freight = [_seek(game, scene, "freight", SEEKING_FREIGHT), *_for_freight(game, here, to)]
        numbers = {
            size: _throw_count(scene, rows, LOTS, f"{size.capitalize()} lots", [*for_freight, (size, value)])
            for size, value in BY_SIZE.items()
        }
        lots = traffic.throw_lots(scene, numbers)
        by_freight = _mail_by_freight(_total(for_freight))
        has_mail = scene.show_behind_why(_mail_check(scene.dice, _for_mail(game, here), by_freight)).passed
        mail = scene.show_behind_why(scene.throw("Containers of mail", count=1)).total if has_mail else 0
        scene.cite("traffic")
        scene.cite("seeking")
        return Traffic(to.id, game.day + traffic.STANDS, high, middle, low, lots, basic=basic, mail=mail)

    def mean_loads(self, game: Campaign, here: World, worlds: Sequence[World], room: Room) -> list[MeanLoad]:
        rows, for_mail = self.traffic_table.in_force(game), _for_mail(game, here)
        passenger_effects, freight_effects = _effects(game, SEEKING_PASSENGERS), _effects(game, SEEKING_FREIGHT)

        @lru_cache
        def mean_passengers(modifier: int) -> MeanLoad:
            counts = {kind: _counts(rows, PASSENGERS, modifier + value) for kind, value in BY_CLASS.items()}
            return estimates.mean_load(counts, room)

        @lru_cache
        def mean_freight(modifier: int) -> MeanLoad:
            counts = {size: _counts(rows, LOTS, modifier + value) for size, value in BY_SIZE.items()}
            return estimates.mean_load(counts | {"mail": _containers(for_mail, _mail_by_freight(modifier))}, room)

        @lru_cache
        def mean_load(for_passengers: int, for_freight: int) -> MeanLoad:
            # One Effect serves every class, so the averages are taken for each Effect in turn.
            return estimates.weighted_sum(
                [(mean_passengers(for_passengers + effect), share) for effect, share in passenger_effects]
                + [(mean_freight(for_freight + effect), share) for effect, share in freight_effects]
            )

        return [
            mean_load(_total(_for_passengers(game, here, to)), _total(_for_freight(game, here, to))) for to in worlds
        ]


class MongooseMarket(BrokeredMarket):
    """Supply Mongoose's markets and price throws."""

    price_dice, price_characteristics, other_broker = 3, (), -2
    skill_for_illegal_goods = "Streetwise"

    def extra_goods(self, game: Campaign, scene: Scene) -> int:
        return (game.world.population or 0) if game.world else 0

    def quantity_modifier(self, game: Campaign) -> int:
        return _by_band(game.world.population if game.world else None, {0: -3, 4: 0, 9: 3})


EDITION = Edition(
    name="mongoose",
    title="Mongoose Traveller",
    about="The second edition: skills find passengers and freight, and set prices",
    sample=Sample(
        400_000, (("Crystals and Gems", 6, 96_000), ("Spices", 10, 42_000), ("Illegal Luxuries", 2, 70_000)), True
    ),
    turnaround="7",
    tables=brokered.tables_of("mongoose", MongooseTraffic.traffic_table),
    people=MongoosePeople(),
    upkeep=MongooseUpkeep(),
    traffic=MongooseTraffic(),
    market=MongooseMarket(),
)


def _berthing_a_pip(game: Campaign, world: World, days: int) -> int:
    """Return what each pip of the berthing die costs: the port's rate, for each week begun."""
    weeks = max(ceil(days / WEEK), 1)
    return weeks * rates.price(game, f"Berthing {world.port}") if world.port in PORTS_WITH_A_FEE else 0


def _by_band(digit: int | None, bands: dict[int, int]) -> int:
    """Return the modifier for a digit of a profile. Each band runs from its key up to the next. Unknown gives 0."""
    return 0 if digit is None else bands[max(start for start in bands if start <= digit)]


def _total(modifiers: Sequence[Modifier]) -> int:
    return sum(value for _, value in modifiers)


def _by_distance(game: Campaign, to: World) -> Modifier:
    return "distance", 1 - (distance(game, to) or 1)


def _for_passengers(game: Campaign, here: World, to: World) -> list[Modifier]:
    """List the modifiers for passengers: the best steward, each of the two worlds, and the distance."""

    def of_world(world: World) -> Modifier:
        zone = 1 if world.amber else -4 if world.red else 0
        return world.label, _by_band(world.population, {0: -4, 2: 0, 6: 1, 8: 3}) + BY_PORT.get(world.port, 0) + zone

    steward = max((member.level_in("Steward") or 0 for member in game.hands), default=0)
    return [("Steward", steward), of_world(here), of_world(to), _by_distance(game, to)]


def _for_freight(game: Campaign, here: World, to: World) -> list[Modifier]:
    """List the modifiers for freight: each of the two worlds, and the distance."""

    def of_world(world: World) -> Modifier:
        people, tech = _by_band(world.population, {0: -4, 2: 0, 6: 2, 8: 4}), _by_band(world.tech, {0: -1, 7: 0, 9: 2})
        zone = -2 if world.amber else -6 if world.red else 0
        return world.label, people + BY_PORT.get(world.port, 0) + tech + zone

    return [of_world(here), of_world(to), _by_distance(game, to)]


def _for_mail(game: Campaign, here: World) -> tuple[Modifier, ...]:
    """List the modifiers for mail, but for that of the freight."""
    standing = max(
        (skill_checks.characteristic_modifier(editions.of(game), member, "SOC")[1] for member in game.hands), default=0
    )
    armed = 2 if game.require_ship().design.armed else 0
    return ("armed", armed), ("low tech", _by_band(here.tech, {0: -4, 6: 0})), ("SOC", standing)


def _mail_by_freight(for_freight: int) -> int:
    """Return the modifier for mail that the freight's Effect and modifiers give."""
    return -2 if for_freight <= -10 else _by_band(for_freight, {-9: -1, -4: 0, 5: 1, 10: 2})


def _mail_check(dice: Dice, modifiers: tuple[Modifier, ...], by_freight: int) -> Throw:
    return throw(dice, "Mail", *modifiers, ("freight", by_freight)).at_least(MAIL_ON, "some", "none")


def _seeking_throw(game: Campaign, dice: Dice, what: str, skills: tuple[str, ...]) -> Throw | None:
    """Throw to seek passengers or freight. Return None, and throw nothing, if nobody aboard has any of the skills."""
    if all(member.level_in(*skills) is None for member in game.hands):
        return None
    return throw(dice, f"Seeking {what}", skill_checks.crews_best(game, skills, ("SOC",))).with_effect(SEEKING_ON)


def _effect_of(thrown: Throw | None) -> int:
    return thrown.total - SEEKING_ON if thrown else 0


def _seek(game: Campaign, scene: Scene, what: str, skills: tuple[str, ...]) -> Modifier:
    """Seek passengers or freight, and return the Effect as a modifier."""
    thrown = _seeking_throw(game, scene.dice, what, skills)
    return "Effect", _effect_of(thrown and scene.show_behind_why(thrown))


def _cell(rows: tuple[DiceRow, ...], column: int, total: int) -> TrafficDice | None:
    """Return the dice in the row of a total, held to the table. Return None for an empty cell."""
    key = str(min(max(total, ROWS[0]), ROWS[-1]))
    cell = next((row.dice[column] for row in rows if row.key == key), "")
    return TrafficDice(notation.read(cell), ()) if cell else None


def _throw_count(scene: Scene, rows: tuple[DiceRow, ...], column: int, label: str, modifiers: list[Modifier]) -> int:
    """Throw for a row of the table of traffic, and then that row's dice for how many there are."""
    row = scene.show_behind_why(scene.throw(f"{label}, row", *modifiers).among("Traffic"))
    return traffic.throw_count(scene, _cell(rows, column, row.total), label)


# The chances of the same throws, for `/trade next`.


def _effects(game: Campaign, skills: tuple[str, ...]) -> Chances:
    return estimates.of_outcomes(chance.outcomes(lambda dice: _effect_of(_seeking_throw(game, dice, "", skills))))


@lru_cache(maxsize=512)
def _counts(rows: tuple[DiceRow, ...], column: int, modifier: int) -> Chances:
    """Return the chance of each number that `_throw_count` can give."""
    return estimates.mixed(
        (estimates.of_cell(_cell(rows, column, total + modifier)), share)
        for total, share in chance.expected_2d(1).items()
    )


@lru_cache(maxsize=64)
def _containers(for_mail: tuple[Modifier, ...], by_freight: int) -> Chances:
    """Return the chance of each number of containers of mail."""
    found = chance.outcomes(lambda dice: sum(dice.roll(1)) if _mail_check(dice, for_mail, by_freight).passed else 0)
    return estimates.of_outcomes(found)
