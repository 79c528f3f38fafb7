"""One sitting at the terminal: who is typing, where, and what each line does."""

import re
from collections import deque
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import Any

import cogs
from bot.cards import text
from bot.cards.card import Card, File, refusal
from bot.commands.options import Upload
from bot.commands.registry import command_job
from bot.dispatch.callers import Caller
from bot.dispatch.dispatcher import Dispatcher
from bot.storage.retention import TERMINAL
from bot.terminal import lines, summaries
from bot.terminal.controls import Controls
from rules.core.controls import Answer
from rules.core.dice import ScriptedDice
from rules.core.refusal import Refusal
from rules.core.steps import aside, warning

LONGEST_LINE = 50_000
HOST = lines.user("referee")  # the one terminal user with Manage Server


@dataclass(frozen=True)
class Reply:
    card: Card
    files: list[str]
    dice: list[int]


class Session:
    def __init__(self, dispatcher: Dispatcher, dice: ScriptedDice, out: Path) -> None:
        """`dice` must be the table's."""
        self.dispatcher, self.dice, self.out = dispatcher, dice, out
        self.registry = cogs.REGISTRY
        self.wasted: list[int] = []  # faces that the latest line drew before it was refused, which no rule should do
        self.person, self.channel = HOST, lines.channel("table")

    @property
    def caller(self) -> Caller:
        return Caller(self.person, TERMINAL, self.channel.id, manages_server=self.person.id == HOST.id)

    @property
    def controls(self) -> Controls:
        return Controls(self.dispatcher.db, self.channel.id)

    async def play(self, line: str) -> Reply:
        scripted = list(self.dice.waiting)
        self.dice.drawn = []
        try:
            card = await self._card(line.strip())
        except Refusal as reason:
            card = refusal(reason)
        if card.upkeep.pin:
            card = card.plus(aside("Only Discord has pinned messages."))
        self.wasted = self.dice.drawn if card.refused else []
        if card.refused:  # it changed nothing, so the dice stay on the table too
            self.dice.waiting, self.dice.drawn = deque(scripted), []
        await self.controls.remember(card)
        if card.notice:
            await self.controls.remember(card.notice)
        try:
            return Reply(card, [str(self._write(file)) for file in card.files], self.dice.drawn)
        except OSError as error:
            problem = warning(f"Could not write to {self.out}: {error.strerror}. Name another folder with --out.")
            return Reply(replace(card.plus(problem), refusal="cannot_write_file", private=True), [], self.dice.drawn)

    async def _card(self, line: str) -> Card:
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
                return self._put_dice(rest)
            case "press":
                return await self._answer(*await self.controls.press(rest))
            case "pick":
                return await self._answer(*await self.controls.pick(rest))
            case "fill":
                return await self._answer(*await self.controls.fill(rest))
        command, rest = lines.split_command(self.registry, f"{word} {rest}")
        arguments = lines.arguments(command, lines.split_options(command, rest))
        return await self.dispatcher.run(self.caller, command_job(command, arguments))

    async def _answer(self, id: str, answer: Answer, uploads: dict[str, Upload] | None = None) -> Card:
        return await self.dispatcher.run(self.caller, self.registry.button_job(id, answer, uploads))

    def _put_dice(self, typed: str) -> Card:
        faces = typed.replace(",", " ").split()
        if not faces or not all(re.fullmatch("[1-6]", face) for face in faces):
            raise Refusal(
                "Dice show 1 to 6. Type the faces with spaces between them, as in `dice 6 5 4`.", code="bad_dice_faces"
            )
        self.dice.waiting.extend(map(int, faces))
        return Card(f"Next faces: {' '.join(map(str, self.dice.waiting))}")

    def _write(self, file: File) -> Path:
        """Never over an earlier file."""
        self.out.mkdir(parents=True, exist_ok=True)
        stem, dot, suffix = file.name.partition(".")
        paths = (self.out / (f"{stem}-{number}{dot}{suffix}" if number > 1 else file.name) for number in count(1))
        path = next(path for path in paths if not path.exists())
        path.write_bytes(file.data)
        return path

    async def as_json(self, reply: Reply) -> dict[str, Any]:
        card = reply.card
        return {
            "ok": not card.refused,
            "private": card.private,
            "text": "\n\n".join(_with_pings(each) for each in (card, card.notice) if each),
            "buttons": list(dict.fromkeys(button.key for button in card.buttons if not button.items)),
            "selects": {each.key: [item.label for item in each.items] for each in reversed(card.buttons) if each.items},
            "form": [field.name for field in card.form.fields] if card.form else None,
            "files": reply.files,
            "dice": reply.dice,
            "throws": [summaries.throw(each) for each in card.throws],
            "refusal": card.refusal,
            "summary": summaries.summary((await self.dispatcher.turn(self.caller)).game),
        }


def _with_pings(card: Card) -> str:
    return "".join(f"@{person.name}\n" for person in card.ping) + text.whole_card(card)
