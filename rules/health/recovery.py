"""Heal the hurt a little each day."""

from rules.basics import formatting
from rules.basics.records import replace
from rules.engine import editions
from rules.engine.scene import Event, Scene
from rules.people import characters, wounds
from rules.state.campaign import Campaign
from rules.state.people import Character

A_DAY = 3  # points, before the END modifier and a medic's level


def _heals(member: Character) -> bool:
    return member.wounds is not None and not (member.is_serious or member.frozen or member.place.is_low or member.dead)


def points_a_day(game: Campaign, member: Character) -> int:
    """Return what a day heals: nothing for the serious and the frozen, and at least 1 for anyone else who is hurt."""
    if not _heals(member):
        return 0
    others = [
        each
        for each in game.crew
        if each.id != member.id and each.conscious and characters.are_together(game, each, member)
    ]
    medic = max((each.level_in("Medic") or 0 for each in others), default=0)
    return max(A_DAY + editions.of(game).people.modifier(member.scores.END) + medic, 1)


def _days(game: Campaign) -> list[int]:
    is_due = any(_heals(member) or member.condition == "unconscious" for member in game.crew if member.wounds)
    return [game.day + 1] if is_due else []


def _rest(game: Campaign, scene: Scene) -> Campaign:
    """Wake the unconscious, who came round as the day began, and then heal everyone at once."""
    game = replace(game, crew=tuple(map(wounds.woken, game.crew)))
    rested = [
        wounds.healed(member, points) if (points := points_a_day(game, member)) else member for member in game.crew
    ]
    for old, new in zip(game.crew, rested, strict=True):
        if old.wounds and not new.wounds:
            scene.say(f"{new.name} is whole again.", formatting.date(game.day))
    scene.cite("healing")
    return replace(game, crew=tuple(rested))


REST = Event(_days, _rest)
