"""Who a command is about, and what stands in where the campaign knows nobody and nothing."""

from dataclasses import replace
from itertools import count

from rules.core import parsing
from rules.core.refusal import Refusal
from rules.core.scene import Scene
from rules.core.state import Campaign, Character
from rules.core.world import Port
from rules.ship import crew

STAND_IN = "Traveller"


def own(game: Campaign, scene: Scene) -> list[Character]:
    return [member for member in game.crew if member.played_by(scene.actor)]


def at_hand(game: Campaign, member: Character) -> bool:
    return member.free and game.is_at(member.left_at)


def has_crew(game: Campaign) -> bool:
    return any(not member.stand_in for member in game.crew)


def cast(game: Campaign, scene: Scene, who: str | None, aboard: bool = False) -> tuple[Campaign, Character]:
    """The named character; else the user's own; else the first aboard; else, with no crew, a stand-in."""
    if who is not None and (has_crew(game) or parsing.named(game.crew, who)):
        return game, crew.find(game, who)
    if who is None:
        for member in (*own(game, scene), *game.aboard):
            if at_hand(game, member) and not (aboard and member.ashore):
                return game, member
        if has_crew(game):
            raise Refusal("Nobody is aboard to do that. `/crew list` shows where everyone is.")
        names = (STAND_IN if number == 1 else f"{STAND_IN} {number}" for number in count(1))
        who = next(name for name in names if not parsing.named(game.crew, name))
    game, member = crew.enlist(game, who)
    member = replace(member, player=scene.actor, stand_in=True)
    return game.with_character(member), member


def volunteer(game: Campaign, scene: Scene, who: str | None, aboard: bool = False) -> tuple[Campaign, Character]:
    """Casts someone to start a procedure. A player cannot name another player's character."""
    game, member = cast(game, scene, who, aboard)
    if not at_hand(game, member) or (aboard and member.ashore):
        raise Refusal(f"{member.name} is {crew.whereabouts(game, member)}. Name someone aboard with `who`.")
    if member.player and (who is not None or scene.referee):
        scene.act_for(member)
    return game, member


def skill(scene: Scene, member: Character, name: str, known: int, typed: int | None) -> int | None:
    """A level to use in place of the character's own, if one was typed."""
    level = scene.settle(f"{member.name}'s {name}", None if member.stand_in else known, typed)
    return None if level == known else level


def known_law(game: Campaign, scene: Scene, typed: int | None) -> int | None:
    return scene.settle("the law level", game.world.law if game.world else None, typed)


def law(game: Campaign, scene: Scene, typed: int | None) -> int:
    level = known_law(game, scene, typed)
    if level is None:
        raise unknown_law(game)
    return level


def unknown_law(game: Campaign) -> Refusal:
    lasting = "`/world edit`" if game.world else "`/world add`"
    return Refusal(
        f"The law level{game.at_world()} is unknown. Ask the referee, and add it to the command, "
        f"as in `law:7`. {lasting} sets it for good."
    )


def known_port(game: Campaign, scene: Scene, typed: Port | None) -> Port | None:
    return scene.settle("the port", game.world.starport if game.world else None, typed)


def unknown_port(game: Campaign) -> Refusal:
    return Refusal(f"The starport{game.at_world()} is unknown. Add it to the command, as in `port:C`.")


def dismiss_stand_ins(game: Campaign) -> Campaign:
    """A stand-in stays only while the law has an interest in them."""
    presenter = game.inspection.presenter if game.inspection else None
    idle = [
        member
        for member in game.crew
        if member.stand_in and not (member.case or member.records or member.id == presenter)
    ]
    return replace(game, crew=tuple(member for member in game.crew if member not in idle)) if idle else game
