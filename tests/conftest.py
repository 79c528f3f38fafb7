import pytest
from hypothesis import HealthCheck, settings
from hypothesis.stateful import run_state_machine_as_test

from rules.campaign import rulebook
from tests.harness import BOOKS, TRADER, Game, open_game
from tests.random_play import EDITIONS, RULES

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
async def game(tmp_path):
    async with open_game(tmp_path) as game:
        yield game


@pytest.fixture
async def trader(game):
    await game(TRADER)
    return game


@pytest.fixture
async def books(game):
    await game(BOOKS)
    return game


@pytest.fixture(autouse=True)
def wording_only_where_marked(request, monkeypatch):
    monkeypatch.setattr(Game, "may_check_wording", request.node.get_closest_marker("wording") is not None)


@pytest.fixture(autouse=True)
def house_rules_only_where_marked(request, monkeypatch):
    """Keep a table's own house rules from changing the results that the other tests expect."""
    if not request.node.get_closest_marker("house_rules"):
        monkeypatch.setattr(rulebook, "SUBJECTS", tuple(each for each in rulebook.SUBJECTS if not each.switch))


@pytest.fixture(params=EDITIONS)
def run(request):
    """Run a state machine in each edition."""

    def run_machine(machine, examples, steps=60):
        in_edition = type(machine.__name__, (machine,), {"first": RULES[request.param]})
        run_state_machine_as_test(in_edition, settings=settings(max_examples=examples, stateful_step_count=steps))

    return run_machine
