"""Answer a question of yes or no, for someone who plays without a referee."""

from typing import Literal

from rules.basics import limits, parsing
from rules.engine.scene import Audience, Scene
from rules.state.campaign import Campaign

Odds = Literal["very unlikely", "unlikely", "even", "likely", "very likely"]
YES_ON: dict[Odds, int] = {"very unlikely": 15, "unlikely": 13, "even": 11, "likely": 9, "very likely": 7}  # on 3D
EMPHATIC = 3  # points further from the edge, from which an answer has an "and"


def _answer(margin: int) -> tuple[str, str]:
    """Word an answer by how far the throw is above its target, with a hint at what that means."""
    word, distance = ("Yes", margin) if margin >= 0 else ("No", -margin - 1)
    if not distance:
        return f"{word}, but…", "There is a catch." if margin >= 0 else "Something softens it."
    return (f"{word}, and…", "It goes further than you thought.") if distance >= EMPHATIC else (word, "")


def ask(game: Campaign, scene: Scene, question: str, odds: Odds, audience: Audience) -> Campaign:
    """Throw for an answer, and log it as a note."""
    scene.kind, scene.audience = "note", audience
    scene.say(parsing.line(question, "question", limits.MEMO), "Asked")
    thrown = scene.throw(odds.capitalize(), count=3).at_least(YES_ON[odds], "yes", "no")
    answer, meaning = _answer(scene.show(thrown).total - YES_ON[odds])
    scene.headline(f"The oracle says: {answer}", "good" if thrown.passed else "plain")
    scene.explain(meaning)
    return game
