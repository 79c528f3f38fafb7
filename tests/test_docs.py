"""The manual says what the product does, and the code keeps the shape that the manual describes."""

import ast
import re
from graphlib import TopologicalSorter

import pytest

from rules.core import manual
from scripts import write_docs
from tests.loopback import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SOURCES = [path for package in ("bot", "cogs", "rules") for path in (ROOT / package).rglob("*.py")]


@pytest.mark.parametrize("name", write_docs.PAGES)
def test_written_pages_are_up_to_date(name):
    assert (ROOT / "docs" / name).read_text("utf-8") == write_docs.PAGES[name](), "run scripts/write_docs.py"


async def test_the_first_evening(game):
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
            assert command or is_family or first in ("data", "tmp"), (path.name, first, rest)
            for option in (word.partition(":")[0] for word in [second, *options] if ":" in word):
                assert option in [each.display_name for each in command.parameters], (path.name, first, rest)


def test_every_ruling_that_a_card_cites_is_in_the_manual():
    cited = {key for path in SOURCES for key in re.findall(r'cite\("([\w-]+)"\)', path.read_text("utf-8"))}
    assert len(cited) > 20
    assert cited <= set(manual.RULINGS)
    assert {ruling.topic for ruling in manual.RULINGS.values()} <= set(manual.TOPICS)


def test_imports_run_one_way():
    modules = {".".join(path.relative_to(ROOT).with_suffix("").parts): path for path in SOURCES}
    imports = {
        module: {
            name
            for node in ast.parse(path.read_text("utf-8")).body
            if isinstance(node, ast.ImportFrom)
            for name in (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))
            if name in modules
        }
        for module, path in modules.items()
    }
    TopologicalSorter(imports).prepare()  # raises on a cycle
    for module, imported in imports.items():
        if module.startswith("bot.storage"):
            assert all(name.startswith(("bot.storage", "bot.errors", "rules")) for name in imported), module
