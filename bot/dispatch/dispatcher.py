"""Run every command and button the same way: find the campaign, authorise, run, save, and only then reply."""

import asyncio
import sqlite3
import sys
from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import partial
from weakref import WeakValueDictionary

from bot import errors
from bot.cards import buttons, terms
from bot.cards.card import Card, holds_a_decision, next_step, refusal
from bot.cards.controls import ANY_CAMPAIGN, Button
from bot.cards.decisions import with_few_buttons, without_the_table
from bot.dispatch import asking, reminders, taps
from bot.dispatch.authority import TurnedAway
from bot.dispatch.callers import Caller
from bot.dispatch.handlers import Job
from bot.dispatch.promises import NeedsApproval, Promise, TermsChanged
from bot.dispatch.turn import Turn
from bot.errors import log
from bot.storage import campaigns
from bot.storage.database import Conflict, Database
from bot.storage.recent import Stored
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.dice.sources import Dice
from rules.engine import rights, tables
from rules.engine.reports import SavedCommand
from rules.state.people import Person

ATTEMPTS = 20  # how often to try a job whose campaign keeps changing before it can save
# Python's thread switch interval, in seconds. A short one keeps the event loop responsive while a costly job runs in a
# thread, but slows that thread down.
USUAL_TURNS, SHORT_TURNS = sys.getswitchinterval(), 0.0002


class Dispatcher:
    """Run jobs for both front ends, queueing those of one channel."""

    def __init__(
        self, db: Database, dice: Dice, map_address: str, job_of: Callable[[SavedCommand, Person], Job]
    ) -> None:
        self.db, self.dice, self.map_address, self.job_of = db, dice, map_address, job_of
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._costly = 0  # how many costly jobs are running

    async def run(self, caller: Caller, job: Job) -> Card:
        """Run a job and return its card. This never raises: whatever goes wrong becomes a private card."""
        card = await self._run_safely(caller, job)
        return await self._with_forum_hint(caller, card) if caller.in_forum and not card.form else card

    async def _with_forum_hint(self, caller: Caller, card: Card) -> Card:
        """Say how a forum's posts can share a campaign, if this post has none."""
        with suppress(sqlite3.Error):
            if not (await self.turn(caller)).game.started:
                return card.plus(next_step("This post has no campaign. `/campaign link` shares another channel's."))
        return card

    async def _run_safely(self, caller: Caller, job: Job) -> Card:
        """Run a job, and turn whatever goes wrong into a private card."""
        try:
            if not job.costly:
                return await self._run(caller, job)
            # One costly job at a time for each user and each channel, so that nobody can crowd the others out.
            async with self._queue(f"costly user {caller.person.id}"), self._queue(f"costly {caller.table}"):
                return await self._run_costly(caller, job)
        except Refusal as reason:
            log.debug("refused: %s", reason.code)
            card = refusal(reason)
            return card.offering(buttons.JOIN) if isinstance(reason, TurnedAway) and reason.could_join else card
        except sqlite3.OperationalError as error:
            id = errors.incident(error, job.name)
            busy = error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY  # the low byte is the primary code
            cause = "The database is busy" if busy else "The database could not be read or written"
            remedy = f"Try again in a minute; if it goes on, tell the bot's host about error {id}."
            return refusal(Refusal(f"{cause}.", remedy, code="database_busy" if busy else "database_failed"))
        except Exception as error:
            id = errors.incident(error, job.name)
            message = (
                f"That is a fault in Purser. Tell the bot's host about error {id}; `/status` shows where things stand."
            )
            return refusal(Refusal(message, code="internal_error"), "Something went wrong")

    def _queue(self, name: str) -> asyncio.Lock:
        """Return the lock with this name, making one if nobody is using it."""
        return self._queues.get(name) or self._queues.setdefault(name, asyncio.Lock())

    async def _run_costly(self, caller: Caller, job: Job) -> Card:
        """Run a costly job, with Python switching threads more often so that other jobs still get answered."""
        self._costly += 1
        sys.setswitchinterval(SHORT_TURNS)
        try:
            return await self._run(caller, job)
        finally:
            self._costly -= 1
            sys.setswitchinterval(SHORT_TURNS if self._costly else USUAL_TURNS)

    async def _run(self, caller: Caller, job: Job) -> Card:
        """Run a job, and start it again whenever another change to the campaign is saved first."""
        # The log's primary key is what stops one save overwriting another. The queue only spares needless retries.
        queue = self._queue(caller.table)
        for attempt in range(ATTEMPTS):
            async with nullcontext() if job.costly and not attempt else queue:
                try:
                    return await self._attempt(caller, job)
                except Conflict:
                    continue
        raise Refusal("The campaign kept changing while this ran. Try again.", code="kept_changing")

    async def _attempt(self, caller: Caller, job: Job) -> Card:
        """Load the campaign, check that the job can run on it, run it once and finish its card."""
        turn = await self.turn(caller, job.costly)
        log.debug(
            "%s in channel %s: campaign %d at position %d",
            job.name,
            caller.channel,
            turn.stored.id,
            turn.stored.position,
        )
        if job.own_thread and caller.parent:
            if not (job.right.manage_server and caller.manages_server):
                turn.authority.require_thread_free(caller.channel)
            turn = replace(turn, stored=(await self.turn(replace(caller, parent=None))).stored)
        if turn.stored.already_done:
            raise Refusal(
                "That was done already, and is not done twice. `/status` shows the result.", code="already_done"
            )
        if turn.stored.unreadable and not job.if_unreadable:
            raise Refusal(
                "This channel's campaign cannot be read. A referee, or anyone with Manage Server, can `/undo` "
                "its latest change, replace it with `/campaign import`, or `/campaign delete` it.",
                code="campaign_unreadable",
            )
        if turn.game.started and not (job.any_edition or job.if_unreadable):
            tables.require_installed(turn.game.house.edition)
        if job.control and job.control.campaign not in (ANY_CAMPAIGN, turn.stored.id):
            raise Refusal(
                "That button is from a campaign that is no longer in this channel. See `/status`.", code="campaign_gone"
            )
        job = await (job.read_first() if job.read_first else taps.resolve(turn, job))
        if job.action or job.control:
            turn = replace(turn, action=job.action, promise=Promise(job.stamp))
        card = await _run_or_ask(turn, job)
        if card.is_view:
            card = replace(card, again=card.again or job.as_a_token(card.subject))
        card = ready_to_send(card, turn, job.private or _is_only_a_look(turn, job, card))
        log.debug("card: %s, with %d control(s)", "private" if card.private else "public", len(card.controls))
        if turn.stored.remind_hours and not card.private and not card.turns_page and not turn.away_from_the_table:
            card = await reminders.add_overdue(turn, card)
        return card

    async def turn(self, caller: Caller, costly: bool = False) -> Turn:
        """Load the campaign of the caller's channel, and return their turn at it."""
        stored = await campaigns.load(self.db, caller.server, caller.channel, caller.parent, caller.interaction)
        if caller.is_direct and not stored.position:
            stored = replace(stored, game=replace(stored.game, house=replace(stored.game.house, solo="on")))
        return self.turn_at(caller, stored, costly)

    def turn_at(self, caller: Caller, stored: Stored, costly: bool = False) -> Turn:
        """Return the caller's turn at a campaign that is loaded already."""
        return Turn(caller, stored, self.db, self.dice, self.map_address, self.job_of, costly=costly)


