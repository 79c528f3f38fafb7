"""Bring a character whose life has been lived into the crew, and put any ship or membership to the referee."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.basics import formatting, limits
from rules.basics.records import replace
from rules.careers import table
from rules.dice.throws import Throw
from rules.engine.actions import Action, Tap, plain
from rules.engine.decisions import Prompt, Question
from rules.engine.rights import REFEREE
from rules.engine.scene import Scene
from rules.engine.steps import Line, vital
from rules.engine.sums import ELSEWHERE, Sum
from rules.engine.terms import Terms
from rules.money import wallets
from rules.people import characteristics, characters, skills
from rules.ship import crew, designs, fleet, life_support
from rules.state.campaign import Campaign
from rules.state.life import Life
from rules.state.money import Passage
from rules.state.people import Character
from rules.state.vessel import OtherShip, Ship

RESEARCH_VESSEL = designs.improvised("Research Vessel", tons=200, jump=1, g=1, streamlined=True)


def story(life: Life) -> str:
    """Tell a life in a paragraph, with a sentence for each career."""
    first, *later = life.story
    return " ".join([f"{life.sheet.name} {first}.", *(f"They {each.replace('was ', 'were ')}." for each in later)])


def best_skills(sheet: Character) -> str:
    """List a character's skills above level 0, and count the rest."""
    levels = skills.levels(sheet)
    trained = [f"{name} {level}" for name, level in levels.items() if level]
    return ", ".join([*trained, *([f"{len(levels) - len(trained)} at level 0"] if len(trained) < len(levels) else [])])


def belongings(life: Life) -> str:
    """List what a life has left a character with, or return "" if nothing."""
    sheet, tickets = life.sheet, Counter(life.tickets)
    parts = [formatting.credits(life.cash)] if life.cash > 0 else []
    parts += [item.name for item in sheet.gear]
    parts += [formatting.count(count, f"{kind} passage") for kind, count in tickets.items()]
    parts += [formatting.count(sheet.ship_shares, "ship share")] if sheet.ship_shares else []
    return ", ".join([*parts, *(f"{grant} (for the referee to grant)" for grant in life.grants)])


@dataclass(frozen=True)
class JoiningAfterALife(Terms):
    """State the character who is to join, with their cash, tickets and claims."""

    sheet: Character
    cash: int
    tickets: tuple[Passage, ...]
    grants: tuple[str, ...]
    life: Life = field(compare=False)
    lives: int = field(compare=False)  # that the player has begun since their last character was accepted

    lists_options = False

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        game, id = game.next_id()
        scene.headline(f"{self.sheet.name} joins the crew", "good")
        scene.steps += [*self.details(game), *self.earlier_throws()]
        scene.cite("careers")
        game = _ahead_of_their_others(game, scene, replace(self.sheet, id=id))
        if self.cash:
            game = wallets.move(game, scene, id, self.cash, "Mustering out", "capital")
        held = {
            kind: min(game.passages.get(kind, 0) + count, limits.HEADS) for kind, count in Counter(self.tickets).items()
        }
        game = replace(game, passages=game.passages | held)
        for grant in self.grants:
            game = Grant.ask(game, scene, f"{id} {grant}")
        life_support.warn_if_low(game, scene)
        return game

    def sums(self) -> Sequence[Sum]:
        return [Sum(f"{self.sheet.name}'s wallet", self.cash, ELSEWHERE)]

    def details(self, game: Campaign) -> Sequence[Line]:
        sheet, held = self.sheet, belongings(self.life)
        lives = f"Try number {self.lives} at making a character. " if self.lives else ""
        return [
            vital(story(self.life)),
            vital(f"{characteristics.upp(sheet.characteristics)}, age {sheet.age}; {best_skills(sheet)}", sheet.name),
            *([vital(held, "Has")] if held else []),
            vital(f"{lives}{table.whose(game)} careers."),
        ]

    def earlier_throws(self) -> Sequence[Throw]:
        return self.life.throws

    def deed(self, game: Campaign) -> str:
        return f"to join with {self.sheet.name}"


def _ahead_of_their_others(game: Campaign, scene: Scene, new: Character) -> Campaign:
    """Add a character ahead of any others of the same player, so that their taps now send this one."""
    theirs = [place for place, member in enumerate(game.crew) if new.player and member.played_by(new.player)]
    if not theirs:
        return game.with_character(new)
    scene.say(f"{new.name} now acts for their player, and `who` names any other.")
    return replace(game, crew=(*game.crew[: theirs[0]], new, *game.crew[theirs[0] :]))


def require_room(game: Campaign, name: str) -> None:
    """Refuse a new character if the crew is full, or the name is taken."""
    crew.require_name_free(game, characters.new_character(game, name)[1])


def plan(game: Campaign, scene: Scene, life: Life, is_played: bool, lives: int) -> Terms:
    """Plan to add a character to the crew, played by the actor or else by nobody."""
    require_room(game, life.sheet.name)
    limits.require_room(len(game.questions) + len(life.grants), limits.QUESTIONS, "open questions", "Answer some.")
    sheet = replace(life.sheet, player=scene.actor if is_played else None)
    return JoiningAfterALife(sheet, max(life.cash, 0), life.tickets, life.grants, life, lives)


class Grant(Question):
    """Ask the referee about a ship or a membership. Its `about` is the character's id, a space and the benefit."""

    kind = "grant"
    waits = False

    @property
    def benefit(self) -> str:
        return self.question.about.partition(" ")[2]

    def owner(self, game: Campaign) -> str:
        id = self.question.about.partition(" ")[0]
        return next((member.name for member in game.crew if str(member.id) == id), "A character")

    def prompt(self, game: Campaign) -> Prompt:
        asked = f"{self.owner(game)} left the service with a benefit: {self.benefit}"
        return Prompt(f"Referee: {asked}", game.first_referee, about=self.benefit, reminder=asked)


def _grant(game: Campaign, scene: Scene, tap: Tap[Grant]) -> Campaign:
    """Give a new character the ship or the membership that their career ended with."""
    benefit, owner = tap.about.benefit, tap.about.owner(game)
    if benefit == table.SOCIETY:
        scene.headline(f"{owner} is a member of the Travellers' Aid Society", "good")
        return replace(game, tas_member=True)
    fleet.require_room(game)
    design = designs.standard(game, "S") if benefit == table.VESSELS[0] else RESEARCH_VESSEL
    ship = fleet.with_full_supplies(designs.with_book_figures(game, Ship(design, origin="bought")))
    other = fleet.laid_up_here(game, OtherShip(fleet.unused_name(game, benefit), ship))
    scene.headline(f"{owner} has the use of a {benefit}", "good")
    scene.explain(f"It is {fleet.whereabouts(game, other)}. `/ship list` can move the crew to it.")
    return game.with_other_ship(other)


def _withhold(game: Campaign, scene: Scene, tap: Tap[Grant]) -> Campaign:
    """Rule that a new character's ship or membership has no part in this campaign."""
    scene.headline(f"{tap.about.owner(game)} goes without the {tap.about.benefit}")
    return game


GRANT = Action("grant", "Grant it", REFEREE, plain(_grant), decision=Grant)
WITHHOLD = Action("withhold", "Not in this campaign", REFEREE, plain(_withhold), decision=Grant)
