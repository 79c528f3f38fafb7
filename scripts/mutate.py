"""Break the given files of rules/ on purpose, one small change at a time, and list the changes that no test noticed.

    python scripts/mutate.py rules/law/customs.py rules/law/throws.py [--tests tests/law ...]

The tests run once, to learn which of them reach each line. Each change is then made in a fork, where only those run.
No file is written. A default of a field or a parameter, or a constant that another module has imported by name, keeps
its old value there, so look twice at a change to one of those. It needs a system with fork.
"""

import argparse
import ast
import gc
import multiprocessing
import os
import sys
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path
from types import CodeType, FrameType, FunctionType
from typing import Any

import pytest
from _pytest.runner import runtestprotocol

ROOT = Path(__file__).resolve().parent.parent
SLOW = "test_properties or each_role or random_taps or 000_ or at_most_25"  # skipped, as a change runs many tests
MOST_TESTS, PATIENCE = 40, 60  # for one change: how many of the tests that reach it, and the seconds that they may take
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


def in_a_fork(work: Callable[[], Any], seconds: float | None = None) -> Any:
    """Return what `work` gives in a child process, or None if that crashes or takes too long."""
    ours, theirs = multiprocessing.Pipe(duplex=False)
    child = multiprocessing.get_context("fork").Process(target=lambda: (theirs.send(work()), os._exit(0)))
    child.start()
    theirs.close()
    try:
        return ours.recv() if ours.poll(seconds) else None
    except EOFError:
        return None
    finally:
        child.kill()
        child.join()


def passes(test: pytest.Item) -> bool:
    return not any(report.failed for report in runtestprotocol(test, log=False))


def tests_by_line(tests: list[pytest.Item], files: list[str]) -> dict[tuple[str, int], list[int]]:
    """Run every test, and choose those to try for each line, the quickest first. Line 0 stands for any in its file.

    The tests that reach most of a file are chosen, since any command passes through the first lines of a hook.
    """
    reached, seconds, lines, reach = defaultdict(list), {}, set(), Counter()

    def trace(frame: FrameType, event: str, argument: object) -> Any:
        if frame.f_code.co_filename not in files:
            return None
        lines.update([(frame.f_code.co_filename, frame.f_lineno), (frame.f_code.co_filename, 0)])
        return trace

    threading.settrace(trace)
    sys.settrace(trace)
    for number, test in enumerate(tests):
        lines.clear()
        began = time.perf_counter()
        if passes(test):
            seconds[number] = time.perf_counter() - began
            for line in list(lines):
                reached[line].append(number)
                reach[line[0], number] += 1

    def chosen(file: str, numbers: list[int]) -> list[int]:
        widest = sorted(numbers, key=lambda number: -reach[file, number])[:MOST_TESTS]
        return sorted(widest, key=seconds.__getitem__)

    return {line: chosen(line[0], numbers) for line, numbers in reached.items()}


def codes_in(code: CodeType) -> Iterator[CodeType]:
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield inner
            yield from codes_in(inner)


def install(tree: ast.Module, file: str, line: int, functions: list[FunctionType]) -> None:
    """Give a loaded module's functions the code of a changed tree, and assign any constant on this line again."""
    changed = defaultdict(list)
    for code in codes_in(compile(tree, file, "exec")):
        changed[code.co_qualname, code.co_firstlineno].append(code)
    for function in functions:
        namesakes = changed[function.__code__.co_qualname, function.__code__.co_firstlineno]
        if len(namesakes) == 1:
            function.__code__ = namesakes[0]
    module = next(each for each in sys.modules.values() if getattr(each, "__file__", None) == file)
    for statement in tree.body:
        if isinstance(statement, ast.Assign | ast.AnnAssign) and statement.lineno <= line <= statement.end_lineno:
            exec(compile(ast.Module([statement], []), file, "exec"), vars(module))


class Mutator:
    """Take the place of pytest's own loop, once it has collected the tests."""

    def __init__(self, files: list[str]) -> None:
        self.files = files

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        reached = in_a_fork(lambda: tests_by_line(session.items, self.files))
        for file in self.files:
            self.try_every_change(file, session.items, reached)
        return True

    def try_every_change(self, file: str, tests: list[pytest.Item], reached: dict[tuple[str, int], list[int]]) -> None:
        """Print each change to a file that goes unnoticed, and then how many were noticed."""
        tree, name, noticed = ast.parse(Path(file).read_text("utf-8")), Path(file).relative_to(ROOT), []
        import_module(".".join(name.with_suffix("").parts))  # as some are imported only on first use
        loaded = [each for each in gc.get_objects() if type(each) is FunctionType]
        functions = [each for each in loaded if each.__code__.co_filename == file]

        def survives(line: int) -> bool:
            install(tree, file, line, functions)
            numbers = reached.get((file, line)) or reached.get((file, 0), [])
            return all(passes(tests[number]) for number in numbers)

        for line, change in mutations(tree):
            noticed.append(not in_a_fork(lambda line=line: survives(line), PATIENCE))
            if not noticed[-1]:
                print(f"{name}:{line}: {change}", flush=True)
        print(f"{name}: {sum(noticed)} of {len(noticed)} noticed", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--tests", nargs="+", default=["tests", "--ignore=tests/bot"], help="default: the game's")
    arguments = parser.parse_args()
    mutator = Mutator([str(file.resolve()) for file in arguments.files])
    os.chdir(ROOT)
    options = ["-qs", "--assert=plain", "--tb=no", "-p", "no:cacheprovider", "--show-capture=no"]
    pytest.main([*options, "-k", f"not ({SLOW})", *arguments.tests], plugins=[mutator])


if __name__ == "__main__":
    main()
