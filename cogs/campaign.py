"""Declare the `/campaign` commands, and the buttons that confirm what cannot be undone."""

import asyncio

from discord.app_commands import Range
from discord.ext import commands

from bot.cards import buttons
from bot.cards.card import Card, File, next_step
from bot.cards.controls import Press
from bot.commands import suggestions
from bot.commands.options import (
    Attachment,
    Name,
    OtherChannel,
    Short,
    Staterooms,
    User,
    WorldName,
    amount_of,
    day_of,
    require_file_or_reset,
)
from bot.commands.registry import button, command
from bot.dispatch import lookup, reminders
from bot.dispatch.turn import Turn
from bot.files import encounter_tables
from bot.operations import archives, deletion, links
from bot.views import help
from rules.basics import limits
from rules.campaign import access, house_rules, sample, setup
from rules.encounters import encounter_table
from rules.engine.rights import LOOK, MANAGER, REFEREE
from rules.engine.steps import Line
from rules.state.campaign import Access

EDITION = {"edition": suggestions.edition_names}


class Campaign(
    commands.GroupCog, name="campaign", description="Start, share, tune, export or delete this channel's campaign."
):
    @command(REFEREE, own_thread=True, suggest={"ship": suggestions.ship_types} | EDITION)
    async def start(
        self,
        turn: Turn,
        name: Name,
        ship: Short | None = None,
        staterooms: Staterooms | None = None,
        used: bool = False,
        cash: Short | None = None,
        date: Short | None = None,
        edition: Short | None = None,
    ) -> Card:
        """Begin a campaign in this channel. You become the referee.

        Args:
            name: The ship's name.
            ship: A standard type, such as A for a Free Trader.
            staterooms: For a ship of your own design.
            used: Second-hand: roll its life support stores.
            cash: The purse, such as Cr150,000. Without it, prices are shown and nothing is charged.
            date: Such as 001-1105, which is the default.
            edition: The rules: classic (the default), mongoose or cepheus.
        """
        return await turn.play(setup.start, name, ship, staterooms, used, amount_of(cash), day_of(date), edition)

    @command(REFEREE, own_thread=True, suggest=EDITION)
    async def sample(self, turn: Turn, books: bool | None = None, edition: Short | None = None) -> Card:
        """Start a ready-made campaign to try out, with a crew, cargo and an invented subsector.

        Args:
            books: With its books open: salaries, a mortgage, and goods to sell. Only Classic's start closed.
            edition: The rules: classic (the default), mongoose or cepheus.
        """
        return await turn.play(sample.sample, turn.stored.worlds, books, edition)

    @command(
        REFEREE, suggest={"name": suggestions.house_rules, "value": suggestions.house_rule_values}, any_edition=True
    )
    async def rule(self, turn: Turn, name: Short | None = None, value: Short | None = None) -> Card:
        """Switch a house rule; with no value, see how they all stand.

        Args:
            name: The house rule.
            value: Its new setting.
        """
        if name is None or value is None:
            return turn.view(help.house_rules(turn.game))
        return await turn.play(house_rules.change, name, value)

    @command(MANAGER, any_edition=True)
    async def referee(self, turn: Turn, user: User | None = None, remove: bool = False) -> Card:
        """Name a co-referee. With Manage Server, you can take over from a referee who has left.

        Args:
            user: Who (you unless given).
            remove: They stop being a referee.
        """
        return await turn.play(access.set_referee, user or turn.caller.person, remove)

    @command(REFEREE)
    async def access(self, turn: Turn, mode: Access) -> Card:
        """Keep the game to its players, or open it to everyone in the channel.

        Args:
            mode: With players, onlookers can only look, roll and ask to join.
        """
        return await turn.play(access.set_access, mode)

    @command(REFEREE)
    async def purser(self, turn: Turn, user: User, remove: bool = False) -> Card:
        """Trust a player with the money and the clock, but not the secrets.

        Args:
            user: Who.
            remove: They stop being a purser.
        """
        return await turn.play(access.set_purser, user, remove)

    @command(REFEREE)
    async def remind(self, turn: Turn, hours: Range[int, 0, limits.REMIND_HOURS] | None = None) -> Card:
        """Set reminders for whoever keeps the game waiting. The second reminder pings you too.

        Args:
            hours: How long a decision or request may wait. Without it, or with 0, there are no reminders.
        """
        return await reminders.set_hours(turn, hours or None)

    @command(MANAGER, own_thread=True, if_unreadable=True)
    async def link(self, turn: Turn, channel: OtherChannel | None = None, remove: bool = False) -> Card:
        """Share one campaign between this channel and another. For that campaign's referee.

        Args:
            channel: The other channel. Whichever has no campaign joins the other's; from a post, its forum does.
            remove: Undo the link of this channel, or of the one named.
        """
        return await (links.unlink(turn, channel) if remove else links.link(turn, channel))

    @command(REFEREE, private=True, costly=True, suggest={"world": suggestions.worlds})
    async def table(
        self, turn: Turn, file: Attachment | None = None, world: WorldName | None = None, reset: bool = False
    ) -> Card:
        """Get the encounter table as CSV, or hand back an edited one.

        Args:
            file: Your edited table. It replaces the ports' columns that it has.
            world: For this world only.
            reset: Go back to the standard table.
        """
        scope = await lookup.optional_world(turn, world)
        require_file_or_reset(file, reset)
        if file or reset:
            port = scope.starport if scope else None
            rows = await asyncio.to_thread(encounter_tables.read, await file.read(limits.FILE_MB), port) if file else []
            return await turn.play(encounter_table.adopt, rows, scope)
        handout = File("encounters.csv", encounter_tables.write(encounter_table.in_force(turn.game, scope)))
        steps = [
            Line("a type, pirate, local, other or none. Add P for a pirate, and * for a small craft.", "Ship"),
            Line("shown when it is met.", "Name and Notes"),
            next_step("Edit it in a spreadsheet, and attach it to `/campaign table`."),
        ]
        return turn.view(
            Card(f"The encounter table for {scope.label if scope else 'the campaign'}", steps, files=[handout])
        )

    @command(REFEREE, private=True, costly=True, any_edition=True)
    async def export(self, turn: Turn) -> Card:
        """Export the whole campaign as one file, with its log and secrets."""
        return await archives.export(turn)

    @command(REFEREE, name="import", private=True, costly=True, own_thread=True, if_unreadable=True)
    async def import_campaign(self, turn: Turn, file: Attachment) -> Card:
        """Bring an exported campaign into this channel. Asks before it replaces one.

        Args:
            file: A file from /campaign export.
        """
        return await archives.import_campaign(turn, file)

    @button(REFEREE, buttons.CONFIRM_IMPORT, own_thread=True, if_unreadable=True)
    async def confirm_import(self, turn: Turn, pressed: Press) -> Card:
        """Replace this channel's campaign with the imported one."""
        return await archives.confirm_import(turn, pressed)

    @command(REFEREE, private=True, if_unreadable=True)
    async def delete(self, turn: Turn) -> Card:
        """Delete this channel's campaign and its log for good. Asks first."""
        return deletion.ask_to_delete(turn)

    @button(REFEREE, buttons.CONFIRM_DELETE, if_unreadable=True)
    async def confirm_delete(self, turn: Turn, pressed: Press) -> Card:
        """Delete this channel's campaign for good."""
        return await deletion.delete(turn, pressed)

    @command(LOOK, private=True, if_unreadable=True)
    async def forget(self, turn: Turn) -> Card:
        """Remove your id and name from every campaign on this server. Asks first."""
        return deletion.ask_to_forget(turn)

    @button(LOOK, buttons.CONFIRM_FORGET, private=True, costly=True, if_unreadable=True)
    async def confirm_forget(self, turn: Turn, pressed: Press) -> Card:
        """Remove your id and name from every campaign on this server."""
        return await deletion.forget(turn, pressed)
