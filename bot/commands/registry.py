"""Declare commands and buttons, and turn each use of one into a job for the dispatcher.

Discord and the terminal both run them from here.
"""

import functools
import inspect
import json
from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

import discord
from discord import app_commands
from discord.ext.commands import Cog

from bot.cards import buttons
from bot.cards.buttons import Pager, Shortcut
from bot.cards.card import Card
from bot.cards.controls import ANY_CAMPAIGN, Button, Press, without_stamp
from bot.commands.options import Upload
from bot.dispatch import taps
from bot.dispatch.handlers import Job
from bot.dispatch.turn import Turn
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine.actions import Action, AnyAction
from rules.engine.controls import Answer, Item
from rules.engine.reports import SavedCommand
from rules.engine.rights import LOOK, Right
from rules.state.people import Person

ASKER = "the asker"  # stands for a user in a saved request's options
Handler = Callable[..., Awaitable[Card]]
Decorated = TypeVar("Decorated", bound=Handler)
Command = app_commands.Command[Any, ..., None]
# An autocomplete function. It takes the turn, the text so far and the other options, and returns (label, value) pairs.
Suggester = Callable[[Turn, str, Mapping[str, Any]], Awaitable[list[tuple[str, str]]]]
# Takes a command's options, and returns as text what it finds in their `file` or `text`.
Reader = Callable[[Mapping[str, Any]], Awaitable[str]]


class Host(Protocol):
    """Describe what a command needs from the Discord client."""

    async def respond(self, interaction: discord.Interaction, job: Job) -> None: ...

    async def suggest(
        self, interaction: discord.Interaction, suggester: Suggester, typed: str
    ) -> list[app_commands.Choice[str]]: ...


def command(
    right: Right | AnyAction,
    *,
    name: str | None = None,
    suggest: Mapping[str, Suggester] | None = None,
    reader: Reader | None = None,
    **traits: Any,
) -> Callable[[Handler], Command]:
    """Make a slash command of `async def handler(self, turn, option, ...) -> Card`.

    The handler's docstring describes the command and its options to users. Pass an action of the rules in place of a
    right, where the command does what that action's button does. `traits` are the flags of Job.

    A `reader` runs first, so that a request can do without the file. The handler gets what it found as `turn.read`.
    """
    action, right = (right, right.right) if isinstance(right, Action) else (None, right)

    def decorate(handler: Handler) -> Command:
        @functools.wraps(handler)
        async def callback(cog: Cog, interaction: Any, **options: Any) -> None:
            await _respond(interaction, options)

        renamed_options = {
            option: option.rstrip("_") for option in inspect.signature(handler).parameters if option.endswith("_")
        }
        declared: Command = app_commands.Command(
            name=name or handler.__name__,
            description=_described(right, (inspect.getdoc(handler) or "").partition("\n")[0]),
            callback=app_commands.rename(**renamed_options)(callback),
            extras={"job": Job("", handler, right, action, **traits), "suggest": suggest or {}, "reader": reader},
        )
        for option, suggester in (suggest or {}).items():
            declared.autocomplete(option)(_autocompleter(suggester))
        return declared

    return decorate


def command_of(action: AnyAction) -> Command:
    """Make the slash command that an action names in its `command` field. It has no options."""

    async def play(cog: None, turn: Turn) -> Card:
        return await taps.play_as_a_command(turn, action)

    handler: Handler = play

    async def callback(interaction: Any) -> None:
        await _respond(interaction, {})

    return app_commands.Command(
        name=action.command.split()[-1],
        description=_described(action.right, action.description),
        callback=callback,
        extras={"job": Job("", handler, action.right, action), "suggest": {}},
    )


def _described(right: Right, summary: str) -> str:
    """Return a command's description, marked "Referee:" if it is for referees only."""
    return f"Referee: {summary}" if right.is_referees else summary


async def _respond(interaction: Any, options: Mapping[str, Any]) -> None:
    host: Host = interaction.client
    await host.respond(interaction, command_job(interaction.command, options))


def _autocompleter(suggester: Suggester) -> Any:
    """Wrap a suggester as an autocomplete callback for discord.py."""

    async def complete(interaction: Any, typed: str) -> list[app_commands.Choice[str]]:
        host: Host = interaction.client
        return await host.suggest(interaction, suggester, typed)

    return complete


