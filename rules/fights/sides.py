"""Find who is in a fight and how they stand, on either side."""

from collections.abc import Sequence
from typing import Any

from rules.basics import parsing
from rules.basics.records import remembered, replace
from rules.basics.refusal import Refusal
from rules.people import characters
from rules.state.campaign import Campaign
from rules.state.fight import Fight, Stance
from rules.state.people import Character

BLOWS_KEPT = 3


def require_fight(game: Campaign) -> Fight:
    if not game.fight:
        raise Refusal("No fight is on. The referee begins one with `/fight start`.", code="no_fight")
    return game.fight


def changed(game: Campaign, **fields: Any) -> Campaign:
    return replace(game, fight=replace(require_fight(game), **fields))


@remembered
def stances(fight: Fight) -> dict[int, Stance]:
    return {stance.id: stance for stance in fight.stances}


def with_stance(game: Campaign, id: int, **fields: Any) -> Campaign:
    old = require_fight(game).stances
    return changed(game, stances=tuple(replace(each, **fields) if each.id == id else each for each in old))


def with_blow(game: Campaign, told: str) -> Campaign:
    return changed(game, blows=(*require_fight(game).blows, told)[-BLOWS_KEPT:])


def is_foe(game: Campaign, fighter: Character) -> bool:
    return game.fight is not None and any(foe.id == fighter.id for foe in game.fight.foes)


def with_fighter(game: Campaign, fighter: Character) -> Campaign:
    """Put back the sheet of a foe, or of one of the crew."""
    if not game.fight or not is_foe(game, fighter):
        return game.with_character(fighter)
    return changed(game, foes=tuple(fighter if foe.id == fighter.id else foe for foe in game.fight.foes))


@remembered
def crew(game: Campaign) -> Sequence[Character]:
    """List the crew who are in the fight, standing or not, in the order in which they joined the campaign."""
    present = stances(game.fight) if game.fight else {}
    return [member for member in game.crew if member.id in present]


@remembered
def standing_crew(game: Campaign) -> Sequence[Character]:
    return [member for member in crew(game) if characters.at_hand(game, member)]


def standing_foes(fight: Fight) -> list[Character]:
    return [foe for foe in fight.foes if foe.conscious]


@remembered
def yet_to_act(game: Campaign) -> Sequence[Character]:
    fight = game.fight
    return [member for member in standing_crew(game) if stances(fight)[member.id].has_turn] if fight else []


def everyone(game: Campaign) -> list[Character]:
    """List all the crew, and the foes of any fight."""
    return [*game.crew, *(game.fight.foes if game.fight else ())]


def with_id(game: Campaign, id: int) -> Character:
    return next(each for each in everyone(game) if each.id == id)


def find(game: Campaign, name: str, among: Sequence[Character]) -> Character:
    """Find a fighter by name, by a name without its space such as Thug2, or by a word of it that no other has."""
    name = name.partition(" · ")[0]  # a phone can send a line of autocomplete in place of its value
    typed = parsing.fold(name)
    fits = [each for each in among if typed.replace(" ", "") == parsing.fold(each.name).replace(" ", "")]
    fits = fits or [each for each in among if typed in parsing.fold(each.name).split()]
    if len(fits) == 1 and not parsing.named(among, name):
        return fits[0]
    return parsing.find(
        among, name, "fighter" if game.fight else "character", "/fight show" if game.fight else "/crew list"
    )
