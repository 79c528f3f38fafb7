"""Checking the right that a job declares."""

from dataclasses import replace

from bot.dispatch.jobs import Job
from bot.dispatch.turn import Turn
from bot.storage.campaigns import Stored
from rules.campaign import rulebook
from rules.core import decisions, rights
from rules.core.refusal import Refusal
from rules.core.rights import Standing, Verdict
from rules.core.scene import referees_only
from rules.core.state.people import Person


class NotAPlayer(Refusal):
    """Its card has a Join button."""


def with_its_right(turn: Turn, job: Job) -> Job:
    """The right of a choice's button is that of the option that it stands for."""
    if job.right or not job.pressed:
        return job
    try:
        choice, option = decisions.find(
            turn.game, rulebook.RULEBOOK, job.pressed.kind, job.pressed.token, job.pressed.action
        )
    except decisions.Stale:
        return replace(job, right=rights.LOOK)  # its handler says what became of the choice
    picked = [item.label for item in option.items if item.value in job.pressed.answer.values]
    about = choice.prompt(turn.game).about
    return replace(
        job,
        right=rights.LOOK if option.form and job.pressed.answer.fields is None else choice.right_to(option),
        name=": ".join([option.label.removesuffix("…") if picked else option.label, *picked])
        + (f" ({about})" if about else ""),
        about=option.prospect,
        options={**job.options, "choice": choice, "values": job.pressed.answer.values},
    )


def verdict(turn: Turn, job: Job, standing: Standing | None = None) -> tuple[Verdict, str]:
    """For the caller; or for someone of another `standing`, on what the caller wants."""
    right = job.right or rights.REFEREE
    if standing is None and (turn.referee or (right.manage_server and turn.caller.manages_server)):
        return "yes", ""
    standing = standing or rights.standing_of(turn.game, turn.caller.person)
    return rights.judge(turn.game, right, turn.caller.person, job.options, standing)


def must_ask(turn: Turn, job: Job) -> bool:
    """Refuses whoever may not even ask."""
    found, use = verdict(turn, job)
    if found != "no":
        return found == "asks"
    deed = " ".join(filter(None, ("press that" if job.pressed else f"use `{job.name}`", use)))
    if turn.game.access == "players" and verdict(turn, job, "player")[0] != "no":
        raise NotAPlayer(
            f"This game is for its players, so only they can {deed}. Press Join to ask for a character.",
            code="not_a_player",
        )
    raise referees_only(deed + (", or anyone with Manage Server" if job.right and job.right.manage_server else ""))


def is_for_pursers(turn: Turn, job: Job) -> bool:
    """They approve what they may do themselves."""
    return verdict(turn, job, "purser")[0] == "yes"


def require_thread_free(stored: Stored, thread: str, person: Person) -> None:
    """`stored` is the campaign that the thread uses now, which another would take it from."""
    game = stored.game
    if stored.channel != thread and game.access == "players" and not game.is_referee(person):
        raise Refusal(
            f"That thread belongs to {game.title}, which is for its players. Use another channel, or ask its referee.",
            code="thread_taken",
        )
