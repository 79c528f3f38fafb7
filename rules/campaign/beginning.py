"""Carry out the steps of `/setup`, each as one change."""

from dataclasses import replace

from rules.campaign import books, sample, setup
from rules.core import characters, formatting
from rules.core.refusal import Refusal
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.ship import crew


def begin(
    game: Campaign, scene: Scene, name: str, design: str, cash: int | None, day: int | None, with_books: bool
) -> Campaign:
    """Start a campaign that is kept to its players, and open its books if asked to."""
    game = setup.start(game, scene, name, design, cash=0 if with_books and cash is None else cash, day=day)
    if with_books:
        game = books.open_books(game, scene.rehearsal(), books.Settings())
        scene.steps += books.terms_in_words(game)
    return _kept_to_players(game, scene)


def begin_sample(game: Campaign, scene: Scene, known_worlds: int) -> Campaign:
    """Start the sample campaign with its books open, and keep it to its players."""
    return _kept_to_players(sample.sample(game, scene, known_worlds, with_books=True), scene)


def _kept_to_players(game: Campaign, scene: Scene) -> Campaign:
    """Keep the campaign to its players, and drop the hints that were added while starting it."""
    scene.hints = []
    return replace(game, access="players")


def add_crew(game: Campaign, scene: Scene, members: list[crew.Details]) -> Campaign:
    """Add several characters at once. If one is refused, name them and add nobody."""
    for details in members:
        try:
            game = crew.add(game, scene.rehearsal(), details)
        except Refusal as reason:
            raise Refusal(f"{details.name}: {reason}", code="bad_field") from None
        added = characters.find(game, details.name or "")
        scene.say(crew.describe(game, added), added.name)
    scene.headline(f"The referee adds {formatting.count(len(members), 'character')}", "good")
    return game
