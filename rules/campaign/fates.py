"""Find what befell the crew and the ship by comparing two states, so that no rule can forget to tell it."""

from collections.abc import Iterator

from rules.engine.reports import Fate
from rules.people import characters, wounds
from rules.ship import damage
from rules.state.campaign import Campaign
from rules.state.people import Character


def between(before: Campaign, after: Campaign) -> Iterator[Fate]:
    """Yield each arrest, sentence, release, wound and death, and any damage or repair."""
    for old, member in characters.changed(before, after):
        if old.where != member.where:
            yield from _of_a_character(after, old, member)
        elif member.wounds and old.condition != member.condition and _is_worse(old, member):
            how = "knocked out" if not member.conscious else wounds.IN_WORDS[member.condition]
            yield Fate("other", f"{member.name} was {how}", (member.id,))
    if before.ship and after.ship and before.name == after.name and before.ship.damage != after.ship.damage:
        if failed := [part for part in damage.failed(after) if part not in damage.failed(before)]:
            yield Fate("other", f"The {damage.in_words(failed)} failed")
        if mended := [part for part in damage.to_mend(before) if part not in damage.to_mend(after)]:
            yield Fate("other", f"The {damage.in_words(mended)} {'were' if mended[1:] else 'was'} repaired")


def _is_worse(old: Character, new: Character) -> bool:
    return wounds.points_lost(new) > wounds.points_lost(old)


def _of_a_character(game: Campaign, old: Character, new: Character) -> Iterator[Fate]:
    if new.dead:
        yield Fate("death", f"{new.name} died", (new.id,))
    elif old.free and not new.free and new.case:
        charge = "" if new.case.why.startswith("arrested") else f" ({new.case.why})"
        yield Fate("arrest", f"{new.name} was arrested{game.at_world(new.case.world)}{charge}", (new.id,))
    elif new.imprisoned or new.where == "seized":
        yield Fate("other", f"{new.name} is {characters.whereabouts(game, new)}", (new.id,))
    elif not old.free or old.dead:
        yield Fate("other", f"{new.name} {'is alive after all' if old.dead else 'went free'}", (new.id,))
