"""Describe jobs and their deadlines, and say when the clock passes one."""

from rules.basics import formatting
from rules.basics.records import replace
from rules.engine.scene import Event, Scene
from rules.state.campaign import Campaign
from rules.state.money import Job

_IF_LATE = {"full": "pays in full", "half": "pays half", "nothing": "pays nothing"}


def in_words(game: Campaign, job: Job) -> str:
    """Describe a job's terms in one line."""
    pay = formatting.credits(job.pays) + (
        f", {formatting.credits(job.advance)} of it in advance" if job.advance else ""
    )
    load = [formatting.tons(job.tons)] if job.tons else []
    load = [f"{load[0]}, banned at law {job.banned_at},"] if load and job.banned_at is not None else load
    load += [f"{job.people:,} {'person' if job.people == 1 else 'people'}"] if job.people else []
    task = f"carry {formatting.listing(load)} to {game.world_name(job.to or 0)}" if load else game.at_world(job.to)
    parts = [pay, task.strip(), deadline_in_words(game, job), f"for {job.patron}" if job.patron else ""]
    return "; ".join(filter(None, parts))


def deadline_in_words(game: Campaign, job: Job) -> str:
    """Say when a job is due and what it pays if it is late, or return "" if it has no deadline."""
    if job.due is None:
        return ""
    if job.is_late_on(game.day):
        return f"was due on {formatting.date(job.due)}, so it {_IF_LATE[job.late]}"
    left = f"in {formatting.count(job.due - game.day, 'day')}" if job.due > game.day else "today"
    return f"due {formatting.date(job.due)} ({left}), and {_IF_LATE[job.late]} if late"


def missed_by(game: Campaign, day: int) -> list[Job]:
    """List the jobs that are taken and on time today, but would be late on a later day."""
    return [job for job in game.jobs if job.taken and job.is_late_on(day) and not job.is_late_on(game.day)]


def _first_late_days(game: Campaign) -> list[int]:
    return [job.due + 1 for job in game.jobs if job.due is not None and job.due >= game.day]


def _pass_deadlines(game: Campaign, scene: Scene) -> Campaign:
    """Say which jobs in hand have just become late, and withdraw the offers whose deadline has passed."""
    for job in [job for job in game.jobs if job.due == game.day - 1]:
        told = f"The job {job.name} {deadline_in_words(game, job) if job.taken else 'is no longer on offer'}"
        scene.warn(f"{told}.")
        scene.facts.news.append(told)
    return replace(game, jobs=tuple(job for job in game.jobs if job.taken or not job.is_late_on(game.day)))


DEADLINE = Event(_first_late_days, _pass_deadlines)
