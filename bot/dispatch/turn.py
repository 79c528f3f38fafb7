"""One user's turn at a campaign: what a command is given, and how it plays a rule."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Concatenate, ParamSpec

from bot.cards import choices
from bot.cards.card import Button, Card
from bot.storage import campaigns, worlds
from bot.storage.campaigns import Change, Stored
from bot.storage.database import Database
from bot.storage.documents import Entry
from bot.storage.entries import Log
from rules.campaign import rulebook
from rules.core import characters
from rules.core.dice import Dice
from rules.core.scene import Report, Scene
from rules.core.state.campaign import Campaign
from rules.core.state.people import Person
from rules.law import decisions

Options = ParamSpec("Options")


@dataclass(frozen=True)
class Caller:
    """Who is asking, and where: all that the game ever learns from an interaction or a terminal line."""

    person: Person
    server: str
    channel: str
    parent: str | None = None  # of a thread
    manages_server: bool = False
    interaction: int | None = None


@dataclass(frozen=True)
class Turn:
    caller: Caller
    stored: Stored
    db: Database
    dice: Dice
    map_address: str

    @property
    def game(self) -> Campaign:
        return self.stored.game

    @property
    def referee(self) -> bool:
        return self.game.is_referee(self.caller.person) or (self.stored.unreadable and self.caller.manages_server)

    @property
    def worlds(self) -> worlds.Worlds:
        return worlds.Worlds(self.db, self.stored.id)

    @property
    def log(self) -> Log:
        return Log(self.db, self.stored.id)

    def scene(self) -> Scene:
        return Scene(rulebook.RULEBOOK, self.dice, self.caller.person, self.referee, self.stored.position + 1)

    async def play(
        self,
        rule: Callable[Concatenate[Campaign, Scene, Options], Campaign],
        *args: Options.args,
        **kwargs: Options.kwargs,
    ) -> Card:
        """Runs a rule, saves the new state with its log entry, and returns the card."""
        scene = self.scene()
        game = characters.dismiss_stand_ins(rule(self.game, scene, *args, **kwargs))
        change = Change(game)
        if changed := scene.changed_worlds.items():
            after, before = ((id, new) for id, (_, new) in changed), ((id, old) for id, (old, _) in changed)
            change = Change(game, worlds.as_json(after), worlds.as_json(before))
        return await self.commit(scene, change)

    async def commit(self, scene: Scene, change: Change) -> Card:
        game = change.game or self.game
        report = scene.report(game)
        was_open, now_open = decisions.pauses(self.game), decisions.pauses(game)
        changed = {pause for pause, state in now_open.items() if was_open.get(pause) != state}
        number = None if scene.secret or scene.kind == "repost" else self.stored.entries + 1
        # The card comes first, so that a fault in it cannot leave a change saved but untold.
        card = self._card(game, scene, report, changed | set(scene.recalled), number)
        if scene.kind != "repost":
            answers = scene.reveals or next((pause for pause in was_open if pause not in now_open), None)
            stores = game.ship.stores if game.ship else None
            entry = Entry(
                scene.position, number, scene.kind, game.day, int(time.time()), scene.actor, report, stores, answers
            )
            change = replace(change, game=None if scene.secret else change.game, interaction=self.caller.interaction)
            await campaigns.save(self.db, self.stored, entry, change)
        return card

    def _card(self, game: Campaign, scene: Scene, report: Report, shown: set[int], number: int | None) -> Card:
        buttons = choices.shortcuts(game, scene.shortcuts)
        if scene.secret and scene.kind != "undo" and self.referee:
            buttons = [Button("secret", "reveal", "Reveal", str(scene.position))]
        by = f"{scene.actor.name} for {report.acting_for}" if report.acting_for else ""
        footer = choices.footer(game, "secret" if scene.secret else f"entry {number}" if number else "", by)
        card = Card(
            report.title, (*report.steps, *scene.hints), report.tone, buttons, footer=footer, private=scene.secret
        )
        if shown:
            left = [each for each in decisions.decisions(game, shown) if each.heading or scene.kind != "undo"]
            card = choices.with_decisions(card, left, ping=scene.kind != "repost")
        return card

    def view(self, card: Card) -> Card:
        """Signs a card that only shows things."""
        return replace(card, footer=choices.footer(self.game, card.footer))
