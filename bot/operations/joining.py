"""Let a user join the game with a character."""

from bot.cards import buttons
from bot.cards.card import Card, form_card
from bot.cards.controls import Form
from bot.dispatch.turn import Turn
from bot.files import crew_lists
from bot.operations import crew_import
from rules.basics import limits, parsing
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine.controls import Answer, Field, Item
from rules.engine.rights import Options
from rules.ship import crew, crew_imports
from rules.ship.crew_imports import Roster


def form(turn: Turn) -> Card:
    """Open the form for joining with a new character, or with one who has no player."""
    unclaimed = tuple(Item(member.name, member.name) for member in crew.unclaimed(turn.game))
    fields = [
        Field(
            "name",
            "A new character: a name, or paste a sheet",
            "Nerys 7A8B96 Pilot-2, Admin-1",
            required=not unclaimed,
            long=True,
            longest=limits.LIST,
        ),
        Field("role", "Role aboard, if any", "pilot 2, or steward 1, medic 1", required=False),
        Field("admin", "Admin skill, if any", "", required=False),
        Field("bribery", "Bribery skill, if any", "", required=False),
    ]
    if unclaimed:
        fields.insert(0, Field("character", "Play one who has no player", required=False, items=unclaimed))
    else:
        fields.insert(2, Field("skill", "Skill in that role", "1", required=False))
    return form_card("Join the crew", Form(buttons.SEND_A_CHARACTER, tuple(fields)))


async def submit(turn: Turn, answer: Answer) -> Card:
    """Give the user the character that they picked or described in the form."""

    def skill(name: str) -> int | None:
        typed = answer.field(name)
        return None if typed is None else parsing.whole(typed, name.capitalize(), 0, limits.SKILL)

    picked, name = answer.field("character"), answer.field("name")
    if bool(picked) == bool(name):
        raise Refusal(
            "Either pick a character or name a new one. `/join` opens the form again.", code="conflicting_options"
        )
    if picked:
        name = parsing.find(crew.unclaimed(turn.game), picked, "character without a player", "/crew list").name
    details = crew.Details(
        name, admin=skill("admin"), bribery=skill("bribery"), role=answer.field("role"), skill=skill("skill")
    )
    if not (roster := pasted(answer.fields or {})):
        return await crew_import.with_checks(turn, await turn.agree(crew.plan_to_join, details), name or "")
    # The form's other boxes come before what the sheet says.
    boxes = {key: value for key, value in vars(details).items() if value not in (None, ()) and key != "name"}
    first = replace(roster.sheets[0], details=replace(roster.sheets[0].details, **boxes))
    card = await turn.agree(crew_imports.plan_to_join, replace(roster, sheets=(first, *roster.sheets[1:])))
    return await crew_import.with_checks(turn, card, first.details.name or "")


def pasted(fields: Options) -> Roster | None:
    """Read the sheet that was pasted into the form. Return None if it has only a name."""
    text = fields.get("name", "")
    return crew_lists.read(text) if crew_lists.is_a_sheet(text) else None
