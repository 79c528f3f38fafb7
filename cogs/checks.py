"""Declare `/check` and `/dice`."""

from discord.ext import commands

from bot.cards import buttons
from bot.cards.card import Card
from bot.cards.controls import Press
from bot.commands import suggestions
from bot.commands.options import Memo, Name, Short
from bot.commands.registry import button, command
from bot.dispatch.turn import Turn
from bot.operations import typed_dice
from bot.storage import npcs
from rules.basics import parsing
from rules.basics.refusal import Refusal
from rules.engine.rights import LOOK, REFEREE, TALK, Options, When, switched_on
from rules.fights import strangers
from rules.people import called_checks, characters, skill_checks
from rules.state.campaign import Campaign
from rules.state.people import Person

SUGGESTED = {
    "skill": suggestions.skills,
    "with_": suggestions.characteristic_names,
    "difficulty": suggestions.difficulties,
    "who": suggestions.crew_and_npcs,
}


def _names_another(game: Campaign, person: Person, options: Options) -> bool:
    return bool(options.get("who")) and not characters.find(game, options["who"]).played_by(person)


CHECKING = LOOK.but(
    switched_on(TALK, "secret"),
    switched_on(REFEREE, "everyone"),
    switched_on(REFEREE, "call"),
    When("for a character who is not their own", REFEREE, _names_another),
)


class Checks(commands.Cog):
    @command(CHECKING, suggest=SUGGESTED)
    async def check(
        self,
        turn: Turn,
        skill: Name,
        with_: Short | None = None,
        difficulty: Short | None = None,
        dm: Short | None = None,
        who: Name | None = None,
        secret: bool = False,
        everyone: bool = False,
        call: bool = False,
    ) -> Card:
        """Make a skill check from your sheet, with its odds and its Effect.

        Args:
            skill: A skill, such as Pilot or Gun Combat (slug); or a characteristic, such as DEX.
            with_: The characteristic to add, or none. Without it, the edition decides.
            difficulty: Simple to impossible, a number to reach, or a modifier such as +2 (average unless given).
            dm: Modifiers, a boon or a bane, such as -2, boon or +2 -1 bane.
            who: The character (your own unless given). The referee can name an NPC.
            secret: Only you and the referee can see it, until the referee reveals it.
            everyone: Throw for each character who is aboard or ashore.
            call: Throw nothing yet. Ping the player of `who`, or everyone, with a button each.
        """
        check = skill_checks.read(turn.game, skill, with_, difficulty, dm)
        if everyone and who:
            raise Refusal("Give `who` or `everyone`, not both.", code="conflicting_options")
        if call and secret:
            raise Refusal("A call is for the table to see. Give `call` or `secret`.", code="conflicting_options")
        if call:
            turn.require_at_the_table("A call for a check")
            return await turn.play(called_checks.call, check, who)
        if everyone:
            return await turn.play(skill_checks.make_for_everyone, check, turn.audience(secret))
        if who and turn.referee and not parsing.best_fits(turn.game.crew, who):
            foes = turn.game.fight.foes if turn.game.fight else ()
            if npc := parsing.named(foes, who) or parsing.named(await npcs.of(turn.db, turn.stored.id), who):
                return await turn.play(strangers.check, npc, check, turn.audience(secret))
        member = characters.named_or_own(turn.game, turn.caller.person, who)
        return await turn.agree(called_checks.plan, member, check, turn.audience(secret))

    @button(LOOK, buttons.CHECK_A_SKILL)
    async def check_a_skill(self, turn: Turn, pressed: Press) -> Card:
        """Make an average check of a skill on your own character's sheet."""
        member = characters.with_id(turn.game, int(pressed.token))
        check = skill_checks.read(turn.game, pressed.answer.values[0])
        return await turn.agree(called_checks.plan, member, check, turn.audience())

    @command(TALK, private=True)
    async def dice(self, turn: Turn, faces: Memo | None = None) -> Card:
        """Give the faces of your own dice for your next throw, where a house rule allows it.

        Args:
            faces: Such as 3 4. Leave it out to clear the faces that are waiting.
        """
        return await typed_dice.keep(turn, faces)
