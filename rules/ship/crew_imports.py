"""Add or update characters from sheets that were read from a file or from pasted text."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.basics import formatting, limits, parsing
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine.scene import Scene
from rules.engine.steps import Line
from rules.engine.sums import ELSEWHERE, Sum
from rules.engine.terms import Differences, Terms, differences
from rules.gear import holdings
from rules.money import ledger, wallets
from rules.people import characteristics, characters, wounds
from rules.ship import crew, crew_edits, life_support
from rules.state.campaign import Campaign
from rules.state.people import Character, Person, SheetSkill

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
    notices: tuple[str, ...] = ()  # what was left out that bears on the figures


def _in_the_crew(game: Campaign, sheet: ReadSheet) -> Character | None:
    return parsing.namesake([member for member in game.crew if not member.stand_in], sheet.details.name or "")


def _cash_taken(game: Campaign, sheet: ReadSheet) -> int:
    """Return what a sheet puts into a wallet. Only a new character's cash counts, and only with the books open."""
    return sheet.cash if game.open_books and not _in_the_crew(game, sheet) else 0


@dataclass(frozen=True)
class Change:
    """State what one sheet does: the character that it adds, or what it changes about one who is in the crew."""

    figures: Character | Differences
    cash: int  # that it puts into their wallet
    old: Character | None = field(compare=False)
    new: Character = field(compare=False)
    kept: tuple[SheetSkill, ...] = field(compare=False)  # the skills of an earlier sheet that this one does not name

    def line(self, game: Campaign) -> Line:
        if not self.old:
            hurt = [wounds.in_words(self.new)] if self.new.wounds else []
            return Line(
                "; ".join([crew.describe(game, self.new), *hurt, *map(holdings.describe, self.new.gear)]), self.new.name
            )
        changes = crew_edits.changes_in_words(game, self.old, self.new)
        return Line("; ".join(f"{line.label} {line.text}" for line in changes) or "no change", self.old.name)


@dataclass(frozen=True)
class Import(Terms):
    """State what each sheet of a roster does."""

    changes: tuple[Change, ...]
    passed_over: list[str] = field(compare=False)

    notices: list[str] = field(compare=False)
    lists_options = False

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        for change in self.changes:
            member = change.new
            game = characters.enlist(game, member).with_character(member)
            scene.steps.append(change.line(game))
            if change.kept:
                names = formatting.listing(str(entry.skill) for entry in change.kept)
                scene.say(f"{member.name} keeps {names} from the earlier sheet.")
            if change.cash:
                game = wallets.move_and_say(game, scene, member, change.cash, "From their sheet", "other")
        scene.headline(self._title(), "good")
        for notice in self.notices:
            scene.warn(notice)
        _tell_passed_over(scene, self.passed_over)
        life_support.warn_if_low(game, scene)
        return game

    def _title(self) -> str:
        added = sum(not change.old for change in self.changes)
        if len(self.changes) == 1:
            name = self.changes[0].new.name
            return f"{name} joins the crew" if added else f"{name}'s sheet is updated"
        updated = len(self.changes) - added
        parts = [f"{formatting.count(added, 'character')} added"] if added else []
        return formatting.listing([*parts, *([f"{formatting.count(updated, 'sheet')} updated"] if updated else [])])

    def sums(self) -> Sequence[Sum]:
        return [Sum(ledger.wallet(each.new).shown, each.cash, ELSEWHERE) for each in self.changes if each.cash]

    def details(self, game: Campaign) -> Sequence[Line]:
        return [change.line(game) for change in self.changes]

    def deed(self, game: Campaign) -> str:
        lone = self.changes[0].new.name if len(self.changes) == 1 else ""
        return f"to import {f'the sheet of {lone}' if lone else formatting.count(len(self.changes), 'sheet')}"


def plan(game: Campaign, scene: Scene, roster: Roster, player: Person | None = None) -> Import:
    """Plan to add each new character, and to update the sheet of any who is in the crew."""
    if not player and len(roster.sheets) == 1 and not game.is_referee(scene.actor):
        player = scene.actor
    changes, passed_over = [], list(roster.passed_over)
    for sheet in roster.sheets:
        member, cash, name = _in_the_crew(game, sheet), _cash_taken(game, sheet), sheet.details.name or ""
        if member and (member.player or not player):  # one with no player can be claimed, as with Join
            scene.act_for(member)
        try:
            change = _update(game, member, sheet, player) if member else _add(game, scene, sheet, player, cash)
        except Refusal as reason:
            raise Refusal(f"{name}: {reason}", code="bad_field") from None
        changes.append(change)
        game = characters.enlist(game, change.new).with_character(change.new)
        if sheet.cash and not cash:
            why = "a wallet is kept as it is" if member else "wallets need the books to be open"
            passed_over.insert(0, f"{name}'s {formatting.credits(sheet.cash)} ({why})")
    new = [sheet.details for sheet, change in zip(roster.sheets, changes, strict=True) if not change.old]
    return Import(tuple(changes), passed_over, [*roster.notices, *_scores_left_out(new)])


def _scores_left_out(new: list[crew.Details]) -> list[str]:
    """Say which characteristics the new sheets did not give, since those are 7 until someone does."""
    lacking = {
        each.name or "": [name for name in characteristics.SIX if name not in (each.scores or {})] for each in new
    }
    told = [name if len(names) == 6 else f"{name} ({', '.join(names)})" for name, names in lacking.items() if names]
    whose = formatting.shorten(formatting.listing(told), limits.MEMO)
    return [f"No characteristics were given for {whose}, so they are 7. `/crew edit upp:` sets them."] if told else []


def plan_to_join(game: Campaign, scene: Scene, roster: Roster) -> Import:
    """Plan to give the acting user the one character that they pasted."""
    if len(roster.sheets) > 1:
        raise Refusal(
            f"That is {len(roster.sheets)} characters. Paste only your own; `/crew import` takes several.",
            code="several_characters",
        )
    if (namesake := _in_the_crew(game, roster.sheets[0])) and not namesake.played_by(scene.actor):
        raise crew.name_taken(namesake.name)
    return plan(game, scene, roster, scene.actor)


def _add(game: Campaign, scene: Scene, sheet: ReadSheet, player: Person | None, cash: int) -> Change:
    joining = crew.plan_to_add(game, scene, replace(sheet.details, player=player))
    return Change(joining.sheet, cash, None, joining.member, ())


def _update(game: Campaign, old: Character, sheet: ReadSheet, player: Person | None) -> Change:
    """Update a sheet. Each skill that was read replaces that skill with all its specialities, and the others stay."""
    kept = [
        entry
        for entry in old.skills
        if not any(typed.skill.is_same_skill(entry.skill) for typed in sheet.details.skills)
    ]
    details = replace(sheet.details, name=None, player=old.player or player)
    new = crew.revised(game, replace(old, skills=tuple(kept)), details)
    handed_over = {"wallet": (None, old.wallet)} if new.player != old.player else {}
    return Change(differences(old, new) | handed_over, 0, old, new, tuple(kept) if sheet.details.skills else ())


def _tell_passed_over(scene: Scene, names: list[str]) -> None:
    """Name what was not imported: the first few on the card, and the rest behind Why."""
    first, rest = names[:NAMED], names[NAMED:]
    if first:
        scene.warn(f"Passed over: {'; '.join(first)}{f'; and {len(rest):,} more, under Why' if rest else ''}.")
    if rest:
        scene.detail("; ".join(rest), "Also passed over")
