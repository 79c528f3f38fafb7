"""Complete a typed line when the tab key is pressed."""

import re
from collections.abc import AsyncGenerator, Iterable, Sequence

from discord import AppCommandOptionType as Kind
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document

from bot.cards.controls import Button
from bot.commands.registry import Command
from bot.terminal import lines
from bot.terminal.session import Session
from rules.basics.refusal import Refusal

_LAST_VALUE = re.compile(r' (?P<name>\w+):(?P<typed>"[^"]*|[^" ]*)$')


class Completions(Completer):
    """Offer prompt_toolkit the commands, controls, options and values that could come next."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.controls: Sequence[Button] = []  # those of the latest card that had any

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        """Yield the commands, `press` and `pick` lines and terminal words that begin with what is typed."""
        typed = document.text_before_cursor
        offered = {f"/{name}": command.description for name, command in self.session.registry.commands.items()}
        offered |= dict.fromkeys([*self._answers(), "fill", "as", "in", "dice", "quit"], "")
        for line, description in offered.items():
            if line.casefold().startswith(typed.casefold()):
                yield Completion(line, -len(typed), display_meta=description)

    def _answers(self) -> list[str]:
        """List a `press` line for each button and a `pick` line for each line of a select."""
        presses = [f"press {button.key}" for button in self.controls if not button.items]
        return presses + [f"pick {select.key} {item.label}" for select in self.controls for item in select.items]

    async def get_completions_async(
        self, document: Document, complete_event: CompleteEvent
    ) -> AsyncGenerator[Completion, None]:
        """Yield whole commands or, if none fits, the options and values of the command that is typed."""
        found = list(self.get_completions(document, complete_event))
        try:
            found = found or await self._options(document.text_before_cursor, complete_event)
        except Refusal:
            return
        for completion in found:
            yield completion

    async def _options(self, line: str, event: CompleteEvent) -> list[Completion]:
        """Complete the name of an option, or its value if the name is typed already."""
        command, _ = lines.split_command(self.session.registry, line)
        if value := _LAST_VALUE.search(line):
            others = lines.split_options(command, lines.split_command(self.session.registry, line[: value.start()])[1])
            return await self._values(command, value["name"], value["typed"], others, event)
        word = line.rpartition(" ")[2]
        return [
            Completion(f"{parameter.display_name}:", -len(word), display_meta=parameter.description)
            for parameter in command.parameters
            if parameter.display_name.startswith(word) and f" {parameter.display_name}:" not in line
        ]

    async def _values(
        self, command: Command, name: str, typed: str, others: dict[str, str], event: CompleteEvent
    ) -> list[Completion]:
        """Complete an option's value with file paths, its fixed values or its suggester's."""
        parameter = next((parameter for parameter in command.parameters if parameter.display_name == name), None)
        if not parameter:
            return []
        if parameter.type is Kind.attachment:
            return list(PathCompleter(expanduser=True).get_completions(Document(typed.lstrip('"')), event))
        values = (
            ["true", "false"] if parameter.type is Kind.boolean else [str(choice.value) for choice in parameter.choices]
        )
        pairs = [(value, value) for value in values if value.casefold().startswith(typed.casefold())]
        if suggester := command.extras["suggest"].get(parameter.name):
            pairs = await suggester(await self.session.dispatcher.turn(self.session.caller), typed.lstrip('"'), others)
        return [Completion(_quoted(value), -len(typed), display=label) for label, value in pairs]


def _quoted(value: str) -> str:
    """Put a value in quotation marks, unless it is one plain word."""
    return value if re.fullmatch(r"[\w.-]+", value) else '"' + re.sub(r'["\\]', r"\\\g<0>", value) + '"'
