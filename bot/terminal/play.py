"""Read the terminal's lines, from a prompt or a script, and print the replies."""

import json
import sys
from collections.abc import AsyncIterator, Iterable
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.history import FileHistory
from rich.console import Console
from rich.text import Text

from bot.terminal import screen
from bot.terminal.completion import Completions
from bot.terminal.session import Session

WELCOME = "Type a slash command; Tab completes. Also: press, pick, fill, as sam, in side-game, dice 6 5 4, quit."


async def play_lines(session: Session, lines: Iterable[str], as_json: bool) -> None:
    """Play each line of a script and print its reply, as a card or as JSON. Skip blank lines and comments."""
    console = Console(highlight=False)
    for line in map(str.strip, lines):
        if not line or line.startswith("#"):
            continue
        reply = await session.play(line)
        if as_json:
            print(json.dumps(await session.as_json(reply)), flush=True)
        else:
            console.print(Text(f"> {line}", "bold"))
            screen.show(console, reply)


async def converse(session: Session, history: Path) -> None:
    """Play lines typed at a prompt, with history and tab completion, until the user quits."""
    console, completions = Console(highlight=False), Completions(session)
    prompt: PromptSession[str] = PromptSession(history=FileHistory(history), completer=completions)
    console.print(Text(WELCOME, "dim"))
    async for line in _typed_lines(session, prompt):
        reply = await session.play(line)
        completions.controls = reply.card.controls or completions.controls
        screen.show(console, reply)


async def _typed_lines(session: Session, prompt: PromptSession[str]) -> AsyncIterator[str]:
    """Yield `/status` to begin with, and then each line that the user types."""
    yield "/status"
    while True:
        try:
            line = (await prompt.prompt_async(f"{session.person.name} in {session.channel.name}> ")).strip()
        except (EOFError, KeyboardInterrupt):
            return
        if line.casefold().removeprefix("/") in ("quit", "exit"):
            return
        if line and not line.startswith("#"):
            yield line


def standard_input() -> Iterable[str]:
    """Read standard input a line at a time, so that another program can wait for each reply."""
    return (line.decode("utf-8-sig", "replace") for line in sys.stdin.buffer)
