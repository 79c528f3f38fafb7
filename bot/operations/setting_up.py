"""Guide `/setup` through whichever steps a campaign still lacks, and then show its home card."""

import asyncio

from bot.cards import buttons
from bot.cards.card import ITEMS, Card, without_next_steps
from bot.cards.controls import Press
from bot.commands.options import amount_of, day_of
from bot.dispatch import lookup
from bot.dispatch.turn import Turn
from bot.files import cargo_lists, traveller_map, typed_worlds
from bot.files.cargo_lists import Where
from bot.operations import crew_import, home, world_import
from bot.views import guide
from rules.basics import limits
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.campaign import house_rules, sample, setup
from rules.engine.steps import warning
from rules.ship import cargo_edits
from rules.travel import placing

_FORMS = {
    buttons.SECTOR_BY_NAME: guide.sector_form(),
    buttons.SECTOR_FILE: guide.file_form(),
    buttons.TYPE_WORLDS: guide.typed_worlds_form(),
    buttons.NAME_A_WORLD: guide.place_form(),
    buttons.LOAD_A_CREW: guide.list_form(
        buttons.LOAD_A_CREW, "a sheet, or name and role", "Ilse 7A8B96 Pilot-2, Admin-2\nDov 5479C2 Steward-1"
    ),
    buttons.LOAD_CARGO: guide.list_form(buttons.LOAD_CARGO, "name, tons, value, banned at", "Rifles, 2, Cr6,000, 6"),
}


async def next_step(turn: Turn, done: Card | None = None) -> Card:
    """Ask for what the campaign lacks next, or show its home card. `done` is the card of the step just finished."""
    turn = await turn.reloaded() if done else turn
    if not turn.game.started:
        return guide.welcome(turn.game, turn.caller.fingerprint, for_players=True)
    card = without_next_steps(done) if done else turn.view(Card(f"Setting up {turn.game.title}"))
    if not turn.stored.worlds:
        return guide.asking_for_worlds(card)
    if not turn.game.place:
        return guide.asking_where(card, await turn.worlds.best_ports(ITEMS))
    ready = await home.card(turn, joining=True)
    ready = replace(ready, upkeep=replace(card.upkeep, home=True))
    ready = ready if turn.stored.has_pin else ready.offering(buttons.PIN)
    return ready if done and turn.game.crew else guide.with_load_buttons(ready)


def _require_own_card(turn: Turn, pressed: Press) -> None:
    """Refuse a control of a set-up card that another user opened."""
    if pressed.token.partition(".")[2] != turn.caller.fingerprint:
        raise Refusal(
            "That set-up card is not yours. Join once the campaign has begun, or open your own with `/setup`.",
            code="not_your_button",
        )


async def start(turn: Turn, pressed: Press) -> Card:
    """Open the form for the user's own ship or, once it is filled in, begin the campaign."""
    _require_own_card(turn, pressed)
    answer = pressed.answer
    if answer.fields is None:
        return guide.ship_form(turn.game, turn.caller.fingerprint)
    name, design = answer.field("name") or "", answer.field("ship") or "A"
    cash, day = amount_of(answer.field("cash")), day_of(answer.field("date"))
    with_books = answer.says_yes("books", otherwise=True)
    return await next_step(turn, await turn.play(setup.begin, name, design, cash, day, with_books))


async def pick_a_rule(turn: Turn, pressed: Press) -> Card:
    """Set the edition or one of its house rules before the campaign starts, and show how they all stand."""
    _require_own_card(turn, pressed)
    if turn.game.started:
        raise Refusal("The campaign has begun. `/campaign rule` changes its rules now.", code="campaign_exists")
    card = await turn.play(house_rules.change, pressed.key, pressed.answer.values[0])
    return guide.choosing_rules((await turn.reloaded()).game, turn.caller.fingerprint, card)


async def try_sample(turn: Turn, pressed: Press) -> Card:
    """Begin the sample campaign. The one with its books open goes on to the next step."""
    _require_own_card(turn, pressed)
    with_books = pressed.token.startswith(buttons.SAMPLE_WITH_BOOKS.token)
    card = await turn.play(sample.sample, turn.stored.worlds, with_books)
    return await next_step(turn, card) if with_books else card


async def fetch(turn: Turn, pressed: Press) -> Card:
    """Import worlds from the file or the sector named in a form, and go on to the next step."""
    file, sector = pressed.uploads.get("file"), pressed.answer.field("sector")
    done = await world_import.import_worlds(turn, file, sector, traveller_map.MILIEU, "traveller")
    return await next_step(turn, done)


async def handle_press(turn: Turn, pressed: Press) -> Card:
    """Do the step of `/setup` that a button or a form stands for."""
    if pressed.answer.fields is None:
        for button, form in _FORMS.items():
            if pressed.is_of(button):
                return form
    if pressed.is_of(buttons.SAMPLE_WORLDS) or pressed.is_of(buttons.TYPE_WORLDS):
        is_typed = pressed.is_of(buttons.TYPE_WORLDS)
        found = typed_worlds.read(pressed.answer.field("text") or "") if is_typed else sample.worlds()
        return await next_step(turn, await turn.play(placing.import_worlds, found, await turn.worlds.all(), set()))
    if (pressed.is_of(buttons.PICK_A_PORT) or pressed.is_of(buttons.NAME_A_WORLD)) and not turn.game.place:
        return await next_step(turn, await _place(turn, pressed))
    if pressed.is_of(buttons.LOAD_A_CREW) or pressed.is_of(buttons.LOAD_CARGO):
        return guide.with_load_buttons(await _load(turn, pressed))
    return await next_step(turn)


async def _place(turn: Turn, pressed: Press) -> Card:
    """Put the ship at the world that was picked or typed."""
    picked = await turn.worlds.get(int(pressed.answer.values[0])) if pressed.answer.values else None
    world = picked or await lookup.world(turn, pressed.answer.field("world") or "")
    return await turn.play(placing.edit_world, world, world, here=True, similar=[])


async def _load(turn: Turn, pressed: Press) -> Card:
    """Add the crew or cargo that was typed or attached in a form."""
    text, file = pressed.answer.field("text"), pressed.uploads.get("file")
    if bool(text) == bool(file):
        raise Refusal(
            "Either type the lines or attach a file. `/setup` has the form again.", code="conflicting_options"
        )
    source = await file.read(limits.FILE_MB) if file else text or ""
    if pressed.is_of(buttons.LOAD_A_CREW):
        return await crew_import.add_from_setup(turn, source)
    # With the books open, goods stay in the hold until they are sold.
    return await add_cargo(turn, source, through=bool(turn.game.open_books))


async def add_cargo(turn: Turn, source: bytes | str, where: Where = "aboard", through: bool | None = None) -> Card:
    """Add every lot in a file's bytes or in typed lines. `through` marks them as bound for another port."""
    lots, unused = await asyncio.to_thread(cargo_lists.read_cargo, source, where)
    card = await turn.agree(cargo_edits.plan_to_add, [replace(lot, through=through) for lot in lots])
    return card.plus(warning(f"Columns not used: {', '.join(unused)}.")) if unused else card
