"""Carry out the steps of `/setup`, each as one change."""

from dataclasses import replace

from rules.campaign import books, sample, setup
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign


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
