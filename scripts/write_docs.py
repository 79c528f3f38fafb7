"""Write the pages of docs/ that come from the code. A test fails when they are out of date."""

from pathlib import Path

from discord import app_commands

import cogs
from bot.cards import buttons, text
from bot.dispatch.handlers import Job
from bot.views import help
from rules.basics import formatting
from rules.campaign import rulebook
from rules.encounters import encounter_table
from rules.engine import manual
from rules.engine.rights import Right
from rules.ship import designs
from rules.state.world import PORTS

DOCS = Path(__file__).resolve().parent.parent / "docs"
NOTICE = "<!-- Written by scripts/write_docs.py from {}. Edit that, and run the script. -->\n"

COMMANDS = """\
# Commands

Names and values match in any letter case, with or without accents. Amounts can be typed as `1500`, `Cr1,500`, `20k` or
`1.5MCr`, and a law level as a number or a digit such as `A`. What is ambiguous, such as `1000,000`, is refused.
A command that is refused changes nothing, and only its user sees why.

`law`, `admin`, `skill`, `lots` and `port` stand in for what the campaign does not know. Overriding what it does know
is for the referee, and shows on the card. `who` is the user's own character, or else the suspect of the one open case
(for a judge's bribe or a lawyer), or else the first crew member aboard.

A channel with no campaign gets a bare one on first use, in which everybody is a referee.

**Who** says which users may use a command. A player is a user who has a character or, after `/campaign access open`,
anyone. A referee may do everything, and a purser whatever a player may.
While a hostile ship, a patrol or customs holds up the ship, anything but looking is for a referee, or needs a
referee's approval, unless **Who** lists that situation.
To *ask* is to post a request that is approved with one tap; see
[people](rules.md#who-may-do-what).
"""
BUTTONS = """
## Buttons

Buttons keep working after days and restarts. A stale one says why. The keys are those of `press`, `pick` and `fill`
in the [terminal](terminal.md). A character's decision is for their player or a referee.

"""


def _takes(parameter: app_commands.Parameter) -> str:
    if parameter.choices:
        return ", ".join(f"`{choice.value}`" for choice in parameter.choices)
    if parameter.type.name == "string":
        return f"text, up to {parameter.max_value:,} characters"
    if parameter.max_value is not None:
        return f"{parameter.min_value:,.0f} to {parameter.max_value:,.0f}"
    return {"boolean": "true or false", "attachment": "a file"}.get(parameter.type.name, f"a {parameter.type.name}")


def _in_words(right: Right) -> str:
    return {
        ("yes", "yes", "yes"): "anyone",
        ("asks", "asks", "asks"): "anyone, by asking",
        ("no", "yes", "yes"): "players",
        ("no", "asks", "yes"): "pursers, and players by asking",
        ("no", "asks", "asks"): "players and pursers, by asking",
        ("no", "no", "no"): "referees",
    }[right.onlooker, right.player, right.purser]


def _who(right: Right) -> str:
    """Say who may use a right, and then each use for which that differs."""
    usual = _in_words(right) + (", or anyone with Manage Server" if right.manage_server else "")
    usual += ", in any situation" if right.always and right.onlooker == "no" else ""
    usual += f", even during {formatting.listing((each.name for each in right.during), 'or')}" if right.during else ""
    stricter = [f"{when.says[0].upper()}{when.says[1:]}: {_in_words(when.right)}." for when in right.when]
    return " ".join([f"{usual}.", *stricter])


def _keys(job: Job) -> str:
    """List a handler's keys. A button with no label sends a form, which the terminal does with `fill`."""
    keys = [each.key if each.label or each is buttons.NEIGHBOUR else "fill" for each in job.buttons]
    return ", ".join(f"`{key}`" for key in dict.fromkeys(keys))


def _buttons() -> str:
    jobs = [job for _, job in cogs.REGISTRY.buttons.values()]
    rows: list[list[object]] = [
        [f"`{action.key}`", action.description, _who(action.right.for_a_tap)] for action in rulebook.whole().actions
    ]
    rows += [[_keys(job), job.about, _who(job.right)] for job in jobs]
    return _table(["Key", "Does", "Who"], rows)


def commands_page() -> str:
    page = [NOTICE.format("cogs/") + COMMANDS]
    for name, command in cogs.REGISTRY.commands.items():
        page.append(f"## /{name}\n\n{command.description}\n\n**Who:** {_who(command.extras['job'].right)}\n")
        if command.parameters:
            page.append("| Option | Takes | Means |\n|---|---|---|")
            for option in command.parameters:
                meaning = option.description.replace("|", "\\|")
                page.append(
                    f"| `{option.display_name}`{' (required)' if option.required else ''} "
                    f"| {_takes(option)} | {meaning} |"
                )
            page.append("")
    return "\n".join(page).rstrip() + "\n" + BUTTONS + _buttons()


def _table(header: list[str], rows: list[list[object]]) -> str:
    return "".join(f"| {' | '.join(map(str, row))} |\n" for row in (header, ["---"] * len(header), *rows))


def _tables() -> dict[str, str]:
    ships = [
        [code, ship.name, designs.describe(ship), ship.staterooms, ship.low_berths, ship.hold, ship.service]
        for code, ship in designs.STANDARD.items()
    ]
    cells = [
        [roll, *(f"`{encounter_table.cell(port, roll).ship}`" for port in PORTS)] for roll in encounter_table.ROLLS
    ]
    return {
        "life-support": _table(["Type", "Name", "Figures", "Staterooms", "Low berths", "Hold", "Service"], ships),
        "encounters": _table(["2D", *PORTS], cells) + "\nP marks a pirate, and `*` adds a small craft.\n",
    }


def _only_in(editions: str) -> str:
    return f" ({', '.join(editions.title().split())})" if editions else ""


def rules_page() -> str:
    page = [
        NOTICE.format("rules/manual.toml") + "# The rules\n",
        "This is the text of `/help`. The source of a rule is one of the two sets of house rules in the\n"
        "[credits](../README.md#credits). Where they are silent or disagree, Purser makes a ruling.\n",
    ]
    for key, topic in manual.TOPICS.items():
        page += [
            f"## {topic.title}\n",
            *(f"- **{label}{_only_in(only)}.** {says}" for label, says, only in topic.lines),
            "",
        ]
        page += [_tables()[key]] if key in _tables() else []
        rulings = [
            (name, *map(text.plain, help.ruling_lines(name)))
            for name, each in manual.RULINGS.items()
            if each.topic == key
        ]
        if rulings:
            page.append(
                _table(
                    ["Name", "Ruling", "Why"],
                    [
                        [f"`{name}`{_only_in(manual.RULINGS[name].editions)}", says.partition(": ")[2], why]
                        for name, says, why in rulings
                    ],
                )
            )
    return "\n".join(page).rstrip() + "\n"


PAGES = {"commands.md": commands_page, "rules.md": rules_page}

if __name__ == "__main__":
    for file, write in PAGES.items():
        (DOCS / file).write_text(write(), encoding="utf-8", newline="\n")
