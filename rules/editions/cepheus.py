"""Implement Cepheus Engine."""

from collections.abc import Sequence
from math import ceil

from rules.basics import limits
from rules.dice import notation
from rules.dice.throws import Modifier
from rules.editions import brokered
from rules.editions.brokered import BrokeredMarket, BrokeredUpkeep
from rules.engine.edition_parts import MeanLoad, PeopleRules, Room, TrafficRules
from rules.engine.editions import Edition, Sample
from rules.engine.scene import Scene
from rules.money import berthing
from rules.state.campaign import Campaign
from rules.state.trade import Traffic
from rules.state.world import PORTS, World
from rules.trade import estimates, trade_tables, traffic
from rules.trade.traffic import TrafficDice

HIGH_A_LEVEL, MIDDLE_A_LEVEL = 2, 5  # whom each level of Steward serves, as does having the skill at all
BEST_BROKER = {"A": 4, "B": 3, "C": 2}  # by the starport. Any other has level 1
COLUMNS = ("bulk", "high", "middle", "low")  # of the table of traffic, as Traffic names them


class CepheusPeople(PeopleRules):
    """Supply Cepheus's skills and modifiers."""

    checks_use_characteristics = True
    navigators_skill = "Navigation"
    bribery_skills = ("Bribery",)

    def modifier(self, score: int) -> int:
        return score // 3 - 2


class CepheusUpkeep(BrokeredUpkeep):
    """Supply Cepheus's berthing and other bills."""

    unrefined_fuel_at = "ABC"
    bills_empty_low_berths = True

    def mean_berthing(self, game: Campaign, world: World, days: int) -> int:
        return berthing.by_the_day(game, world, days)


class CepheusTraffic(TrafficRules):
    """Supply Cepheus's passengers and freight."""

    unknown_distance = 1
    traffic_needs_population = False
    passages = ("high", "middle", "low")
    stewards_rule = (
        "Having the Steward skill aboard serves 2 high or 5 middle passengers, and so does each level of it."
    )
    waking_on = 8
    traffic_table = trade_tables.traffic_by(
        "Port", PORTS, {"freight": limits.TABLE_TONS} | dict.fromkeys(COLUMNS[1:], limits.TABLE_PASSENGERS)
    )

    def waking_modifiers(self, game: Campaign) -> list[Modifier]:
        return [("the berth", 4), ("medic", int(any(member.level_in("Medic") is not None for member in game.hands)))]

    def high_passengers(self, game: Campaign, middle: int) -> int:
        return HIGH_A_LEVEL * (_steward_levels(game) - ceil(middle / MIDDLE_A_LEVEL))

    def middle_passengers(self, game: Campaign, high: int) -> int:
        return MIDDLE_A_LEVEL * (_steward_levels(game) - ceil(high / HIGH_A_LEVEL))

    def _traffic_cells(self, game: Campaign, here: World) -> dict[str, TrafficDice]:
        """Return the dice of the row for this world's port, leaving out any empty cell."""
        cells = next((row.dice for row in self.traffic_table.in_force(game) if row.key == here.port), ())
        return {
            column: TrafficDice(notation.read(cell), ()) for column, cell in zip(COLUMNS, cells, strict=False) if cell
        }

    def throw_traffic(self, game: Campaign, scene: Scene, here: World, to: World) -> Traffic:
        cells = self._traffic_cells(game, here)
        bulk, high, middle, low = (
            traffic.throw_count(
                scene, cells.get(column), "Tons of freight" if column == "bulk" else column.capitalize()
            )
            for column in COLUMNS
        )
        scene.cite("traffic")
        return Traffic(to.id, game.day + traffic.STANDS, high, middle, low, bulk=bulk, mail=traffic.mail_for_guns(game))

    def mean_loads(self, game: Campaign, here: World, worlds: Sequence[World], room: Room) -> list[MeanLoad]:
        chances = estimates.of_cells(self._traffic_cells(game, here), traffic.mail_for_guns(game))
        return [estimates.mean_load(chances, room)] * len(worlds)


class CepheusMarket(BrokeredMarket):
    """Supply Cepheus's markets and price throws."""

    price_dice, price_characteristics, other_broker = 2, ("INT", "SOC"), 0
    skill_for_illegal_goods = "Broker"

    def best_broker(self, game: Campaign) -> int:
        port = game.world.starport if game.world else None
        return BEST_BROKER.get(port, 1) if port else limits.BROKER

    def extra_goods(self, game: Campaign, scene: Scene) -> int:
        return scene.show_behind_why(scene.throw("Number of extra goods", count=1)).total


EDITION = Edition(
    name="cepheus",
    title="Cepheus Engine",
    about="The open rules: traffic by the port, and markets of many goods",
    sample=Sample(
        400_000, (("Crystals and Gems", 6, 96_000), ("Textiles", 20, 42_000), ("Illicit Luxury Goods", 1, 90_000)), True
    ),
    turnaround="7",
    tables=brokered.tables_of("cepheus", CepheusTraffic.traffic_table),
    people=CepheusPeople(),
    upkeep=CepheusUpkeep(),
    traffic=CepheusTraffic(),
    market=CepheusMarket(),
)


def _steward_levels(game: Campaign) -> int:
    """Count the levels of Steward aboard, and one more for each character who has the skill."""
    return sum(level + 1 for member in game.hands if (level := member.level_in("Steward")) is not None)
