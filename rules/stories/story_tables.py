"""Declare the tables of patrons, twists and events, and pick from them a row that fits."""

from collections.abc import Iterable, Sequence
from dataclasses import astuple
from functools import partial
from typing import Literal, TypeVar

from rules.basics import limits, parsing
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine import editions, tables
from rules.engine.scene import Scene
from rules.engine.tables import Cells, Table
from rules.state.campaign import Campaign
from rules.state.table_rows import PatronRow, StoryRow
from rules.state.world import World
from rules.stories import cells
from rules.trade import classes

Row = TypeVar("Row", StoryRow, PatronRow)
KINDS: tuple[Literal["load", "people", "task"], ...] = ("load", "people", "task")
LONGEST_TITLE = 40
_STORY_COLUMNS = ("When", "Where", "Title", "Text", "Choice", "Check", "Success", "Failure", "Other choice", "Other")
_HOW_TO_WRITE = (
    "Where takes law 7+, port ABC and trade classes. Success, Failure and Other can end in effects, such as "
    "[money -3; days 1]. `/help stories` lists them."
)


def _read_where(text: str) -> str:
    cells.where(text)
    return parsing.line(text, "cell of conditions", limits.MEMO) if text.strip() else ""


def _read_story(whens: Sequence[str], names: Sequence[str], record: Cells) -> StoryRow:
    def short(column: str, longest: int) -> str:
        return parsing.line(record[column], f"cell under {column}", longest) if record[column].strip() else ""

    row = StoryRow(
        when=parsing.choice(record["when"], whens, "When"),
        where=_read_where(record["where"]),
        title=parsing.line(record["title"], "title", LONGEST_TITLE),
        text=cells.prose(parsing.line(record["text"], "text", limits.PROSE), names),
        choice=short("choice", LONGEST_TITLE),
        check=short("check", limits.MEMO),
        success=cells.prose(record["success"], names),
        failure=cells.prose(record["failure"], names),
        other_choice=short("otherchoice", LONGEST_TITLE),
        other=cells.prose(record["other"], names),
    )
    for text in (row.success, row.failure, row.other):
        cells.ending(text)
    pairs = ((row.choice, row.success), (cells.checks(row.check), row.failure), (row.other_choice, row.other))
    if any(bool(one) != bool(other) for one, other in pairs) or (not row.choice and (row.check or row.other)):
        raise Refusal(
            "A Choice needs a Success, a Check needs a Failure, and an Other choice needs an Other. "
            "Without a Choice, all of those are empty.",
            code="bad_choice",
        )
    return row


def _read_patron(record: Cells) -> PatronRow:
    kind, law = parsing.choice(record["kind"], KINDS, "Kind"), record["bannedat"]
    if kind != "load" and not parsing.means_none(law):
        raise Refusal("Only a load can be banned. Leave Banned at empty.", code="bad_entry")
    return PatronRow(
        kind=kind,
        where=_read_where(record["where"]),
        patron=parsing.line(record["patron"], "patron", LONGEST_TITLE),
        job=parsing.line(record["job"], "job", LONGEST_TITLE),
        reason=cells.prose(parsing.line(record["reason"], "reason", limits.PROSE), ("world",)),
        size=tables.read_dice(record["size"], "A size", limits.TABLE_TONS),
        banned_at=None if parsing.means_none(law) else parsing.whole(law, "Banned at", 0, limits.LAW),
        ending=cells.prose(record["ending"], ("world", "patron")),
    )


def _story_table(name: str, whens: Sequence[str], names: Sequence[str], about: str) -> Table[StoryRow]:
    columns, read = dict.fromkeys(_STORY_COLUMNS, ()), partial(_read_story, whens, names)
    return Table(name, columns, f"{about} {_HOW_TO_WRITE}", read, astuple, title_of, folder=tables.OURS)


def title_of(row: StoryRow | PatronRow) -> str:
    return row.title if isinstance(row, StoryRow) else row.job


EVENTS = _story_table(
    "events",
    ("jump", "port"),
    cells.NAMES,
    "A row for each event. Its money is a percent of a month's bills.",
)
TWISTS = _story_table(
    "twists",
    (*KINDS, "any"),
    ("crew", "patron", "world"),
    "A row for each twist, by the kind of job. Its money is a percent of the job's pay.",
)
PATRONS = Table(
    "patrons",
    dict.fromkeys(("Kind", "Where", "Patron", "Job", "Reason", "Size", "Banned at", "Ending"), ()),
    "A row for each patron. Size is the dice for tons, for people, or for a task's thousands of credits. "
    "The Ending is told when the job is done.",
    _read_patron,
    astuple,
    title_of,
    folder=tables.OURS,
)


def fitting(game: Campaign, rows: Iterable[Row], world: World | None) -> list[Row]:
    """List the rows that suit a world. Those that came up lately are left out, while there are others."""
    its_classes = classes.of(editions.of(game).market.classes(game), world)
    suited = [row for row in rows if cells.where(row.where).fits(world, its_classes)]
    told = {title: place for place, title in enumerate(game.stories.told)}
    fresh = [row for row in suited if title_of(row) not in told]
    return fresh or sorted(suited, key=lambda row: told[title_of(row)])[: (len(suited) + 1) // 2]


def pick(scene: Scene, label: str, count: int) -> int:
    """Throw three dice as the digits of one number, and return an index below `count`."""
    thrown = scene.throw(label, count=3)
    index = sum((face - 1) * 6**place for place, face in enumerate(thrown.faces)) % count
    scene.show_behind_why(replace(thrown, worth=index + 1).meaning(f"of {count}"))
    return index


def as_told(game: Campaign, *rows: StoryRow | PatronRow) -> Campaign:
    told = (*game.stories.told, *map(title_of, rows))[-limits.TOLD :]
    return replace(game, stories=replace(game.stories, told=told))