def button(right: Right, *declared: Button | Pager, **traits: Any) -> Callable[[Decorated], Decorated]:
    """Make `async def handler(self, turn, pressed) -> Card` the handler of buttons from `bot/cards/buttons.py`.

    They must all be of one kind, since a press is routed by its kind. The docstring describes them in the manual.
    """
    controls = tuple(each for one in declared for each in ((one.more, one.back) if isinstance(one, Pager) else (one,)))
    (kind,) = {control.kind for control in controls}

    def decorate(handler: Decorated) -> Decorated:
        job = Job(kind, handler, right, buttons=controls, about=inspect.getdoc(handler) or "", **traits)
        handler.button_job = job  # type: ignore[attr-defined]
        return handler

    return decorate


def command_job(command: Command, options: Mapping[str, Any], read: str = "") -> Job:
    """Make the job that runs a command with these options. `read` is what its reader has found, if that has run."""
    template: Job = command.extras["job"]
    handler: Handler = template.run

    async def run(turn: Turn) -> Card:
        _require_all_in_range(command, options)
        return await handler(command.binding, replace(turn, read=read) if read else turn, **options)

    async def read_first() -> Job:
        _require_all_in_range(command, options)
        others = {name: value for name, value in options.items() if name not in ("file", "text")}
        return command_job(command, others, await command.extras["reader"](options))

    # A request can name no user but its asker, and no file or channel: those are for referees.
    saved_options = {
        name: ASKER if isinstance(value, Person) else value for name, value in options.items() if value is not None
    }
    return replace(
        template,
        name=f"/{command.qualified_name}",
        run=run,
        private=template.private or bool(options.get("secret")),  # a secret's answer must be deferred in private too
        saved=SavedCommand(command=command.qualified_name, options=saved_options, read=read),
        options=options,
        read_first=read_first if command.extras.get("reader") and not read else None,
        about=command.description,
    )


def _require_all_in_range(command: Command, options: Mapping[str, Any]) -> None:
    for name, value in options.items():
        if value is not None and (parameter := command.get_parameter(name)):
            _require_in_range(parameter, value)


def _require_in_range(parameter: app_commands.Parameter, value: Any) -> None:
    """Refuse a value outside its option's limits. Discord checks this itself, but the terminal relies on this."""
    low, high = parameter.min_value, parameter.max_value
    if low is None or high is None:
        return
    if isinstance(value, str) and not low <= len(value) <= high:
        raise Refusal(
            f"`{parameter.display_name}` takes {low} to {high:,} characters, not {len(value):,}. Change it.",
            code="wrong_length",
        )
    if not isinstance(value, str) and not low <= value <= high:
        raise Refusal(
            f"`{parameter.display_name}` must be from {low:,} to {high:,}. Change it and try again.",
            code="out_of_range",
        )


async def _refuse_unknown_button(*_: object) -> Card:
    raise Refusal("That button is not one of Purser's. `/status` shows the open choices.", code="unknown_button")


# A button for an action of the rules also starts with this job, until `taps.resolve` finds its action.
_UNKNOWN_BUTTON = Job("", _refuse_unknown_button, LOOK)


