"""Start a fight, and change who is in it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from rules.basics import formatting
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine import editions, situations
from rules.engine.scene import Scene
from rules.fights import sides, strangers
from rules.people import characters, skill_checks, wounds
from rules.state.campaign import Campaign
from rules.state.fight import Band, Fight, Side, Stance
from rules.state.people import Character

AMBUSH = 12  # what the dice of an ambushing side count as
Covered = Literal["crew", "foes", "both"]


@dataclass(frozen=True)
class Opening:
    """Hold how a fight begins."""

    range: Band = "short"
    who: str | None = None  # the crew who are in it, as typed
    ambush: Side | None = None
    cover: Covered | None = None


def _named_crew(game: Campaign, typed: str) -> list[Character]:
    """Find the crew in a typed list, in the order in which they joined the campaign."""
    is_one = any(member.name.casefold() == typed.casefold() for member in game.crew)
    named = [
        characters.find(game, name.strip())
        for name in ([typed] if is_one else re.split(r"(?i)[,;&]|\band\b", typed))
        if name.strip()
    ]
    for member in named:
        if not characters.at_hand(game, member):
            raise Refusal(
                f"{member.name} is {characters.whereabouts(game, member)}, and cannot fight here.",
                "Leave them out.",
                code="not_aboard",
            )
    return [member for member in game.crew if member in named]


def _initiative(game: Campaign, scene: Scene, label: str, side: Sequence[Character], ambushes: bool) -> int:
    edition = editions.of(game)
    modifiers = (
        skill_checks.characteristic_modifier(edition, each, *edition.people.initiative_scores) for each in side
    )
    name, value = max(modifiers, key=lambda modifier: modifier[1])
    if ambushes:
        return AMBUSH + value
    return scene.show_behind_why(
        scene.throw(f"Initiative: {label}", (name if side[0] in game.crew else "", value))
    ).total


def start(game: Campaign, scene: Scene, foes: Sequence[Character], opening: Opening) -> Campaign:
    """Begin a fight. Those of the crew who match the foes' initiative have the first turn."""
    situations.require_over(game, situations.FIGHT, situations.BOARDING, situations.INSPECTION)
    here = characters.present(game)
    crew = _named_crew(game, opening.who) if opening.who else here
    if not crew:
        raise Refusal("None of the crew is here and conscious. `/crew add` makes a character.", code="nobody_aboard")
    strangers.require_room(len(crew))
    if opening.cover and opening.range == "close":
        raise Refusal(
            "There is no cover at close range. Leave `cover` out, or give a longer `range`.", code="not_at_this_range"
        )
    game, foes = strangers.enlisted(game, foes, game.crew)
    totals = [_initiative(game, scene, member.name, [member], opening.ambush == "crew") for member in crew]
    to_beat = _initiative(game, scene, "the foes", foes, opening.ambush == "foes")
    stances = [
        Stance(member.id, total >= to_beat, in_cover=opening.cover in ("crew", "both"))
        for member, total in zip(crew, totals, strict=True)
    ]
    is_the_crews = any(stance.has_turn for stance in stances)
    stances += [Stance(foe.id, True, in_cover=opening.cover in ("foes", "both")) for foe in foes]
    whom = formatting.listing(foe.name for foe in foes) if len(foes) <= 2 else f"{len(foes)} foes"
    titles = {
        "crew": f"The crew ambush {whom}",
        "foes": f"The crew are ambushed by {whom}",
        None: f"A fight with {whom}",
    }
    scene.headline(titles[opening.ambush], "bad")
    scene.explain(
        "Each of the crew acts once, in any order. Their figures are STR/DEX/END."
        if is_the_crews
        else "The foes are quicker."
    )
    if not game.has_fought and not editions.of(game).people.fights_by_its_own_rules:
        scene.warn("A Classic campaign fights and heals as Cepheus Engine does.")
        scene.cite("classic-fights")
    fight = Fight(
        scene.position, scene.position, "crew" if is_the_crews else "foes", opening.range, tuple(foes), tuple(stances)
    )
    return replace(game.with_visit(replace(game.visit, aftermath=None)), fight=fight, has_fought=True)


def add(game: Campaign, scene: Scene, foes: Sequence[Character], who: str | None) -> Campaign:
    """Bring more foes or crew into the fight. Those of the crew can act at once, if it is their side's turn."""
    fight = sides.require_fight(game)
    crew = [member for member in _named_crew(game, who) if member.id not in sides.stances(fight)] if who else []
    if not (foes or crew):
        raise Refusal("Nobody new was named. Give `foes`, or `who` for some of the crew.", code="missing_option")
    strangers.require_room(max(len(fight.foes) + len(foes), len(sides.crew(game)) + len(crew)))
    game, foes = strangers.enlisted(game, foes, sides.everyone(game))
    present = {each.id for each in sides.everyone(game)}
    stances = [each for each in fight.stances if each.id in present]
    stances += [*(Stance(member.id, fight.turn == "crew") for member in crew), *(Stance(foe.id, True) for foe in foes)]
    names = [each.name for each in (*crew, *foes)]
    newcomers = formatting.listing(names) if len(names) <= 3 else f"{len(names)} more"
    scene.headline(f"{newcomers} {'join' if names[1:] else 'joins'} the fight")
    return sides.changed(game, foes=(*fight.foes, *foes), stances=tuple(stances))


def remove(game: Campaign, scene: Scene, name: str) -> Campaign:
    """Take a foe or one of the crew out of the fight, as when they flee."""
    fight = sides.require_fight(game)
    leaver = sides.find(game, name, [*sides.crew(game), *fight.foes])
    scene.headline(f"{leaver.name} leaves the fight")
    game = game if sides.is_foe(game, leaver) else game.with_character(wounds.woken(leaver))
    foes, stances = (tuple(each for each in side if each.id != leaver.id) for side in (fight.foes, fight.stances))
    return sides.changed(game, foes=foes, stances=stances, anyone_died=fight.anyone_died or leaver.dead)
