"""Check that the manual says what the product does."""

import re

import pytest

import cogs
from bot.commands.registry import Registry
from rules.campaign import rulebook
from rules.engine import manual
from scripts import write_docs
from tests.harness import open_game
from tests.loopback import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
SOURCES = [path for package in ("bot", "cogs", "rules") for path in (ROOT / package).rglob("*.py")]


@pytest.mark.house_rules
@pytest.mark.parametrize("name", write_docs.PAGES)
def test_written_pages_are_up_to_date(name):
    assert (ROOT / "docs" / name).read_text("utf-8") == write_docs.PAGES[name](), "run python -m scripts.write_docs"


async def test_the_first_evening(game, monkeypatch):
    monkeypatch.setattr("bot.real_time.now", lambda: 1_799_000_000)
    blocks = re.findall(r"```text\n(.*?)```", (ROOT / "docs" / "first-evening.md").read_text("utf-8"), re.DOTALL)
    played = re.findall(r"^> (.*)\n((?:(?!> ).*\n)*)", "".join(blocks), re.MULTILINE)
    assert len(played) > 20
    for line, shown in played:
        assert shown.strip() in ("", (await game(line)).text), line


def test_links_lead_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), (page.name, target)


def test_every_command_that_a_message_names_exists(game):
    commands = game.session.registry.commands
    for path in [*SOURCES, *PAGES, ROOT / "rules" / "manual.toml"]:
        for first, rest in re.findall(r"`/([a-z]+)((?: [\w:]+)*)`", path.read_text("utf-8")):
            second, *options = [*rest.split(), ""]
            command = commands.get(f"{first} {second}") or commands.get(first)
            is_family = not second and any(name.startswith(f"{first} ") for name in commands)
            assert command or is_family or first in ("data", "tmp", "pilot", "cat"), (path.name, first, rest)
            for option in (word.partition(":")[0] for word in [second, *options] if ":" in word):
                assert option in [each.display_name for each in command.parameters], (path.name, first, rest)


def test_every_ruling_that_a_card_cites_is_in_the_manual():
    cited = {key for path in SOURCES for key in re.findall(r'cite\("([\w-]+)"\)', path.read_text("utf-8"))}
    assert len(cited) > 20
    assert cited <= set(manual.RULINGS)
    assert {ruling.topic for ruling in manual.RULINGS.values()} <= set(manual.TOPICS)


def example(heading):
    """Return the names that the section's Python defines, and its scenario."""
    section = (ROOT / "docs" / "extending.md").read_text("utf-8").partition(f"## {heading}\n")[2]
    code, scenario = (re.search(f"```{kind}\n(.*?)```", section, re.DOTALL)[1] for kind in ("python", "text"))
    names = {"__name__": __name__}
    exec(code, names)
    return names, scenario


async def test_the_example_of_a_monthly_event(game, monkeypatch):
    names, scenario = example("Adding something on the clock")
    monkeypatch.setattr(rulebook, "SUBJECTS", (*rulebook.SUBJECTS, names["RULES"]))
    await game(scenario)
    assert [(row["Date"], row["Credits"]) for row in (await game.ledger())[1:]] == [
        ("029-1105", "-200"),
        ("057-1105", "-500"),
    ]


async def test_the_example_of_a_house_rule(tmp_path, monkeypatch):
    names, scenario = example("Adding a house rule")
    monkeypatch.setattr(rulebook, "SUBJECTS", (*rulebook.SUBJECTS, names["RULES"]))
    monkeypatch.setattr(cogs, "REGISTRY", Registry.of(cogs.build()))
    async with open_game(tmp_path) as game:
        await game(scenario)


def test_what_a_test_says_is_hidden_could_be_shown():
    """Keep a `= hides` from passing for ever once its card is reworded."""
    product = "".join(path.read_text("utf-8") for path in SOURCES).casefold()
    for path in (ROOT / "tests").rglob("test_*.py"):
        hidden = re.compile(r'= hides ([^"\\\n]+)')
        text = path.read_text("utf-8").casefold()
        rest = hidden.sub("", text)
        for words in hidden.findall(text) if path.name != "test_docs.py" else ():
            assert words in product or words in rest, (path.name, words)
