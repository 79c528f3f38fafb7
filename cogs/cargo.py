"""Declare the `/cargo` commands, and who may use them."""

from discord.app_commands import Range
from discord.ext import commands

from bot.cards import buttons
from bot.cards.card import Card
from bot.cards.controls import Form, Press
from bot.commands import suggestions
from bot.commands.options import Name, Short, Tons, WorldName
from bot.commands.registry import button, command
from bot.dispatch import lookup
from bot.dispatch.turn import Turn
from bot.files import cargo_lists
from bot.files.cargo_lists import Where
from bot.operations import setting_up
from bot.views import ship
from rules.basics import limits, parsing
from rules.engine.controls import Field
from rules.engine.rights import APPROVED, BUSINESS, LOOK, REFEREE, TRUSTED, Options, When, given
from rules.engine.steps import Line
from rules.ship import cargo_edits
from rules.state.campaign import Campaign
from rules.state.people import Person

NAME = {"name": suggestions.lots}


def _has_value(game: Campaign, person: Person, options: Options) -> bool:
    """Return whether the command or form gives any lot a value, as the name of a row of goods can."""
    if typed := options.get("lots") or options.get("text"):
        lots = cargo_lists.read_cargo(typed)[0]
        return any(lot.value or cargo_edits.listed_goods(game, lot.name or "") for lot in lots)
    return options.get("value") is not None or (
        not options.get("to") and cargo_edits.listed_goods(game, options.get("name") or "") is not None
    )


def _moves_a_held_lot(game: Campaign, person: Person, options: Options) -> bool:
    """Return whether the command moves a lot that is blocked, impounded or left at another world."""
    lot = parsing.named(game.cargo, options["name"])
    return bool(options.get("where") and lot and (lot.where in ("blocked", "impounded") or lot.left_at))


def _is_impounded(game: Campaign, person: Person, options: Options) -> bool:
    lot = parsing.named(game.cargo, options["name"])
    return lot is not None and lot.where == "impounded"


ADDING = BUSINESS.but(When("with a value", TRUSTED, _has_value))
EDITING = APPROVED.but(When("to move a lot that is blocked, impounded or left behind", REFEREE, _moves_a_held_lot))
REMOVING = APPROVED.but(When("for an impounded lot", REFEREE, _is_impounded))


class Cargo(commands.GroupCog, name="cargo", description="The lots in the hold and on the dock."):
    @command(ADDING.but(given(TRUSTED, "pays")), suggest={"to": suggestions.worlds})
    async def add(
        self,
        turn: Turn,
        name: Name,
        tons: Tons | None = None,
        value: Short | None = None,
        banned_at: Short | None = None,
        where: Where = "aboard",
        through: bool = False,
        to: WorldName | None = None,
        pays: Short | None = None,
    ) -> Card:
        """Add a lot.

        Args:
            name: What it is.
            tons: How much hold it takes.
            value: What it is worth, such as Cr1,500 or 1.5MCr.
            banned_at: The law level from which it is illegal: 2 energy weapons, 6 most guns, 9 any weapon.
            where: Aboard (the default), or dockside and waiting for export.
            through: It is bound for another port, so it stays in the hold and is not presented.
            to: With the books open, makes it freight for this world.
            pays: What the freight pays on delivery.
        """
        return await turn.agree(
            cargo_edits.plan_to_add,
            [
                cargo_edits.Details(
                    name=name,
                    tons=tons,
                    value=value,
                    banned_at=banned_at,
                    where=where,
                    through=through,
                    to=await lookup.optional_world(turn, to),
                    pays=pays,
                )
            ],
        )

    @command(ADDING)
    async def form(self, turn: Turn, lots: Range[str, 1, 6000] | None = None, where: Where = "aboard") -> Card:
        """Add several lots at once, in a form that takes a lot a line.

        Args:
            lots: Skip the form: lots with bars between them, as in Textiles, 10 | Rifles, 2, Cr6,000, 6.
            where: Aboard (the default), or dockside and waiting for export.
        """
        if lots is not None:
            return await setting_up.add_cargo(turn, lots, where)
        submit = buttons.SEND_CARGO.about(where)
        box = Field(
            "text",
            "A lot a line: name, tons, value, banned at",
            "Textiles, 10\nRifles, 2, Cr6,000, 6",
            long=True,
            longest=limits.LIST,
        )
        without_forms = Line(
            'Give each lot as name, tons, value, banned at: /cargo form lots:"Textiles, 10 | Rifles, 2, 6000, 6"'
        )
        return Card("Add cargo", [without_forms], form=Form(submit, (box,)), private=True)

    @button(ADDING, buttons.SEND_CARGO)
    async def submit(self, turn: Turn, pressed: Press) -> Card:
        """Add the lots that were typed in the cargo form."""
        where: Where = "dockside" if pressed.token == "dockside" else "aboard"
        return await setting_up.add_cargo(turn, pressed.answer.field("text") or "", where)

    @command(EDITING, suggest=NAME)
    async def edit(
        self,
        turn: Turn,
        name: Name,
        tons: Tons | None = None,
        value: Short | None = None,
        banned_at: Short | None = None,
        where: Where | None = None,
        through: bool | None = None,
        rename: Name | None = None,
    ) -> Card:
        """Change a lot.

        Args:
            name: The lot.
            tons: How much hold it takes.
            value: What it is worth.
            banned_at: The law level from which it is illegal, or none.
            where: Move it, without customs. Only the referee moves what is blocked or impounded.
            through: It is bound for another port, so it stays in the hold and is not presented.
            rename: A new name.
        """
        return await turn.agree(
            cargo_edits.plan_to_edit,
            name,
            cargo_edits.Details(name=rename, tons=tons, value=value, banned_at=banned_at, where=where, through=through),
        )

    @command(REMOVING, suggest=NAME)
    async def remove(self, turn: Turn, name: Name) -> Card:
        """Take a lot off the books.

        Args:
            name: The lot.
        """
        return await turn.agree(cargo_edits.plan_to_remove, name)

    @command(LOOK)
    async def list(self, turn: Turn) -> Card:
        """List every lot, and where it is."""
        return turn.view(ship.cargo_list(turn.game))
