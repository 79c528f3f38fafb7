"""Declare the `/crew` commands, and who may use them."""

from discord.app_commands import Range
from discord.ext import commands

from bot.cards import buttons
from bot.cards.card import Card
from bot.cards.controls import Press
from bot.commands import suggestions
from bot.commands.options import Attachment, Long, Mass, Memo, Name, Pasted, Short, Skill, User, WorldName
from bot.commands.registry import button, command
from bot.dispatch import lookup
from bot.dispatch.turn import Turn
from bot.operations import crew_import, lives
from bot.storage.documents import form_of
from bot.views import sheets, ship
from rules.basics import limits
from rules.basics.refusal import Refusal
from rules.engine.rights import APPROVED, BUSINESS, JOIN, LOOK, REFEREE, Options, When, given
from rules.fights import injuries
from rules.fleet import passages
from rules.health import training, treatment
from rules.people import characteristics, characters, skill_lists
from rules.ship import crew, crew_edits
from rules.ship.crew_imports import Roster
from rules.state.campaign import Campaign
from rules.state.money import Passage
from rules.state.people import Person

NAME = {"name": suggestions.crew}
ROLE = {"role": suggestions.roles}


def _names_another_player(game: Campaign, person: Person, options: Options) -> bool:
    """Return whether the command gives the character to a player other than its user."""
    player = options.get("player")
    return player is not None and player.id != person.id


FOR_ANOTHER = When("for another player", REFEREE, _names_another_player)
SHARES = given(REFEREE, "shares")
SHEET = given(
    APPROVED, "admin", "bribery", "endurance", "exotic", "mass", "role", "skill", "salary", "upp", "skills", "notes"
)