async def _run_or_ask(turn: Turn, job: Job) -> Card:
    """Run a job, or post a request if it needs approval. If its card is out of date, show the new terms instead."""
    try:
        must_ask = turn.authority.must_ask(job.right, job.options, job.deed)
        log.debug("right: %s", "must ask" if must_ask else "granted")
        return await (asking.ask(turn, job) if must_ask else job.run(turn))
    except NeedsApproval:
        return await asking.ask(turn, job)
    except TurnedAway as reason:
        reason.could_join = not rights.has_a_character(turn.game, turn.caller.person)
        raise
    except TermsChanged as changed:
        if not job.control:
            raise
        label = job.name if job.action or not job.pressed else job.control.key.capitalize()
        proposal = changed.proposal
        steps = terms.in_full(turn.game, proposal.terms, proposal.typed_faces)
        return terms.changed(steps, terms.restamped(job.control, label, proposal.stamp))


def _is_only_a_look(turn: Turn, job: Job, card: Card) -> bool:
    """Tell whether a tap only shows its user something, and so must leave the table's card as it is."""
    if not job.control or card.position:
        return False
    is_onlooker = turn.game.started and rights.standing_of(turn.game, turn.caller.person) == "onlooker"
    return card.is_view or is_onlooker or (card.turns_page and card.standing == "passing")


def ready_to_send(card: Card, turn: Turn, private: bool = False) -> Card:
    """Make a card ready to send: tie its controls to the campaign, and add Home if it is public and not home."""
    private = private or card.private
    if buttons.JOIN in card.buttons and (card.upkeep.home or not holds_a_decision(card.holds)):
        card = card.offering(buttons.ROLL_UP)
    if turn.game.is_played_alone:
        card = without_the_table(card)
    if not private and not card.upkeep.home:
        card = card.offering(buttons.HOME)
    card = with_few_buttons(card).with_each_control(partial(_tied_to_campaign, turn.stored.id))
    # A ping would bring its user into a private thread, and show them its secrets.
    ping = (
        [user for user in card.ping if turn.game.is_referee(user) or user.id == turn.caller.person.id]
        if turn.away_from_the_table
        else card.ping
    )
    return replace(
        card,
        ping=ping,
        private=private,
        form=card.form and replace(card.form, submit=_tied_to_campaign(turn.stored.id, card.form.submit)),
        upkeep=replace(card.upkeep, campaign=turn.stored.id, has_pin=turn.stored.has_pin),
    )


def _tied_to_campaign(campaign: int, button: Button) -> Button:
    """Put the campaign's id on a control, unless it has one or works on any campaign."""
    return button if button.campaign else replace(button, campaign=campaign)
