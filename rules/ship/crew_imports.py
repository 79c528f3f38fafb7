"""Add or update characters from sheets that were read from a file or from pasted text."""

from dataclasses import dataclass, replace

from rules.core import characters, formatting, parsing, skill_names
from rules.core.refusal import Refusal
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.people import Character, Person
from rules.core.steps import Line
from rules.money import ledger, wallets
from rules.ship import crew, life_support

NAMED = 8  # the most things passed over that a card names. Why has them all


@dataclass(frozen=True)
class ReadSheet:
    """Hold one character as a reader found them."""

    details: crew.Details
    cash: int = 0


@dataclass(frozen=True)
class Roster:
    """Hold all that a reader found: the characters, and the names of whatever it passed over."""

    sheets: tuple[ReadSheet, ...]
    passed_over: tuple[str, ...] = ()


def _in_the_crew(game: Campaign, sheet: ReadSheet) -> Character | None:
    return parsing.namesake([member for member in game.crew if not member.stand_in], sheet.details.name or "")


def _cash_taken(game: Campaign, sheet: ReadSheet) -> int:
    """Return what a sheet puts into a wallet. Only a new character's cash counts, and only with the books open."""
    return sheet.cash if game.open_books and not _in_the_crew(game, sheet) else 0


def add_or_update(game: Campaign, scene: Scene, roster: Roster, player: Person | None = None) -> Campaign:
    """Add each new character, and update the sheet of any who is in the crew. If one is refused, nothing changes."""
    if not player and len(roster.sheets) == 1 and not game.is_referee(scene.actor):
        player = scene.actor
    added, passed_over = 0, list(roster.passed_over)
    for sheet in roster.sheets:
        member, cash, name = _in_the_crew(game, sheet), _cash_taken(game, sheet), sheet.details.name or ""
        if member and (member.player or not player):  # one with no player can be claimed, as with Join
            scene.act_for(member)
        try:
            game = _update(game, scene, member, sheet, player) if member else _add(game, scene, sheet, player, cash)
        except Refusal as reason:
            raise Refusal(f"{name}: {reason}", code="bad_field") from None
        added += not member
        if sheet.cash and not cash:
            why = "a wallet is kept as it is" if member else "wallets need the books to be open"
            passed_over.insert(0, f"{name}'s {formatting.credits(sheet.cash)} ({why})")
    scene.headline(_title(roster, added), "good")
    _tell_passed_over(scene, passed_over)
    life_support.warn_if_low(game, scene)
    return game


def join(game: Campaign, scene: Scene, roster: Roster) -> Campaign:
    """Give the acting user the one character that they pasted."""
    if len(roster.sheets) > 1:
        raise Refusal(
            f"That is {len(roster.sheets)} characters. Paste only your own; `/crew import` takes several.",
            code="several_characters",
        )
    return add_or_update(game, scene, roster, scene.actor)


def _title(roster: Roster, added: int) -> str:
    if len(roster.sheets) == 1:
        name = roster.sheets[0].details.name
        return f"{name} joins the crew" if added else f"{name}'s sheet is updated"
    updated = len(roster.sheets) - added
    parts = [f"{formatting.count(added, 'character')} added"] if added else []
    return formatting.listing([*parts, *([f"{formatting.count(updated, 'sheet')} updated"] if updated else [])])


def _add(game: Campaign, scene: Scene, sheet: ReadSheet, player: Person | None, cash: int) -> Campaign:
    game = crew.add(game, scene.blank(), replace(sheet.details, player=player))
    member = characters.find(game, sheet.details.name or "")
    scene.say(crew.describe(game, member), member.name)
    scene.stake(crew.describe(game, member), member.name)
    if not cash:
        return game
    scene.say(ledger.movement_in_words(cash, cash), ledger.wallet(member).shown)
    return wallets.move(game, scene, member.id, cash, "From their sheet", "other")


def _update(game: Campaign, scene: Scene, old: Character, sheet: ReadSheet, player: Person | None) -> Campaign:
    """Update a sheet. Each skill that was read replaces that skill with all its specialities, and the others stay."""
    kept = [entry for entry in old.skills if not any(typed.skill.is_skill_of(entry) for typed in sheet.details.skills)]
    details = replace(sheet.details, name=None, player=old.player or player)
    new = crew.revised(game, replace(old, skills=tuple(kept)), details)
    changes = scene.blank()
    crew.show_changes(game, changes, old, new)
    said = Line("; ".join(f"{line.label} {line.text}" for line in changes.stakes.edits) or "no change", old.name)
    scene.steps.append(said)
    scene.stake(said.text, said.label)
    if sheet.details.skills and kept:
        names = formatting.listing(str(skill_names.of(entry)) for entry in kept)
        scene.say(f"{old.name} keeps {names} from the earlier sheet.")
    return game.with_character(new)


def _tell_passed_over(scene: Scene, names: list[str]) -> None:
    """Name what was not imported: the first few on the card, and the rest behind Why."""
    first, rest = names[:NAMED], names[NAMED:]
    if first:
        scene.warn(f"Passed over: {'; '.join(first)}{f'; and {len(rest):,} more, under Why' if rest else ''}.")
    if rest:
        scene.detail("; ".join(rest), "Also passed over")
