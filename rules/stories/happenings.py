"""Put an event or a twist to the crew, and settle what they choose."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple, Self

from rules.basics import formatting, limits
from rules.basics.records import replace
from rules.dice.sources import SeededDice
from rules.engine import editions
from rules.engine.actions import Action, Control, Tap, plain
from rules.engine.decisions import Prompt, Question
from rules.engine.rights import CLOCK, PLAY, REFEREE, Right
from rules.engine.scene import Scene
from rules.engine.situations import Situation
from rules.engine.sums import Sum
from rules.engine.terms import Terms
from rules.money import delays
from rules.money.delays import Delay
from rules.people import characters, skill_checks
from rules.people.skill_checks import Check
from rules.state.campaign import Campaign
from rules.state.people import Character
from rules.state.table_rows import StoryRow
from rules.state.world import World
from rules.stories import cells, effects, names, story_tables
from rules.stories.cells import Effect
from rules.stories.effects import Setting

TABLES = {table.name: table for table in (story_tables.EVENTS, story_tables.TWISTS)}


class _About(NamedTuple):
    """Hold what a happening's question is about. It is stored as a JSON list, so the order must not change."""

    table: str
    title: str  # of the row
    who: int  # a character's id
    name: str  # of the stranger or the patron in its text
    stake: int  # the credits of which its money is a percent


class Happening(Question):
    """Ask what the crew do about an event or a twist."""

    kind = "happening"

    @classmethod
    def open_in(cls, game: Campaign) -> Sequence[Self]:
        """List those whose row is still in its table, while there is someone to act."""
        return [each for each in super().open_in(game) if each.rows(game) and characters.present(game)]

    @property
    def story(self) -> _About:
        return _About(*json.loads(self.question.about))

    def rows(self, game: Campaign) -> list[StoryRow]:
        story = self.story
        return [row for row in TABLES[story.table].in_force(game) if row.title == story.title and row.choice]

    def who(self, game: Campaign) -> Character:
        """Return the character that it is about, or another if they are no longer at hand."""
        id = self.story.who
        return next((member for member in characters.present(game) if member.id == id), characters.present(game)[0])

    def setting(self, game: Campaign, region: Sequence[World]) -> Setting:
        return Setting(self.story.title, self.story.stake, self.who(game), region)

    def filled(self, game: Campaign, text: str) -> str:
        return _filled(game, text, self.who(game), self.story.name)

    def prompt(self, game: Campaign) -> Prompt:
        row = self.rows(game)[0]
        return Prompt(row.title, self.who(game).player, about=row.title, lead=self.filled(game, row.text))


def _filled(game: Campaign, text: str, who: Character, name: str) -> str:
    others = dict.fromkeys(("passenger", "stranger", "patron"), name)
    return cells.filled(text, others | {"crew": who.name, "world": game.place.label if game.place else "this world"})


def _best_check(game: Campaign, member: Character, row: StoryRow) -> Check:
    """Return whichever of a row's checks a character has the best chance at."""
    by_skill_alone = not editions.of(game).people.checks_use_characteristics
    checks = [
        replace(each, characteristic="") if each.skill and by_skill_alone else each for each in cells.checks(row.check)
    ]
    return max(checks, key=lambda check: _bonus(game, member, check))


def _bonus(game: Campaign, member: Character, check: Check) -> int:
    return sum(value for _, value in skill_checks.modifiers(game, member, check))


def begin(game: Campaign, scene: Scene, table: str, row: StoryRow, name: str, stake: int) -> Campaign:
    """Tell a row, about the player's character who is best at its check. If it has a choice, ask for that."""
    crew = [member for member in characters.present(game) if member.player] or characters.present(game)
    crew = [crew[index] for index in SeededDice(names.seed_of(game, scene)).shuffled(range(len(crew)))]
    who = max(crew, key=lambda member: _bonus(game, member, _best_check(game, member, row)) if row.check else 0)
    if row.choice and len(game.questions) < limits.QUESTIONS:
        return Happening.ask(game, scene, json.dumps(_About(table, row.title, who.id, name, stake), ensure_ascii=False))
    scene.say(_filled(game, row.text, who, name), row.title)
    return game


