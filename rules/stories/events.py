"""Tell of one thing that happened in jump, and then of one that happens in port."""

from functools import partial

from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine.actions import Action, Control, Tap
from rules.engine.controls import Viewer
from rules.engine.rights import PLAY
from rules.engine.scene import Scene
from rules.engine.terms import Plain, Repost, Terms
from rules.money import bills, months
from rules.people import characters
from rules.state.campaign import Campaign
from rules.state.table_rows import StoryRow
from rules.stories import happenings, names, patrons, story_tables
from rules.stories.happenings import Happening

LEAST_STAKE = 20_000  # an event's money is a percent of a month's bills, or of this if that is more
EVENTS_TOLD = {"jump": 1, "port": 2}  # what a visit counts once each is told


def _next(game: Campaign) -> str | None:
    """Return which event of this visit is still to be told, if any. That of the jump is for the day of arrival."""
    if game.visit.jumped and not game.visit.events and game.day == game.visit.since:
        return "jump"
    return "port" if game.world and game.visit.events < EVENTS_TOLD["port"] else None


def _rows(game: Campaign, when: str) -> list[StoryRow]:
    """List the rows that suit the world, and that name nobody whom the ship lacks."""
    if when == "port" and game.world and game.world.population == 0:
        return []
    has_passengers = game.visit.brought_passengers if when == "jump" else game.passengers
    lacking = [
        name for name, has in {"{passenger}": has_passengers, "{patron}": game.stories.served}.items() if not has
    ]
    rows = [
        row
        for row in story_tables.EVENTS.in_force(game)
        if row.when == when and not any(name in row.text for name in lacking)
    ]
    return story_tables.fitting(game, rows, game.world)


def _tell(game: Campaign, scene: Scene, when: str) -> Campaign:
    game, rows = game.with_visit(replace(game.visit, events=EVENTS_TOLD[when])), _rows(game, when)
    scene.headline(
        f"On the way{f' to {game.world.label}' if game.world else ''}"
        if when == "jump"
        else f"In port{game.at_this_world()}"
    )
    scene.reach("arrival")
    scene.facts.is_minor = True
    if not rows:
        scene.explain("Nothing happens that is worth the telling.")
        return game
    row = rows[story_tables.pick(scene, "Which event", len(rows))]
    scene.title += f": {row.title}"
    stake = max(bills.total(months.bills_due(game)) if game.open_books else 0, LEAST_STAKE)
    name = game.stories.served if "{patron}" in row.text else names.stranger(names.seed_of(game, scene))
    return happenings.begin(story_tables.as_told(game, row), scene, story_tables.EVENTS.name, row, name, stake)


def _event(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Terms:
    """Tell of something that happened in jump, or happens in port: once for each jump and each call."""
    for waiting in Happening.open_in(game):
        return Repost("The crew have yet to answer this", waiting.opened)
    if not characters.present(game):
        raise Refusal("An event needs one of the crew to be here. `/crew create` makes one.", code="nobody_aboard")
    if not (when := _next(game)):
        raise Refusal(
            "There is one event for each jump and each call, and none is left here.",
            "The next jump brings more.",
            code="event_told",
        )
    return Plain(partial(_tell, when=when))


def _event_button(game: Campaign, viewer: Viewer) -> list[Control]:
    when = _next(game)
    label = "What happened in jump?" if when == "jump" else "What happens in port?"
    return [Control(label, shown=when is not None and patrons.are_wanted(game) and not Happening.open_in(game))]


EVENT = Action(
    "event", "Event", PLAY, _event, _event_button, offered_at=("arrival", "in port"), prominence=12, command="event"
)
