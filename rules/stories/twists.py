"""Keep a found job's twist hidden, until the referee reveals it or a ship with no referee arrives."""

from contextlib import suppress
from functools import partial

from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine.actions import Action, Control, Tap, always
from rules.engine.controls import Viewer
from rules.engine.rights import REFEREE
from rules.engine.scene import Scene
from rules.engine.terms import Plain, Terms
from rules.people import characters
from rules.state.campaign import Campaign
from rules.state.stories import Twist
from rules.state.table_rows import StoryRow
from rules.stories import cells, happenings, story_tables


def of_job(game: Campaign, id: int) -> tuple[Twist, StoryRow]:
    """Return a job's twist with its row, or refuse if it has none now."""
    for twist in game.stories.twists:
        for row in story_tables.TWISTS.in_force(game):
            if (twist.job.id, twist.title) == (id, row.title):
                return twist, row
    raise Refusal("That job has no hidden twist now. `/job list` shows those that do.", code="no_twist")


def require_a_referees_game(game: Campaign) -> None:
    if game.house.solo == "on":
        raise Refusal("With the house rule solo, a twist stays hidden until the ship arrives.", code="twist_hidden")


def in_words(game: Campaign, twist: Twist, row: StoryRow) -> str:
    to = game.world_name(twist.job.to or 0)
    return cells.filled(row.text, {"crew": "one of the crew", "patron": twist.job.patron, "world": to})


def _spring(game: Campaign, scene: Scene, twist: Twist, row: StoryRow) -> Campaign:
    left = tuple(each for each in game.stories.twists if each != twist)
    game = replace(game, stories=replace(game.stories, twists=left))
    return happenings.begin(game, scene, story_tables.TWISTS.name, row, twist.job.patron, twist.job.pays)


def _tell(game: Campaign, scene: Scene, twist: Twist, row: StoryRow) -> Campaign:
    scene.headline(f"A twist in the job {twist.job.name}", "warning")
    return _spring(game, scene, twist, row)


def _reveal(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Terms:
    """Tell the table a job's twist, and put its choice to the crew."""
    require_a_referees_game(game)
    twist, row = of_job(game, int(tap.token))
    if not characters.present(game):
        raise Refusal("None of the crew is here to meet it. Reveal it once someone is.", code="nobody_aboard")
    return Plain(partial(_tell, twist=twist, row=row))


def spring_on_arrival(game: Campaign, scene: Scene) -> Campaign:
    """Reveal, in a solo game, the twist of each job in hand whose world the ship is at."""
    if game.house.solo == "off" or not game.stories.twists or not characters.present(game):
        return game
    for job in [job for job in game.jobs if job.taken and job.to == game.here]:
        with suppress(Refusal):  # that of a job with no twist
            twist, row = of_job(game, job.id)
            game = _spring(game, scene, twist, row)
    return game


REVEAL = Action(
    "twist",
    "Reveal it",
    REFEREE,
    _reveal,
    always(Control(style="usual")),
    lasting=True,
)