@dataclass(frozen=True)
class Choosing(Terms):
    """State who tries what, their chance, and the effects of success and of failure."""

    who: int
    chance: Fraction | None
    endings: tuple[tuple[Effect, ...], ...]
    stake: int
    delay: Delay
    check: Check | None = field(compare=False)
    texts: tuple[str, ...] = field(compare=False)
    choice: str = field(compare=False)
    setting: Setting = field(compare=False)

    def right(self, game: Campaign) -> Right | None:
        return CLOCK if self.delay.days else None

    def require(self, game: Campaign, scene: Scene) -> None:
        for ending in self.endings:
            effects.require_possible(Happening.withdraw(game), scene, ending)

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        member, failed = game.character(self.who), False
        scene.headline(f"{self.setting.title}: {self.choice[:1].lower()}{self.choice[1:]}")
        if self.check:
            parts = skill_checks.modifiers(game, member, self.check)
            thrown = skill_checks.throw_check(scene.dice, f"{member.name}'s {self.check.name}", self.check, parts)
            failed = not scene.show(thrown).passed
            scene.tone = "warning" if failed else "good"
        scene.explain(self.texts[failed])
        scene.facts.news.append(f"{self.setting.title}: {self.texts[failed].rstrip('.')}")
        game = effects.carry_out(game, scene, self.endings[failed], self.setting)
        scene.reach("arrival")
        return game

    def sums(self) -> Sequence[Sum]:
        amounts = [self.setting.credits(effects.figure(ending, "money")) for ending in self.endings]
        return [*(Sum(self.setting.title, amount) for amount in amounts if amount), *self.delay.sums]

    def prospect(self, game: Campaign) -> str:
        told = [effects.in_words(game, ending, self.setting) for ending in self.endings]
        if not self.check or self.chance is None:
            return told[0]
        return f"{formatting.percent(self.chance)} on {self.check.name} for {told[0]}; otherwise {told[1]}"

    def deed(self, game: Campaign) -> str:
        return f"to {self.choice[:1].lower()}{self.choice[1:]} ({self.setting.title})"


def _choose(game: Campaign, scene: Scene, tap: Tap[Happening]) -> Terms:
    """Answer an event or a twist."""
    happening, is_the_first = tap.about, tap.control.variant == 1
    row, setting = happening.rows(game)[0], happening.setting(game, tap.region)
    check = _best_check(game, setting.who, row) if row.check and is_the_first else None
    cell_texts = ((row.success, row.failure) if check else (row.success,)) if is_the_first else (row.other,)
    texts, endings = zip(*map(cells.ending, cell_texts), strict=True)
    return Choosing(
        who=setting.who.id,
        chance=skill_checks.odds(game, setting.who, check) if check else None,
        endings=endings,
        stake=setting.stake,
        delay=delays.of(game, scene, max(effects.figure(ending, "days") for ending in endings)),
        check=check,
        texts=tuple(happening.filled(game, text) for text in texts),
        choice=tap.label,
        setting=setting,
    )


def _choice_buttons(game: Campaign, happening: Happening) -> list[Control]:
    row = happening.rows(game)[0]
    return [Control(label, variant=number) for number, label in enumerate((row.choice, row.other_choice), 1) if label]


def _pass_over(game: Campaign, scene: Scene, tap: Tap[Happening]) -> Campaign:
    """Close an event or a twist with no effect, for the table to play as it likes."""
    scene.headline(f"{tap.about.rows(game)[0].title}: the referee takes it from here")
    return game


def on_departure(game: Campaign, scene: Scene) -> Campaign:
    return Happening.withdraw(game) if game.questions else game


UNANSWERED = Situation(
    "an event",
    lambda game: bool(game.questions and Happening.open_in(game)),
    "Something has come up that the crew must answer first.",
    "event_open",
    "unless forced",
    holds_up=False,
)
CHOOSE = Action("way", "Choose", PLAY, _choose, _choice_buttons, Happening, needs_region=True)
PASS_OVER = Action("skip", "Skip (referee)", REFEREE, plain(_pass_over), decision=Happening)
