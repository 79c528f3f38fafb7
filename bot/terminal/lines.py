"""Parse a typed command, using the same declarations as Discord does."""

import re
from pathlib import Path
from typing import Any

from discord import AppCommandOptionType as Kind
from discord import app_commands

from bot.commands import options
from bot.commands.registry import Command, Registry
from rules.basics import formatting, limits, parsing
from rules.basics.refusal import Refusal
from rules.state.people import Person

_QUOTED = re.compile(r""" *(?:"(?P<double>(?:[^"\\]|\\.)*)"|'(?P<single>[^']*)'|“(?P<curly>[^”]*)”)(?= |$)""")
_OPTION = re.compile(r"(?:^| +)(?P<name>[A-Za-z][\w-]*):(?!//|(?<=\b[A-Za-z]:)[\\/])")  # not a link or a drive
_BOOLEAN_WORDS = dict.fromkeys(("true", "yes", "on", "y", "1"), True) | dict.fromkeys(
    ("false", "no", "off", "n", "0"), False
)


def user(name: str) -> Person:
    """Make a terminal user from a typed name. The same name, in any letter case, is the same user."""
    name = parsing.name(name.strip().strip('"').removeprefix("@"))
    return options.person(f"~{parsing.caseless(name)}"[: limits.NAME], name)


def channel(name: str) -> options.Channel:
    """Make a terminal channel from a typed name. The same name, in any letter case, is the same channel."""
    name = parsing.name(name.strip().strip('"').removeprefix("#"))
    return options.Channel(f"~{parsing.caseless(name)}", name)


def split_command(registry: Registry, line: str) -> tuple[Command, str]:
    """Return the command that a line begins with, and the rest of the line."""
    first, second, rest = [*line.removeprefix("/").split(maxsplit=2), "", "", ""][:3]
    family = first.casefold()
    if command := registry.commands.get(f"{family} {second.casefold()}"):
        return command, rest
    if command := registry.commands.get(family):
        return command, f"{second} {rest}".strip()
    if siblings := [name.partition(" ")[2] for name in registry.commands if name.startswith(f"{family} ")]:
        hint = parsing.did_you_mean(second, siblings)
        raise Refusal(f"`/{family}` goes on with one of: {', '.join(siblings)}.{hint}", code="missing_subcommand")
    hint = parsing.did_you_mean(f"/{first}", {f"/{name.partition(' ')[0]}" for name in registry.commands})
    raise Refusal(
        f"There is no command {parsing.quote(first)}.{hint} `/help commands` lists them.", code="unknown_command"
    )


def split_options(command: Command, rest: str) -> dict[str, str]:
    """Split the text after a command into its options' values, by name."""
    names = [parameter.display_name for parameter in command.parameters]
    return split_values(names, rest, f"`/{command.qualified_name}`")


def split_values(names: list[str], rest: str, owner: str) -> dict[str, str]:
    """Split text such as `name:Ilse admin:2` into values by name. `owner` names the command or form in a refusal.

    As in Discord, a value runs to the next option. A value with no name belongs to the first option.
    """

    def next_option(start: int) -> re.Match[str] | None:
        found = _OPTION.finditer(rest, start)
        # "Warning: pirates" is text, unless the command has an option of that name.
        return next(
            (match for match in found if _name(match) in names or rest[match.end() : match.end() + 1].strip()), None
        )

    typed: dict[str, str] = {}
    at = 0
    while rest[at:].strip():
        match = _OPTION.match(rest, at)
        name, at = (_name(match), match.end()) if match else ("" if typed or not names else names[0], at)
        if name not in names:
            listed = f"Its options are {formatting.listing(names)}." if names else "It takes none."
            raise Refusal(
                f"{owner} has no option {parsing.quote(name or rest[at:])}."
                f"{parsing.did_you_mean(name, names)} {listed}",
                code="unknown_option",
            )
        if name in typed:
            raise Refusal(f"`{name}` is given twice. Give it once.", code="given_twice")
        if quoted := _QUOTED.match(rest, at):
            double = quoted["double"] and _unescaped(quoted["double"])
            typed[name], at = double or quoted["single"] or quoted["curly"] or "", quoted.end()
        elif rest[at:].lstrip().startswith('"'):
            raise Refusal(
                f'The quotation marks of `{name}` do not match. Type it like {name}:"two words".', code="unclosed_quote"
            )
        else:
            end = following.start() if (following := next_option(at)) else len(rest)
            typed[name], at = rest[at:end].strip(), end
    return typed


def _unescaped(text: str) -> str:
    """Remove the backslashes that escape quotation marks and other backslashes.

    A backslash that escapes nothing suggests a Windows path, in which doubled backslashes are kept as they are.
    """
    is_path = "\\" in re.sub(r'\\["\\]', "", text)
    return re.sub(r'\\(")' if is_path else r'\\(["\\])', r"\1", text)


def _name(match: re.Match[str]) -> str:
    """Return a matched option's name in lower case, with underscores for hyphens."""
    return match["name"].casefold().replace("-", "_")


def arguments(command: Command, typed: dict[str, str]) -> dict[str, Any]:
    """Convert typed options to the arguments of a command's handler. Refuse if a required one is missing."""
    for parameter in command.parameters:
        if parameter.required and parameter.display_name not in typed:
            raise Refusal(
                f"`/{command.qualified_name}` needs `{parameter.display_name}`. {parameter.description}",
                code="missing_option",
            )
    given = [parameter for parameter in command.parameters if parameter.display_name in typed]
    return {parameter.name: _value(parameter, typed[parameter.display_name]) for parameter in given}


def _value(parameter: app_commands.Parameter, text: str) -> Any:
    """Convert typed text to the type that its option declares."""
    name = parameter.display_name
    if parameter.choices:
        values = {str(choice.value): choice.value for choice in parameter.choices}
        return values[parsing.choice(text, list(values), f"`{name}`")]
    match parameter.type:
        case Kind.boolean:
            if parsing.fold(text) not in _BOOLEAN_WORDS:
                raise Refusal(f"`{name}` is true or false, not {parsing.quote(text)}.", code="not_true_or_false")
            return _BOOLEAN_WORDS[parsing.fold(text)]
        case Kind.integer:
            if (number := parsing.integer(text)) is None:
                raise Refusal(f"`{name}` takes a whole number, not {parsing.quote(text)}.", code="not_a_whole_number")
            return number
        case Kind.number:
            return float(parsing.number(text))
        case Kind.user:
            return user(text)
        case Kind.channel:
            return channel(text)
        case Kind.attachment:
            return upload(text)
    return text


def upload(text: str) -> options.Upload:
    """Treat the file at a typed path as an attachment, or refuse if there is no such file."""
    try:
        path = Path(text).expanduser()
        size = path.stat().st_size if path.is_file() else None
    except (OSError, ValueError, RuntimeError):
        size = None
    if size is None:
        raise Refusal(f"There is no file at {parsing.quote(text)}. Check the path.", code="no_such_file")

    async def fetch() -> bytes:
        return path.read_bytes()

    return options.Upload(path.name, size, fetch)
