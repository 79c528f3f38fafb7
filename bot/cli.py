"""Read the command line of the `purser` program, and run the subcommand that it names."""

import argparse
import asyncio
import io
import logging
import os
import sqlite3
import sys
import tempfile
import time
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import platformdirs

import cogs
from bot import errors
from bot.dispatch.dispatcher import Dispatcher
from bot.errors import SetupError
from bot.files import sheets, traveller_map
from bot.storage import backup, daily, removal, shards
from bot.storage.daily import DailyBackups
from bot.storage.database import open_database
from bot.storage.shards import Share
from rules.basics.refusal import Refusal
from rules.dice.sources import RandomDice, ScriptedDice

MOST_SHARDS = 4096


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="purser", description="Keeps a Traveller ship's books, in Discord or here.")
    parser.add_argument("--version", action="version", version=f"purser {version('traveller-purser')}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    database = os.environ.get("PURSER_DB") or platformdirs.user_data_path("purser", appauthor=False) / "purser.db"
    parsers = {}
    for name, run, summary in (
        ("serve", _serve, "run the Discord bot, with the token in DISCORD_TOKEN"),
        ("play", _play, "use the same commands in this terminal, with no token"),
        ("check", _check, "test the token, the commands, the database, its backup, SQLite and Traveller Map"),
        ("backup", _backup, "copy the database, also while the bot runs"),
        ("restore", _restore, "put a backup in the database's place, with the bot stopped"),
        ("split", _split, "copy the servers of some shards to a new database"),
    ):
        parsers[name] = commands.add_parser(name, help=summary, description=summary)
        parsers[name].set_defaults(run=run)
        parsers[name].add_argument(
            "--db",
            type=_path,
            default=_path(str(database)),
            metavar="PATH",
            help="the database (default: PURSER_DB, or %(default)s)",
        )
    summary = "try the real bot in a browser, as a referee, two players and an onlooker, with no token"
    demo = commands.add_parser("demo", help=summary, description=summary)
    demo.set_defaults(run=_demo)
    demo.add_argument("--db", type=_path, metavar="PATH", help="keep the game in this file (default: throw it away)")
    parsers["play"].add_argument("--script", type=_path, metavar="FILE", help="read the lines from a file")
    parsers["play"].add_argument("--json", action="store_true", help="print one JSON object for each line")
    parsers["play"].add_argument(
        "--out", type=_path, default="out", metavar="DIR", help="where files go (default: out)"
    )
    for name in ("serve", "play"):
        parsers[name].add_argument("--debug", action="store_true", help="log the path of each action to standard error")
    for name in ("backup", "restore", "split"):
        parsers[name].add_argument("path", type=_path, metavar="PATH")
    for name in ("serve", "split"):
        parsers[name].add_argument(
            "--shard-count", type=int, required=name == "split", metavar="N", help="shards on all machines"
        )
        parsers[name].add_argument(
            "--shard-ids", nargs="+", metavar="IDS", help="those on this one, such as 0,2 (default: all)"
        )
    for name in ("serve", "check"):
        parsers[name].add_argument(
            "--keep-backups",
            default=os.environ.get("PURSER_KEEP_BACKUPS") or str(daily.KEPT),
            metavar="N",
            help="how many daily backups; 0 for none (default: PURSER_KEEP_BACKUPS, or %(default)s)",
        )
        parsers[name].add_argument(
            "--backups",
            type=_path,
            default=os.environ.get("PURSER_BACKUPS") or None,
            metavar="DIR",
            help="where they go (default: PURSER_BACKUPS, or a folder beside the database)",
        )
    return parser


def _path(text: str) -> Path:
    return Path(text).expanduser()


def _share(arguments: argparse.Namespace) -> Share | None:
    """Return the shards that the arguments name, or None if they name none."""
    count, typed = arguments.shard_count, " ".join(arguments.shard_ids or ()).replace(",", " ").split()
    if count is None and not typed:
        return None
    if count is None or not 1 <= count <= MOST_SHARDS or not all(id.isdecimal() and int(id) < count for id in typed):
        raise SetupError(f"Give --shard-count from 1 to {MOST_SHARDS}, and --shard-ids from 0 to one less than it.")
    return Share(count, tuple(sorted(set(map(int, typed)) or range(count))))


def _map_address() -> str:
    return os.environ.get("PURSER_TRAVELLER_MAP") or traveller_map.ADDRESS


def _daily_backups(arguments: argparse.Namespace) -> DailyBackups:
    kept = arguments.keep_backups.strip()
    if not kept.isdecimal():
        raise SetupError(f"--keep-backups and PURSER_KEEP_BACKUPS take a number, or 0 for none, and not {kept}.")
    return DailyBackups(arguments.db, arguments.backups or Path(f"{arguments.db}.backups"), int(kept))


def _start_debug_log(arguments: argparse.Namespace) -> None:
    """Switch on Purser's own debug lines, if asked. They name commands and rules, and never what a user typed."""
    if arguments.debug:
        logging.basicConfig(format="%(levelname)s %(message)s")
        errors.log.setLevel(logging.DEBUG)


async def _serve(arguments: argparse.Namespace) -> None:
    from bot.discord_app import remedies, serve  # each subcommand imports its own front end, to start sooner

    token, share = remedies.require_token(os.environ.get("DISCORD_TOKEN", "")), _share(arguments)
    backups = _daily_backups(arguments)
    serve.share_one_heap()
    serve.start_logging()
    _start_debug_log(arguments)
    async with open_database(arguments.db) as db:
        await removal.clear_debris(db)
        await serve.serve(Dispatcher(db, RandomDice(), _map_address(), cogs.REGISTRY.job_of), token, share, backups)


async def _demo(arguments: argparse.Namespace) -> None:
    from bot.discord_app import demo, serve

    serve.quieten_the_libraries()
    with tempfile.TemporaryDirectory(prefix="purser-demo-") as scratch:
        async with open_database(arguments.db or Path(scratch, "demo.db")) as db:
            await demo.serve(Dispatcher(db, RandomDice(), _map_address(), cogs.REGISTRY.job_of))


async def _check(arguments: argparse.Namespace) -> None:
    from bot import checkup

    logging.disable()  # discord.py's log would get mixed into the results
    found = await checkup.findings(os.environ.get("DISCORD_TOKEN", ""), _daily_backups(arguments), _map_address())
    for name, passed, result in found:
        print(f"{'ok  ' if passed else 'FAIL'} {name}: {result}")
    if not all(passed for _, passed, _ in found):
        sys.exit(1)


async def _play(arguments: argparse.Namespace) -> None:
    from bot.terminal import play, session

    _start_debug_log(arguments)
    try:
        lines = sheets.text_of(arguments.script.read_bytes()).split("\n") if arguments.script else play.standard_input()
    except (OSError, Refusal):
        raise SetupError(f"Could not read {arguments.script} as text. Check the path given to --script.") from None
    async with open_database(arguments.db) as db:
        await removal.clear_debris(db)
        dice = ScriptedDice()
        terminal = session.Session(Dispatcher(db, dice, _map_address(), cogs.REGISTRY.job_of), dice, arguments.out)
        if arguments.script or arguments.json or not sys.stdin.isatty():
            await play.play_lines(terminal, lines, arguments.json)
        else:
            await play.converse(terminal, Path(f"{arguments.db}.history"))


async def _backup(arguments: argparse.Namespace) -> None:
    print(f"Backed up to {backup.back_up(arguments.db, backup.target_in(arguments.path))}")


async def _restore(arguments: argparse.Namespace) -> None:
    kept = backup.restore(arguments.path, arguments.db)
    print(f"Restored {arguments.db}" + (f"; the database it replaces is kept as {kept}" if kept else ""))


async def _split(arguments: argparse.Namespace) -> None:
    share = _share(arguments) or Share()
    target = backup.dated(arguments.path) if arguments.path.is_dir() else arguments.path
    print(f"{target} has {shards.split(arguments.db, target, share)} server(s). Serve it with {share}")


def main() -> None:
    """Run the subcommand. Report a setup problem as one line, with no traceback."""
    arguments = _parser().parse_args()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a Windows pipe cannot encode the dice charts' bars
    try:
        with suppress(KeyboardInterrupt, BrokenPipeError):
            asyncio.run(arguments.run(arguments))
    except SetupError as problem:
        _fail(arguments, str(problem))
    except sqlite3.OperationalError as error:
        _fail(arguments, f"Cannot use the database {arguments.db}: {error}. Check the disk, and what else has it open.")
    except Exception as error:
        if arguments.run is not _serve:
            raise
        _fail(arguments, f"Purser stopped on a fault of its own, error {errors.incident(error, 'serve')}. Report it.")


def _fail(arguments: argparse.Namespace, line: str) -> None:
    """Print the error and exit with status 1. Under `serve`, first wait for PURSER_PAUSE_ON_ERROR seconds."""
    print(line, file=sys.stderr, flush=True)
    pause = os.environ.get("PURSER_PAUSE_ON_ERROR", "")
    if arguments.run is _serve and pause.isdecimal():
        time.sleep(int(pause))  # so that a supervisor's restarts stay under Discord's limit on logins
    sys.exit(1)