class Crew(commands.GroupCog, name="crew", description="The characters."):
    @command(JOIN.but(FOR_ANOTHER, SHARES), suggest=ROLE)
    async def add(
        self,
        turn: Turn,
        name: Name,
        player: User | None = None,
        admin: Skill | None = None,
        bribery: Skill | None = None,
        endurance: Range[int, 1, limits.ENDURANCE] | None = None,
        exotic: bool | None = None,
        mass: Mass | None = None,
        role: Short | None = None,
        skill: Skill | None = None,
        salary: Short | None = None,
        upp: Memo | None = None,
        skills: Long | None = None,
        notes: Long | None = None,
        shares: Range[int, 0, limits.SHARES] | None = None,
    ) -> Card:
        """Add a character.

        Args:
            name: The character's name.
            player: Who plays them and makes their decisions. Pick yourself for your own.
            admin: Admin skill.
            bribery: Bribery skill.
            endurance: Endurance (7 unless given).
            exotic: Needs special life support: 5 more LSU a week.
            mass: In kg, if much larger than a human.
            role: Such as pilot, engineer, steward or captain; or two, as in pilot 2, navigator 1.
            skill: Their skill in that role (1 unless given).
            salary: A month's pay in place of the role's; or usual, to go back to that.
            upp: Characteristics, such as 7A8B96, with any PSI after a dash; or STR 7 DEX 10 and so on.
            skills: Such as Pilot-2, Gun Combat (slug) 1, Admin 0. Others stay; Pilot none removes one.
            notes: Contacts or anything else; none clears them.
            shares: Referee: their shares of each payout.
        """
        return await turn.agree(
            crew.plan_to_add,
            crew.Details(
                name=name,
                player=player,
                admin=admin,
                bribery=bribery,
                endurance=endurance,
                exotic=exotic,
                mass=mass,
                role=role,
                skill=skill,
                salary=salary,
                scores=None if upp is None else characteristics.read(upp),
                skills=() if skills is None else skill_lists.read(skills),
                notes=notes,
                shares=shares,
            ),
        )

    @command(LOOK, suggest={"career": suggestions.careers})
    async def create(
        self,
        turn: Turn,
        name: Name,
        career: Name | None = None,
        terms: Range[int, 1, 7] | None = None,
        quick: bool = False,
    ) -> Card:
        """Roll up a character by living their life, in private and by taps.

        Args:
            name: The character's name. That of your draft comes back to it.
            career: The career to try for first.
            terms: The most terms of four years (7 unless given, or 4 for a quick one).
            quick: Do it all in one step, with sensible choices.
        """
        return await lives.create(turn, name, career, terms, quick)

    @button(LOOK, buttons.ROLL_UP, buttons.CHOOSE_IN_LIFE, buttons.GIVE_UP_A_LIFE)
    async def live(self, turn: Turn, pressed: Press) -> Card:
        """Roll up a character, or make the next choice of their life."""
        return await lives.press(turn, pressed)

    @button(JOIN, buttons.SEND_A_LIFE)
    async def join_after_a_life(self, turn: Turn, pressed: Press) -> Card:
        """Join the game with a character whose life has been lived."""
        return await lives.join(turn, pressed.answer)

    @command(BUSINESS.but(SHEET, SHARES, FOR_ANOTHER), suggest=NAME | ROLE)
    async def edit(
        self,
        turn: Turn,
        name: Name,
        player: User | None = None,
        admin: Skill | None = None,
        bribery: Skill | None = None,
        endurance: Range[int, 1, limits.ENDURANCE] | None = None,
        exotic: bool | None = None,
        mass: Mass | None = None,
        where: crew_edits.Move | None = None,
        rename: Name | None = None,
        role: Short | None = None,
        skill: Skill | None = None,
        salary: Short | None = None,
        upp: Memo | None = None,
        skills: Long | None = None,
        notes: Long | None = None,
        shares: Range[int, 0, limits.SHARES] | None = None,
    ) -> Card:
        """Change a character: your own, or any if you are the referee.

        Args:
            name: The character.
            player: Who plays them.
            admin: Admin skill.
            bribery: Bribery skill.
            endurance: Endurance.
            exotic: Needs special life support.
            mass: In kg.
            where: Go ashore, come aboard, or be frozen in a low berth. From the referee, it frees a prisoner.
            rename: A new name.
            role: Such as pilot, engineer, steward or captain; or two, as in pilot 2, navigator 1.
            skill: Their skill in that role (1 unless given).
            salary: A month's pay in place of the role's; or usual, to go back to that.
            upp: Characteristics, such as 7A8B96, with any PSI after a dash; or STR 7 DEX 10 and so on.
            skills: Such as Pilot-2, Gun Combat (slug) 1, Admin 0. Others stay; Pilot none removes one.
            notes: Contacts or anything else; none clears them.
            shares: Referee: their shares of each payout.
        """
        details = crew.Details(
            name=rename,
            player=player,
            admin=admin,
            bribery=bribery,
            endurance=endurance,
            exotic=exotic,
            mass=mass,
            role=role,
            skill=skill,
            salary=salary,
            scores=None if upp is None else characteristics.read(upp),
            skills=() if skills is None else skill_lists.read(skills),
            notes=notes,
            shares=shares,
        )
        return await turn.agree(crew_edits.plan, name, details, where)

    @command(REFEREE, suggest=NAME)
    async def remove(self, turn: Turn, name: Name) -> Card:
        """Take a character out of the campaign, with their records.

        Args:
            name: The character.
        """
        return await turn.play(crew.remove, name)

    @command(LOOK)
    async def list(self, turn: Turn) -> Card:
        """List the characters: where each is, with their skills and records."""
        return turn.view(ship.crew_list(turn.game))

    @command(JOIN.but(FOR_ANOTHER), name="import", reader=crew_import.read, costly=True)
    async def import_(
        self, turn: Turn, file: Attachment | None = None, text: Pasted | None = None, player: User | None = None
    ) -> Card:
        """Import characters from Foundry VTT, a spreadsheet or text, or update their sheets.

        Args:
            file: An actor that Foundry has exported, a spreadsheet, or a text file.
            text: A character as rulebooks and generators print one, such as Ilse 7A8B96 Pilot-2, Admin-1.
            player: Who plays them, if they have no player yet.
        """
        return await crew_import.add_or_update(turn, form_of(Roster).validate_json(turn.read), player)

    @command(LOOK, suggest=NAME)
    async def show(self, turn: Turn, name: Name | None = None) -> Card:
        """Show a character's sheet, where one tap makes a check.

        Args:
            name: The character (your own unless given).
        """
        game = turn.game
        member = characters.find(game, name) if name else characters.first_own(game, turn.caller.person)
        if not member:
            return turn.view(ship.crew_list(game))
        return turn.view(sheets.card(game, turn.scene(), member), name=member.name)

    @command(REFEREE, suggest={"name": suggestions.fighters})
    async def hurt(self, turn: Turn, name: Name, damage: Short) -> Card:
        """Wound a character, or a foe in a fight. No armour applies.

        Args:
            name: Who is hurt.
            damage: Points, or dice such as 2D.
        """
        return await turn.play(injuries.hurt, name, damage)

    @command(REFEREE, suggest={"name": suggestions.fighters})
    async def heal(self, turn: Turn, name: Name, points: Range[int, 1, limits.POINTS] | None = None) -> Card:
        """Heal a character, or a foe in a fight.

        Args:
            name: Who is healed.
            points: How many. Without this everything is healed, even death.
        """
        return await turn.play(injuries.heal, name, points)

    @command(treatment.TREAT, suggest=NAME | {"by": suggestions.crew})
    async def treat(self, turn: Turn, name: Name, by: Name | None = None, hospital: bool = False) -> Card:
        """Give first aid, or surgery if that is due; or go to a hospital.

        Args:
            name: Who is hurt.
            by: The medic (the best there, unless given).
            hospital: For the seriously hurt, at port A, B or C. It costs Cr5,000, and cannot fail.
        """
        patient = characters.find(turn.game, name)
        if hospital and by:
            raise Refusal("A hospital has its own medics. Give `by` or `hospital`.", code="conflicting_options")
        if hospital:
            return await turn.agree(treatment.plan_a_hospital, patient)
        return await turn.agree(treatment.plan, patient, characters.find(turn.game, by) if by else None)

    @command(training.TRAIN, suggest={"skill": suggestions.skills, "who": suggestions.crew})
    async def train(self, turn: Turn, skill: Name, who: Name | None = None) -> Card:
        """Study a skill in jump, for its next level.

        Args:
            skill: The skill, or none to stop. Another skill loses the progress.
            who: The character (your own unless given).
        """
        return await turn.play(training.begin, characters.named_or_own(turn.game, turn.caller.person, who), skill)

    @command(BUSINESS, suggest={"to": suggestions.worlds, "who": suggestions.crew})
    async def travel(self, turn: Turn, to: WorldName, who: Name | None = None, class_: Passage = "middle") -> Card:
        """Go to another world by passage, without the ship. Each 2 parsecs take a week and a fare.

        Args:
            to: The world.
            who: The character (your own unless given).
            class_: High, middle or low (middle unless given). A ticket pays, or else their wallet, or else the purse.
        """
        member = characters.named_or_own(turn.game, turn.caller.person, who)
        at = turn.game.place_of(member)
        start = None if at is None else await turn.worlds.get(at)
        return await turn.agree(passages.plan, member, start, await lookup.world(turn, to), class_)

    @button(LOOK, buttons.OPEN_A_SHEET)
    async def open_a_sheet(self, turn: Turn, pressed: Press) -> Card:
        """Show a character's sheet."""
        member = characters.with_id(turn.game, int(pressed.answer.values[0]))
        return turn.view(sheets.card(turn.game, turn.scene(), member))
