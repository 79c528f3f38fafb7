"""Add gear for nothing, give it to another character, or drop it."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.basics import formatting, parsing, skill_names
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine.actions import Action, Control, Tap
from rules.engine.controls import SELECT_LINES, Field, Item, Viewer
from rules.engine.rights import BUSINESS
from rules.engine.scene import Scene
from rules.engine.steps import Line
from rules.engine.terms import Plain, Terms
from rules.gear import catalogue, holdings, shop
from rules.people import characters
from rules.state.campaign import Campaign
from rules.state.gear import Armour, Gear, Weapon
from rules.state.people import Character

SELL, DROP = "sell", "drop"


@dataclass(frozen=True)
class Figures:
    """Hold the figures that were typed for an item. None leaves one as its table has it."""

    damage: str | None = None
    metres: int | None = None  # 0 for melee
    ap: int | None = None
    auto: int | None = None
    skill: str | None = None
    protection: int | None = None


def made(game: Campaign, name: str, count: int, typed: Figures) -> Gear:
    """Make an item from its row of a table, if it has one, and from any typed figures."""
    item = holdings.with_figures(game, Gear(parsing.name(name), count))
    if typed.protection is not None:
        item = replace(item, armour=Armour(typed.protection, typed.protection))
    if replace(typed, protection=None) == Figures():
        return item
    if not item.weapon and typed.damage is None:
        raise Refusal(f"{item.name} is no weapon without `damage`. Give that too, such as 3D.", code="missing_option")
    weapon = item.weapon or Weapon("Gun Combat" if typed.metres else "Melee", "", laser="laser" in parsing.fold(name))
    skill = skill_names.read(typed.skill) if typed.skill else None
    changes = {
        "damage": typed.damage and catalogue.read_damage(typed.damage),
        "reach": "melee" if typed.metres == 0 else typed.metres,
        "ap": typed.ap,
        "burst": None if typed.auto is None else str(typed.auto or ""),
    }
    weapon = replace(weapon, **{figure: value for figure, value in changes.items() if value is not None})  # type: ignore[arg-type]
    if skill:
        weapon = replace(weapon, skill=skill.name, specialities=(skill.speciality,) if skill.speciality else ())
    return replace(item, weapon=weapon)


@dataclass(frozen=True)
class Gift(Terms):
    """State who is to get an item for nothing, with its figures and what a shop would pay for it."""

    who: int
    item: Gear
    worth: int | None

    lists_options = False

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        member = game.character(self.who)
        scene.headline(f"{member.name} gets {holdings.in_words(self.item)}")
        scene.say(holdings.describe(self.item, game.world), "Gear")
        if not (self.item.weapon or self.item.armour or catalogue.listed(game, self.item.name)):
            hint = parsing.did_you_mean(self.item.name, (row.name for row in catalogue.listings(game).values()))
            scene.hint(
                f"No table has it, so it is a plain item.{hint} `damage` makes a weapon, and `protection` armour."
            )
        return game.with_character(holdings.given(member, self.item))

    def details(self, game: Campaign) -> Sequence[Line]:
        worth = [Line(formatting.credits(self.worth), "A shop would pay")] if self.worth else []
        return [Line(holdings.describe(self.item, game.world), "Item"), *worth]

    def deed(self, game: Campaign) -> str:
        return f"to give {game.character(self.who).name} {holdings.in_words(self.item)} for nothing"


def plan_to_add(game: Campaign, scene: Scene, member: Character, item: Gear) -> Gift:
    scene.act_for(member, can_be_asked=True)
    holdings.given(member, item)  # refuses what a sheet has no room for
    return Gift(member.id, item, shop.offer_for(game, item))


def give(game: Campaign, scene: Scene, member: Character, name: str, count: int, to: Character) -> Campaign:
    """Hand an item to another character in the same place. What the dead held is wherever the ship is."""
    scene.act_for(member)
    item = holdings.held(member, name, count)
    giver = member.moved("aboard") if member.dead else member
    if to.id == member.id or not characters.are_together(game, giver, to):
        places = " and ".join(f"{each.name} is {characters.whereabouts(game, each)}" for each in (member, to))
        raise Refusal(f"Giving needs two characters in one place, and {places}.", code="not_together")
    scene.headline(f"{member.name} gives {to.name} {holdings.in_words(item)}")
    return game.with_character(holdings.without(member, item)).with_character(holdings.given(to, item))


def remove(game: Campaign, scene: Scene, member: Character, name: str, count: int) -> Campaign:
    """Take an item off a sheet, for nothing."""
    scene.act_for(member)
    item = holdings.held(member, name, count)
    scene.headline(f"{member.name} no longer has {holdings.in_words(item)}")
    return game.with_character(holdings.without(member, item))


def _form_of_a_sheet(game: Campaign, viewer: Viewer) -> list[Control]:
    member = next((each for each in game.crew if str(each.id) == viewer.about and each.gear), None)
    if not member:
        return []
    offers = {item.name: shop.offer_for(game, replace(item, count=1)) for item in member.gear[:SELECT_LINES]}
    items = (
        Item(name, name, f"A shop pays {formatting.credits(price)}" if price else "") for name, price in offers.items()
    )
    others = [each for each in game.crew if each is not member and characters.are_together(game, member, each)]
    ways = (
        Item(SELL, "Sell it"),
        Item(DROP, "Drop it"),
        *(Item(str(each.id), f"Give it to {each.name}") for each in others),
    )
    form = (Field("item", "Which item?", items=tuple(items)), Field("what", "Do what with one of it?", items=ways))
    return [Control(form=form, quoted=(*offers.values(), bool(game.open_books)))]


def _part_with(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Terms:
    """Sell, drop or give away one of your items."""
    member, name, way = (
        characters.with_id(game, int(tap.token)),
        tap.answer.field("item") or "",
        tap.answer.field("what"),
    )
    if way == SELL:
        return shop.plan_to_sell(game, scene, member, name, 1)
    if way == DROP:
        return Plain(lambda game, scene: remove(game, scene, member, name, 1))
    to = characters.with_id(game, int(way)) if way and way.isdecimal() else characters.find(game, way or "")
    return Plain(lambda game, scene: give(game, scene, member, name, 1, to))


PART_WITH = Action("handle", "Give or sell", BUSINESS, _part_with, _form_of_a_sheet, lasting=True)
