"""Checking the right that a job declares."""

from bot.dispatch.jobs import Job
from bot.dispatch.turn import Turn
from bot.storage.campaigns import Stored
from rules.core import rights
from rules.core.refusal import Refusal
from rules.core.rights import Standing, Verdict
from rules.core.scene import referees_only
from rules.core.state.people import Person


class NotAPlayer(Refusal):
    """Its card has a Join button."""


def verdict(turn: Turn, job: Job, standing: Standing | None = None) -> tuple[Verdict, str]:
    """For the caller; or for someone of another `standing`, on what the caller wants."""
    right = job.right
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
    raise referees_only(deed + (", or anyone with Manage Server" if job.right.manage_server else ""))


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