@dataclass(frozen=True)
class Registry:
    """Hold every command and button handler that some cogs declare."""

    commands: dict[str, Command]  # by full name, such as "cargo add"
    buttons: dict[str, tuple[Cog, Job]]  # by the button's kind

    @classmethod
    def of(cls, cogs: Iterable[Cog]) -> "Registry":
        """Collect the commands and button handlers of these cogs, and check that no button lacks one."""
        registry = cls({}, {})
        for cog in cogs:
            group = getattr(cog, "app_command", None)
            for found in group.walk_commands() if group else cog.walk_app_commands():
                if isinstance(found, app_commands.Command):
                    registry.commands[found.qualified_name] = found
            for member in vars(type(cog)).values():
                if job := getattr(member, "button_job", None):
                    registry.buttons[job.name] = cog, job
        registry._require_every_button_handled()
        return registry

    def _require_every_button_handled(self) -> None:
        """Raise LookupError if `bot/cards/buttons.py` has a button with no handler or a shortcut with no command."""
        handled = [
            buttons.MORE,
            buttons.MORE_CHOICES,
            buttons.REST_OF_THE_CARD.more,
            *(each for _, job in self.buttons.values() for each in job.buttons),
        ]
        for name, declared in vars(buttons).items():
            if isinstance(declared, Shortcut) and declared.command not in self.commands:
                raise LookupError(f"buttons.{name} names no command")
            if isinstance(declared, Button | Pager) and getattr(declared, "more", declared) not in handled:
                raise LookupError(f"buttons.{name} has no handler: give it to a cog's @button")

    def button_job(self, id: str, answer: Answer | None = None, uploads: Mapping[str, Upload] | None = None) -> Job:
        """Make the job for a used control, from its id and whatever was picked, typed or attached."""
        id, stamp = without_stamp(id)
        kind, campaign, key, token = [*id.split("|", 3), "", "", ""][:4]
        answer = answer or Answer()
        if kind == buttons.MORE_CHOICES.kind and answer.values:  # each line has the whole id of a button
            return self._job_of_a_line(answer.values[0], campaign)
        if kind == buttons.REST_OF_THE_CARD.more.kind:
            return self._page_job(token)
        line = answer.values[0] if answer.values else ""
        if line:
            value, stamp = without_stamp(line)
            answer = replace(answer, values=(value,))
        items = tuple(Item(each, "") for each in answer.values)
        control = Button(
            kind,
            key,
            token=token,
            campaign=int(campaign) if campaign.isdecimal() else ANY_CAMPAIGN,
            items=items,
            stamp=stamp,
        )
        # A line of this select stands for a button, or for a command with no options, and has its rights.
        if kind == buttons.MORE.kind and answer.values:
            picked = self.commands.get(answer.values[0])
            if picked and not any(parameter.required for parameter in picked.parameters):
                return replace(command_job(picked, {}), control=control)
            return self._job_of_a_line(line, campaign)
        pressed = Press(kind, key, token, answer, uploads or {})
        cog, template = self.buttons.get(kind, (None, _UNKNOWN_BUTTON))
        handler: Handler = template.run

        async def run(turn: Turn) -> Card:
            return await handler(cog, turn, pressed)

        fields = dict(answer.fields or {})
        # An import gives the campaign a new id, and its requests must still run.
        saved = SavedCommand(button=f"{kind}|{ANY_CAMPAIGN}|{key}|{token}", options={**fields}, values=answer.values)
        return replace(
            template, name=f"button {kind}", run=run, saved=saved, options=fields, pressed=pressed, control=control
        )

    def _job_of_a_line(self, id: str, campaign: str) -> Job:
        """Make the job for a select's line that holds a button's id. It is for the campaign of its select."""
        kind, _, rest = [*id.split("|", 2), "", ""][:3]
        return self.button_job(f"{kind}|{campaign}|{rest}")

    def _page_job(self, token: str) -> Job:
        """Make the job that shows another part of a card, by running its command or its button again."""
        page, _, again = token.partition("|")
        name, *rest = json.loads(again)
        if name in self.commands:
            job = command_job(self.commands[name], rest[0])
        else:
            job = self.button_job(name, Answer(tuple(rest)))

        async def run(turn: Turn) -> Card:
            return replace(await job.run(turn), page=int(page), turns_page=True)

        return replace(job, run=run, control=job.control or buttons.REST_OF_THE_CARD.more)

    def job_of(self, saved: SavedCommand, asker: Person) -> Job:
        """Rebuild the job that a request saved, so that it can be run for the user who asked."""
        if saved.button:
            fields = {name: str(value) for name, value in saved.options.items()}
            return self.button_job(saved.button, Answer(saved.values, fields or None))
        command = self.commands.get(saved.command or "")
        if not command or not set(saved.options) <= {parameter.name for parameter in command.parameters}:
            raise Refusal("Purser has no such command.", code="unknown_command")
        user_options = [
            parameter.name for parameter in command.parameters if parameter.type is discord.AppCommandOptionType.user
        ]
        options = {name: asker if name in user_options else value for name, value in saved.options.items()}
        return command_job(command, options, saved.read)
