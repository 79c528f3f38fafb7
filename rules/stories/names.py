"""Make up the name of a stranger."""

from functools import cache
from typing import Any

from rules.basics import formatting
from rules.dice.sources import SeededDice
from rules.dice.throws import Throw
from rules.engine.scene import Scene
from rules.state.campaign import Campaign

LOCALES = ("en_GB", "en_IE", "en_IN", "es_ES", "fi_FI", "fr_FR", "pt_BR", "sw")


@cache
def _makers() -> list[Any]:
    from faker import Faker  # only when a name is first wanted, since that slows the start

    return list(Faker(LOCALES, providers=["faker.providers.person"]).factories)


def seed_of(game: Campaign, scene: Scene) -> str:
    """Return what settles this action's names and secrets, which no die that is shown gives away."""
    faces = [step.faces for step in scene.steps if isinstance(step, Throw)]
    return f"{game.name} {game.day} {game.cash} {scene.position} {faces}"


def stranger(seed: str) -> str:
    """Return a first name and a surname, often from two languages, as a far future would have."""
    first, last = (_makers()[index] for index in SeededDice(seed).shuffled(range(len(LOCALES)))[:2])
    first.seed_instance(seed)
    last.seed_instance(seed)
    return formatting.shorten(f"{first.first_name()} {last.last_name()}", 36)
