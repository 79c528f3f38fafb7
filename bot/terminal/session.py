"""Keep track of one sitting at the terminal: who is typing, where, and what each line does."""

import re
from collections import deque
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

import cogs
from bot.cards import taps, text
from bot.cards.card import Card, File, refusal
from bot.commands.options import Upload
from bot.commands.registry import command_job
from bot.dispatch.callers import Caller
from bot.dispatch.dispatcher import Dispatcher, ready_to_send
from bot.storage.retention import DIRECT, TERMINAL
from bot.terminal import lines, summaries
from bot.terminal.controls import Controls
from rules.basics import parsing
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.campaign import rulebook
from rules.dice.sources import ScriptedDice, read_faces
from rules.engine.controls import Answer
from rules.engine.steps import aside, warning
from rules.people.called_checks import ROLL, CalledCheck

LONGEST_LINE = 50_000
HOST = lines.user("referee")  # the one terminal user with Manage Server


@dataclass(frozen=True)
class Reply:
    """Hold what came of one typed line."""

    card: Card
    files: list[str]  # the paths that the card's files were saved to
    dice: list[int]  # the faces that were thrown


DIRECT_MESSAGE = "@me"  # the channel that stands for each user's own


class Session:
    """Play typed lines as the current user, in the current channel."""

    def __init__(self, dispatcher: Dispatcher, dice: ScriptedDice, out: Path) -> None:
        """Start a session that saves files in the folder `out`. `dice` must be the dispatcher's own dice."""
        self.dispatcher, self.dice, self.out = dispatcher, dice, out
        self.registry = cogs.REGISTRY
        self.wasted: list[int] = []  # faces that the latest line drew before it was refused, which no rule should do
        self.person, self.channel = HOST, lines.channel("table")

    @property
    def caller(self) -> Caller:
        if self.channel.name == DIRECT_MESSAGE:
            own = DIRECT + self.person.id
            return Caller(self.person, own, own, manages_server=True)
        return Caller(self.person, TERMINAL, self.channel.id, manages_server=self.person.id == HOST.id)

    @property
    def controls(self) -> Controls:
        """Return the stored controls of the current channel."""
        return Controls(self.dispatcher.db, self.caller.channel)

    async def play(self, line: str) -> Reply:
        """Play one line, remember its card's controls and save its files. A refusal comes back as a card too."""
        scripted = list(self.dice.waiting)
        self.dice.drawn = []
        try:
            card = await self._run_line(line.strip())
        except Refusal as reason:
            card = refusal(reason)
        if card.upkeep.pin:
            card = card.plus(aside("Only Discord has pinned messages."))
        self.wasted = self.dice.drawn if card.refused else []
        if card.refused:  # it changed nothing, so any scripted faces are put back for the next line
            self.dice.waiting, self.dice.drawn = deque(scripted), []
        await self.controls.remember(card)
        if card.notice:
            await self.controls.remember(card.notice)
        faces = [face for throw in card.throws for face in throw.faces[: throw.typed]] + self.dice.drawn
        try:
            return Reply(card, [str(self._write(file)) for file in card.files], faces)
        except OSError as error:
            problem = warning(f"Could not write to {self.out}: {error.strerror}. Name another folder with --out.")
            return Reply(replace(card.plus(problem), refusal="cannot_write_file", private=True), [], faces)

    async def _run_line(self, line: str) -> Card:
        """Run a line, which is a slash command or one of the terminal's own words, and return its card."""
        if len(line) > LONGEST_LINE:
            raise Refusal(f"A line can have at most {LONGEST_LINE:,} characters. Shorten it.", code="line_too_long")
        word, _, rest = line.replace("\t", " ").partition(" ")
        match word.casefold():
            case "as":
                self.person = lines.user(rest)
                return Card(f"Typing as {self.person.name}")
            case "in":
                self.channel = lines.channel(rest)
                return Card(f"In channel {self.channel.name}")
            case "dice":
                return self._queue_dice(rest)
            case "press":
                await self._offer_port_step(rest)
                await self._offer_own_roll(rest)
                return await self._answer(*await self.controls.press(rest))
            case "pick":
                await self._offer_port_step(rest)
                return await self._answer(*await self.controls.pick(rest))
            case "fill":
                return await self._answer(*await self.controls.fill(rest))
        command, rest = lines.split_command(self.registry, f"{word} {rest}")
        arguments = lines.arguments(command, lines.split_options(command, rest))
        return await self.dispatcher.run(self.caller, command_job(command, arguments))

    async def _offer_port_step(self, typed: str) -> None:
        """Make a step of this port call reachable by its key, if no card of this call has shown it."""
        key = parsing.fold(typed).partition(" ")[0]
        steps = tuple(action for action in rulebook.whole().port_actions if action.key == key)
        if not steps:
            return
        turn, shown = await self.dispatcher.turn(self.caller), await self.controls.ids(key)
        this_call = f"{taps.PORT_STEP}|{turn.stored.id}|{key}|{turn.game.visit.opened}"
        is_shown = any(re.match(rf"{re.escape(this_call)}\b", id) or not id.startswith(taps.PORT_STEP) for id in shown)
        if not is_shown and not turn.stored.unreadable:
            controls = [control for control in await turn.port_buttons(steps) if control.key == key]
            await self.controls.remember(ready_to_send(Card("", buttons=controls, private=True), turn))

    async def _offer_own_roll(self, typed: str) -> None:
        """Make `press roll` reach the user's own button, as those of a called check all have that key."""
        if parsing.fold(typed) != ROLL.key:
            return
        turn = await self.dispatcher.turn(self.caller)
        game, newest_first = turn.game, sorted(CalledCheck.open_in(turn.game), key=lambda each: -each.opened)
        own = [each for each in newest_first if game.character(each.whose).played_by(self.person)]
        for called in (own or (newest_first if turn.referee else []))[:1]:
            controls = [taps.answer(game, turn.scene(), tap).button for tap in ROLL.taps(game, called)]
            await self.controls.remember(ready_to_send(Card("", buttons=controls, private=True), turn))

    async def _answer(self, id: str, answer: Answer, uploads: dict[str, Upload] | None = None) -> Card:
        """Run the job for a control that was pressed, picked from or filled in."""
        return await self.dispatcher.run(self.caller, self.registry.button_job(id, answer, uploads))

    def _queue_dice(self, typed: str) -> Card:
        """Queue the typed faces as the next that the dice will show."""
        self.dice.waiting.extend(read_faces(typed))
        return Card(f"Next faces: {' '.join(map(str, self.dice.waiting))}")

    def _write(self, file: File) -> Path:
        """Save a file and return its path. A number is added to its name if need be, so nothing is overwritten."""
        self.out.mkdir(parents=True, exist_ok=True)
        stem, dot, suffix = file.name.partition(".")
        paths = (self.out / (f"{stem}-{number}{dot}{suffix}" if number > 1 else file.name) for number in count(1))
        path = next(path for path in paths if not path.exists())
        path.write_bytes(file.data)
        return path

    async def as_json(self, reply: Reply) -> dict[str, Any]:
        """Return a reply in the form of the JSON protocol, with a summary of the campaign."""
        card, turn = reply.card, await self.dispatcher.turn(self.caller)
        return {
            "ok": not card.refused,
            "private": card.private,
            "text": "\n\n".join(_with_pings(each) for each in (card, card.notice) if each),
            "buttons": list(dict.fromkeys(button.key for button in card.controls if not button.items)),
            "selects": {
                each.key: [item.label for item in each.items] for each in reversed(card.controls) if each.items
            },
            "form": [field.name for field in card.form.fields] if card.form else None,
            "files": reply.files,
            "dice": reply.dice,
            "throws": [summaries.throw(each) for each in card.throws],
            "refusal": card.refusal,
            "summary": summaries.summary(turn.game, await turn.log.profit(turn.game)),
        }


def _with_pings(card: Card) -> str:
    return "".join(f"@{person.name}\n" for person in card.ping) + text.whole_card(card)
