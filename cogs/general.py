"""Declare `/status`, `/undo`, `/roll`, `/help` and `/join`, and the buttons that any card can have."""

from discord.ext import commands

from bot.cards import buttons
from bot.cards.card import Card, form_card
from bot.cards.controls import Form, Press
from bot.commands import suggestions
from bot.commands.options import Memo, Name
from bot.commands.registry import Registry, button, command
from bot.dispatch import reminders
from bot.dispatch.turn import Turn
from bot.operations import approvals, home, joining, opinions, undo
from bot.views import help
from rules.basics import limits
from rules.basics.records import replace
from rules.engine.controls import Field
from rules.engine.rights import JOIN, LOOK, PLAY, TALK, given, switched_on
from rules.engine.situations import BOARDING, INSPECTION
from rules.people import rolls

UNDOING = PLAY.even_in(BOARDING, INSPECTION)


class General(commands.Cog):
    def __init__(self, others: list[commands.Cog]) -> None:
        self.registry = Registry.of([self, *others])  # for /help

    @command(LOOK.but(given(TALK, "pin")), any_edition=True)
    async def status(self, turn: Turn, pin: bool | None = None) -> Card:
        """Show the home card: open decisions, where things stand, and what can be done here.

        Args:
            pin: Keep one home card pinned and up to date; or with false, stop that.
        """
        return await (home.card(turn) if pin is None else home.pinned(turn, pin))

    @button(LOOK, buttons.HOME, buttons.IN_PORT, any_edition=True)
    async def go_home(self, turn: Turn, pressed: Press) -> Card:
        """Post the home card, or a card of what can be done in port."""
        return await (home.in_port(turn) if pressed.is_of(buttons.IN_PORT) else home.card(turn))

    @button(TALK, buttons.NUDGE)
    async def nudge(self, turn: Turn, pressed: Press) -> Card:
        """Ping whoever the game is waiting for, at most once in 12 hours."""
        return await reminders.nudge(turn)

    @button(LOOK, buttons.ROLL, buttons.SEND_A_ROLL)
    async def roll_by_form(self, turn: Turn, pressed: Press) -> Card:
        """Roll dice."""
        if pressed.answer.fields is None:
            box = Field(
                "dice", "The dice (2D unless given)", "2D+1 8+ spot the ambush", required=False, longest=limits.MEMO
            )
            return form_card("Roll dice", Form(buttons.SEND_A_ROLL, (box,)))
        return await turn.play(rolls.plain_roll, pressed.answer.field("dice") or "2D", turn.audience())

    @command(UNDOING, if_unreadable=True)
    async def undo(self, turn: Turn) -> Card:
        """Take back the latest change. It stays in the log, struck through."""
        return await undo.undo(turn)

    @command(LOOK.but(switched_on(TALK, "secret")))
    async def roll(self, turn: Turn, dice: Memo, secret: bool = False) -> Card:
        """Roll dice, with every die shown.

        Args:
            dice: Such as 2D+1 8+ spot the ambush; also 2D boon, 3d6 k2, 2Dx100, 3#2D, D66 or flux.
            secret: Only you and the referee can see it, until the referee reveals it.
        """
        return await turn.play(rolls.plain_roll, dice, turn.audience(secret))

    @command(LOOK, private=True, if_unreadable=True, suggest={"topic": suggestions.help_topics})
    async def help(self, turn: Turn, topic: Name = "start") -> Card:
        """Explain the first steps, a procedure or a ruling.

        Args:
            topic: Such as customs, commands or rulings; or what you want to do, such as hire a lawyer.
        """
        commands = {name: found.description for name, found in self.registry.commands.items()}
        return replace(help.card(topic, commands, turn.game.house.edition), is_view=True)

    @command(LOOK)
    async def join(self, turn: Turn) -> Card:
        """Join the game, with a new character or one that has no player."""
        return joining.form(turn)

    @button(LOOK, buttons.JOIN)
    async def open_join(self, turn: Turn, pressed: Press) -> Card:
        """Open the form for joining the game, as `/join` does."""
        return joining.form(turn)

    @button(JOIN, buttons.SEND_A_CHARACTER)
    async def submit_join(self, turn: Turn, pressed: Press) -> Card:
        """Join the game with the character given in the form."""
        return await joining.submit(turn, pressed.answer)

    @button(LOOK, buttons.APPROVE, buttons.DECLINE, buttons.DECLINE_WITH_A_REASON)
    async def settle_request(self, turn: Turn, pressed: Press) -> Card:
        """Approve or decline a request, as a referee or a purser who could do it. Its asker can withdraw it."""
        return await approvals.settle(turn, pressed)

    @button(TALK, buttons.AGREE, buttons.OBJECT)
    async def give_an_opinion(self, turn: Turn, pressed: Press) -> Card:
        """Put your name for or against a request or a risky decision. It decides nothing."""
        return await opinions.give(turn, pressed)

    @button(TALK, buttons.PIN)
    async def pin(self, turn: Turn, pressed: Press) -> Card:
        """Keep one home card pinned and up to date."""
        return await home.pinned(turn, pin=True)

    @button(UNDOING, buttons.UNDO_AGAIN)
    async def undo_again(self, turn: Turn, pressed: Press) -> Card:
        """Undo the change that its card names."""
        return await undo.undo(turn, confirmed=int(pressed.token))
