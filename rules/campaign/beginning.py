"""Carry out the steps of `/setup`, each as one change."""

from rules.campaign import books, setup
from rules.engine.scene import Scene
from rules.state.campaign import Campaign


def begin(
    game: Campaign, scene: Scene, name: str, design: str, cash: int | None, day: int | None, with_books: bool
) -> Campaign:
    """Start a campaign, and open its books if asked to."""
    game = setup.start(game, scene, name, design, cash=0 if with_books and cash is None else cash, day=day)
    if with_books:
        game = books.open_books(game, scene.blank(), books.Settings())
        scene.steps += books.terms_in_words(game)
    return game
