"""Handle `press`, `pick` and `fill`, which use a card's controls from the terminal."""

import json
from dataclasses import dataclass

from bot.cards.card import Card
from bot.commands.options import Upload
from bot.storage.database import Database
from bot.terminal import lines
from rules.basics import formatting, parsing
from rules.basics.refusal import Refusal
from rules.engine.controls import Answer


@dataclass(frozen=True)
class Controls:
    """Keep a channel's newest controls in the database, as Discord keeps them in its messages."""

    db: Database
    channel: str

    def _key(self, kind: str, action: str) -> str:
        return f"{kind} {action} in {self.channel}"

    async def remember(self, card: Card) -> None:
        """Store a card's buttons, selects and form, each in place of any earlier one with the same key."""
        newest = {}
        for button in reversed(card.controls):
            if button.items:
                items = [[item.value, item.label] for item in button.items]
                newest[self._key("select", button.key)] = json.dumps([button.id, items])
            else:
                newest[self._key("button", button.key)] = button.id
        if card.form:
            fields = {field.name: field.required for field in card.form.fields}
            files = [field.name for field in card.form.fields if field.file]
            picks = {field.name: {item.label: item.value for item in field.items} for field in card.form.fields}
            newest[self._key("form", "newest")] = json.dumps([card.form.submit.id, fields, files, picks])
        if newest:
            await self.db.put_settings(newest)

    async def ids(self, key: str) -> list[str]:
        """Return the ids of the newest button and the newest select with a key."""
        button, select = [await self.db.setting(self._key(kind, key)) for kind in ("button", "select")]
        return [*([button] if button else []), *([json.loads(select)[0]] if select else [])]

    async def press(self, typed: str) -> tuple[str, Answer]:
        """Return the id of the newest button with the typed key, and an empty answer."""
        action = parsing.fold(typed).replace(": ", ":").replace(" ", ":")
        id = await self.db.setting(self._key("button", action))
        if not id:
            raise Refusal(
                f"No card here has had a button {parsing.quote(action)}. `/status` shows the open choices.",
                code="no_such_button",
            )
        return id, Answer()

    async def pick(self, typed: str) -> tuple[str, Answer]:
        """Return the id of the newest select with the typed key, and an answer with the line that was named."""
        action, _, name = typed.strip().partition(" ")
        stored = await self.db.setting(self._key("select", parsing.fold(action)))
        if not stored:
            raise Refusal(
                f"No card here has had a select {parsing.quote(action)}. `/status` shows the open choices.",
                code="no_such_select",
            )
        id, items = json.loads(stored)
        values = {label: value for value, label in reversed(items)}
        label = parsing.choice(name.strip().strip('"'), list(reversed(values)), f"`pick {parsing.fold(action)}`")
        return id, Answer(values=(values[label],))

    async def fill(self, typed: str) -> tuple[str, Answer, dict[str, Upload]]:
        """Return the id of the newest form, with the fields and files that were typed for it."""
        stored = await self.db.setting(self._key("form", "newest"))
        if not stored:
            raise Refusal("No form has been opened here. `/status` shows the open choices.", code="no_open_form")
        id, required, files, picks = json.loads(stored)
        fields = lines.split_values(list(required), typed, "The form")
        if missing := [name for name in required if required[name] and not fields.get(name)]:
            raise Refusal(
                f"The form needs {formatting.listing(missing)}. Type it as in `fill {missing[0]}:something`.",
                code="missing_field",
            )
        for name, typed in fields.items():  # a select takes a line's label, as well as its value
            fields[name] = next(
                (value for label, value in picks[name].items() if parsing.fold(label) == parsing.fold(typed)), typed
            )
        uploads = {name: lines.upload(fields.pop(name)) for name in files if fields.get(name)}
        return id, Answer(fields=fields), uploads
