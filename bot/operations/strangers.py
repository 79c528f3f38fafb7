"""Keep the referee's non-player characters. Changing one makes no entry in the log."""

from bot.cards.card import Card, next_step
from bot.dispatch.turn import Turn
from bot.storage import npcs
from bot.views import sheets
from rules.basics import formatting, limits, parsing
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.careers import choices, joining
from rules.engine.steps import Line, aside, levels, warning
from rules.fights import strangers
from rules.gear import holdings
from rules.people import characteristics, skills
from rules.ship import crew
from rules.ship.crew_imports import Roster
from rules.state.people import Character


async def everyone(turn: Turn) -> list[Character]:
    return await npcs.of(turn.db, turn.stored.id)


async def find(turn: Turn, name: str) -> Character:
    return parsing.find(await everyone(turn), name, "NPC", "/npc list")


def _require_room(turn: Turn, count: int) -> None:
    if not turn.game.started:
        raise Refusal("NPCs need a campaign, and so a referee to keep them. `/setup` begins one.", code="no_campaign")
    limits.require_room(count, limits.NPCS, "NPCs", "Remove one with `/npc remove`.")


def _require_name_free(turn: Turn, npc: Character, others: list[Character]) -> None:
    if parsing.namesake([*others, *turn.game.crew], npc.name):
        raise Refusal(f"The name {npc.name} is taken. Choose another, or use `/npc edit`.", code="name_taken")


def sheet(turn: Turn, npc: Character, title: str = "") -> Card:
    """Make the card with all of an NPC's sheet."""
    steps = [
        levels(sheets.scores_in_words(turn.game, npc), "Characteristics"),
        levels(skills.in_words(npc) or "none", "Skills"),
    ]
    lines = {"Gear": "; ".join(map(holdings.describe, npc.gear)), "Notes": npc.notes}
    steps += [Line(text, label) for label, text in lines.items() if text]
    steps.append(aside("Only a referee sees this. `/check` and `/fight start` take their name."))
    return turn.with_footer(Card(title or f"{npc.name}, {characteristics.upp(npc.characteristics)}", steps))


async def add(turn: Turn, base: Character, career: str | None, details: crew.Details, replaces_gear: bool) -> Card:
    """Add an NPC, whose sheet starts as `base` or else as a quick life in a career."""
    known = await everyone(turn)
    _require_room(turn, len(known) + 1)
    _require_name_free(turn, crew.revised(turn.game, base, details), known)
    life = choices.quick(turn.game, turn.dice, details.name or "", career, None) if career else None
    if life:
        base = replace(life.sheet, notes=joining.story(life), pension=0, ship_shares=0)
    npc = crew.revised(turn.game, replace(base, gear=()) if replaces_gear else base, details)
    await npcs.put(turn.db, turn.stored.id, [npc])
    return replace(sheet(turn, npc, f"{npc.name} is now an NPC"), throws=life.throws if life else ())


async def edit(turn: Turn, name: str, details: crew.Details, replaces_gear: bool) -> Card:
    known = await everyone(turn)
    old = parsing.find(known, name, "NPC", "/npc list")
    if details == crew.Details() and not replaces_gear:
        raise Refusal(
            "Nothing to change was given. Add an option such as skills, gear or notes.", code="nothing_to_change"
        )
    npc = crew.revised(turn.game, replace(old, gear=()) if replaces_gear else old, details)
    if npc.name != old.name:
        _require_name_free(turn, npc, [each for each in known if each is not old])
    await npcs.put(turn.db, turn.stored.id, [npc], replacing=old.name)
    return sheet(turn, npc, f"{npc.name}'s sheet is changed")


async def import_all(turn: Turn, roster: Roster) -> Card:
    """Add or update an NPC for each sheet that was read."""
    known, made = await everyone(turn), []
    for details in (each.details for each in roster.sheets):
        old = parsing.namesake(known, details.name or "")
        made.append(
            crew.revised(turn.game, old or Character(0, ""), replace(details, wounds=None, role=None, skill=None))
        )
        _require_name_free(turn, made[-1], [])
    _require_room(turn, len({parsing.caseless(each.name) for each in (*known, *made)}))
    await npcs.put(turn.db, turn.stored.id, made)
    passed_over = formatting.shorten("; ".join(roster.passed_over), limits.MEMO)
    notices = [*map(warning, roster.notices), *([warning(f"Passed over: {passed_over}.")] if passed_over else [])]
    return turn.with_footer(
        Card(f"{formatting.count(len(made), 'NPC')} imported", [*notices, *map(_line, made)], "good")
    )


def _line(npc: Character) -> Line:
    parts = (characteristics.upp(npc.characteristics), skills.in_words(npc), formatting.shorten(npc.notes, 60))
    return levels("; ".join(filter(None, parts)), npc.name)


async def listing(turn: Turn) -> Card:
    known = await everyone(turn)
    steps = [*map(_line, known)] or [next_step("`/npc add` makes one, and its `like` fills in a whole sheet.")]
    return turn.view(Card(formatting.count(len(known), "NPC"), steps))


async def remove(turn: Turn, name: str) -> Card:
    npc = await find(turn, name)
    await npcs.remove(turn.db, turn.stored.id, npc.name)
    return sheet(turn, npc, f"{npc.name} is removed, and this was their sheet")


async def hire(turn: Turn, name: str) -> Card:
    """Move an NPC into the crew, which the log tells and `/undo` takes back."""
    npc = await find(turn, name)
    card = await turn.play(strangers.hire, npc)
    await npcs.note_hired(turn.db, turn.stored.id, npc.name, card.position)
    return replace(card, notice=Card(card.title, footer=card.footer))
