"""Break the given files of rules/ on purpose, one small change at a time, and list the changes that no test noticed.

    python scripts/mutate.py rules/law/customs.py rules/law/throws.py

It works on a copy of the project, and runs the tests of the game only. It needs a system with fork.
"""

import ast
import importlib
import multiprocessing
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
SLOW = "test_properties or each_role or random_taps"  # skipped, as each unnoticed change runs every other test
SWAPS = {
    ast.Lt: ast.LtE,
    ast.LtE: ast.Lt,
    ast.Gt: ast.GtE,
    ast.GtE: ast.Gt,
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.And: ast.Or,
    ast.Or: ast.And,
    ast.USub: ast.UAdd,
}


def mutations(tree: ast.AST) -> Iterator[tuple[int, str]]:
    """Make one small change to the tree at a time, yield its line and description, and then change it back."""
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.Compare) and type(node.ops[0]) in SWAPS:
            field, broken = "ops", [SWAPS[type(node.ops[0])](), *node.ops[1:]]
        elif isinstance(node, ast.BinOp | ast.BoolOp | ast.UnaryOp) and type(node.op) in SWAPS:
            field, broken = "op", SWAPS[type(node.op)]()
        elif isinstance(node, ast.Constant) and type(node.value) is int:
            field, broken = "value", node.value + 1
        else:
            continue
        original, before = getattr(node, field), ast.unparse(node)
        setattr(node, field, broken)
        yield node.lineno, f"{before[:70]}  ->  {ast.unparse(node)[:70]}"
        setattr(node, field, original)


def run_tests(copy: Path, first: str) -> None:
    """Run the game's tests in the copy, starting with the folder `first`, and exit with pytest's status."""
    os.chdir(copy)
    sys.dont_write_bytecode = True
    # The tests of the file's own folder are the most likely to notice.
    packages = (path.parent.name for path in (copy / "rules").glob("*/__init__.py"))
    folders = sorted(packages, key=lambda name: name != first)
    tests = [f"tests/{name}" for name in folders]
    with Path(os.devnull).open("w") as sys.stdout:
        os._exit(pytest.main(["-xq", "--assert=plain", "--tb=no", "-k", f"not ({SLOW})", *tests]))


def noticed(copy: Path, first: str) -> bool:
    """Run the tests in a child process, and return whether they failed or took more than five minutes."""
    child = multiprocessing.get_context("fork").Process(target=run_tests, args=(copy, first))
    child.start()
    child.join(300)
    child.kill()
    return child.exitcode != 0


def main(files: list[str]) -> None:
    """Try every change to each file, and print those that went unnoticed."""
    for library in ("discord.ext.commands", "pydantic.type_adapter", "matplotlib.figure", "hypothesis", "simcord"):
        importlib.import_module(library)  # imported once here, so that no forked test run has to
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(shutil.copytree(ROOT, Path(scratch, "purser"), ignore=shutil.ignore_patterns(".*", "__pycache__")))
        if noticed(copy, ""):
            sys.exit("The tests fail as it is.")
        for file in files:
            source = (ROOT / file).read_text("utf-8")
            tree, results = ast.parse(source), []
            for line, change in mutations(tree):
                (copy / file).write_text(ast.unparse(tree), "utf-8")
                results.append(noticed(copy, Path(file).parts[1]))
                if not results[-1]:
                    print(f"{file}:{line}: {change}", flush=True)
            (copy / file).write_text(source, "utf-8")
            print(f"{file}: {sum(results)} of {len(results)} noticed", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
