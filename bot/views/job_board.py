"""Build the cards about jobs."""

from bot.cards import buttons, taps
from bot.cards.card import ITEMS, Card, next_step, selects_of
from bot.cards.decisions import with_decisions
from rules.basics import formatting
from rules.basics.records import replace
from rules.campaign import rulebook
from rules.engine.controls import Item
from rules.engine.scene import Scene
from rules.engine.steps import Heading, Line, Step, aside, warning
from rules.money import deadlines
from rules.state.campaign import Campaign
from rules.state.money import Job
from rules.trade import job_taps
from rules.trade.job_taps import JobDecision


def _by_deadline(found: tuple[Job, ...]) -> list[Job]:
    return sorted(found, key=lambda job: (job.due is None, job.due or 0))


def in_brief(game: Campaign) -> list[Step]:
    """Count the open jobs, and give the nearest deadline of those that are taken, or else of those on offer."""
    if not game.jobs:
        return []
    taken = sum(job.taken for job in game.jobs)
    counts = {"in hand": taken, "on offer": len(game.jobs) - taken}
    steps: list[Step] = [Line(", ".join(f"{count} {how}" for how, count in counts.items() if count), "Jobs")]
    with_deadlines = [job for job in _by_deadline(game.jobs) if job.due is not None]
    for job in sorted(with_deadlines, key=lambda job: (not job.taken, job.is_late_on(game.day)))[:1]:
        told = f"{job.name}{game.at_world(job.to)}: {deadlines.deadline_in_words(game, job)}"
        steps.append(warning(told) if job.is_late_on(game.day) else Line(told, "Next deadline"))
    return steps


def listing(game: Campaign, scene: Scene) -> Card:
    """Make the card that lists the open jobs, with the nearest deadlines first."""
    steps: list[Step] = []
    for heading, taken in (("In hand", True), ("On offer", False)):
        steps.append(Heading(heading))
        steps += [
            Line(deadlines.in_words(game, job), job.name) for job in _by_deadline(game.jobs) if job.taken == taken
        ]
    items = [Item(str(job.id), job.name, deadlines.in_words(game, job)) for job in _by_deadline(game.jobs)]
    controls = taps.lasting(game, scene, job_taps.POST)
    controls += selects_of(buttons.OPEN_A_JOB, items, "More jobs…")
    if game.house.solo == "off" and game.is_referee(scene.actor):
        hidden = [Item(str(twist.job.id), twist.job.name) for twist in game.stories.twists][-ITEMS:]
        controls += selects_of(replace(buttons.SEE_A_TWIST, label="See a twist (referee)…"), hidden, "")
    if not items:
        return Card(
            "No jobs are open",
            [next_step("`/job find` looks for one, and the referee posts one here or with `/job add`.")],
            buttons=controls,
        )
    return Card(formatting.count(len(items), "open job"), steps, buttons=controls)


def one(game: Campaign, scene: Scene, job: Job) -> Card:
    """Make the card of one job, with whatever can be done about it."""
    card = Card(f"The job {job.name}")
    if job.taken:
        card = card.plus(Line(deadlines.in_words(game, job), "In hand"), *([aside(job.reason)] if job.reason else []))
        if job.carries:
            card = card.plus(aside("Dropping it puts off its load."))
        card = card.offering(*taps.lasting(game, scene, job_taps.DROP, about=job.id))
    about_it = [
        each for each in rulebook.of(game).open_decisions(game) if isinstance(each, JobDecision) and each.job == job
    ]
    return with_decisions(card, game, scene, about_it)
