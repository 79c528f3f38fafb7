"""One user's turn at a campaign: what a command is given, and how it plays a rule."""

import asyncio
import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Concatenate, ParamSpec

from bot import real_time
from bot.cards import brevity, buttons, next_steps, secrets, taps, waits
from bot.cards.card import Card, Upkeep, footer_of
from bot.cards.controls import Button
from bot.cards.decisions import with_decisions
from bot.dispatch import waiting
from bot.dispatch.authority import Authority
from bot.dispatch.callers import Caller
from bot.storage import campaigns, worlds
from bot.storage.campaigns import Change, Stored
from bot.storage.database import Database
from bot.storage.documents import Entry
from bot.storage.entries import Log
from rules.campaign import next_steps as likely
from rules.campaign import rulebook, terms
from rules.campaign.terms import Terms
from rules.core import characters
from rules.core.actions import AnyAction
from rules.core.controls import Viewer
from rules.core.decisions import Decision
from rules.core.dice import Dice
from rules.core.refusal import Refusal
from rules.core.rehearsals import rehearse
from rules.core.reports import Report
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.people import Person
from rules.core.state.world import World
from rules.core.steps import aside
from rules.travel import port_call
from rules.worlds import hexes

Options = ParamSpec("Options")


@dataclass(frozen=True)
class Approval:
    by: Person
    request: int  # its log position


@dataclass
class Rehearsed(Exception):
    """Ends a job that was only tried, where it would have saved."""

    terms: Terms


@dataclass
class TermsChanged(Exception):
    """Ends a job whose card no longer says what it would do."""

    terms: Terms
    stamp: str  # for a fresh control


@dataclass(frozen=True)
class Turn:
    caller: Caller
    stored: Stored
    db: Database
    dice: Dice
    map_address: str
    approval: Approval | None = None  # the caller asked, and this settles their request
    rehearsing: bool = False
    costly: bool = False  # so its rule runs in a thread
    action: AnyAction | None = None  # the action of the rules that is being done
    offer: str = ""  # the odds or the price that the tapped control's card states
    stamp: str = ""  # of the control or the request that is being used

    @property
    def game(self) -> Campaign:
        return self.stored.game

    @property
    def authority(self) -> Authority:
        return Authority(self.caller, self.stored, has_approval=self.rehearsing or self.approval is not None)

    @property
    def referee(self) -> bool:
        return self.authority.is_referee

    @property
    def worlds(self) -> worlds.Worlds:
        return worlds.Worlds(self.db, self.stored.id)

    @property
    def log(self) -> Log:
        return Log(self.db, self.stored.id)

    @property
    def open_decisions(self) -> list[Decision]:
        return rulebook.RULEBOOK.open_decisions(self.game)

    @property
    def away_from_the_table(self) -> bool:
        """In a private thread, away from the rest of its campaign's table."""
        return self.caller.in_private_thread and self.stored.channel != self.caller.channel

    def require_at_the_table(self, what: str) -> None:
        if self.away_from_the_table:
            raise Refusal(
                f"{what} is for the whole table, and this thread is private. Do it in the game's channel.",
                code="private_thread",
            )

    async def open_requests(self) -> list[Entry]:
        return await self.log.open_requests(self.game.vessel.departed)

    def scene(self) -> Scene:
        return Scene(
            rulebook.RULEBOOK,
            self.dice,
            self.caller.person,
            self.stored.position + 1,
            self.authority.permit,
            aside=self.away_from_the_table,
        )

    async def play(
        self,
        rule: Callable[Concatenate[Campaign, Scene, Options], Campaign],
        *args: Options.args,
        **kwargs: Options.kwargs,
    ) -> Card:
        """Runs a rule, saves the new state with its log entry, and returns the card."""
        scene = self.scene()
        if self.rehearsing or self.stamp:
            rehearsal = rehearse(self.game, scene, lambda game, scene: rule(game, scene, *args, **kwargs))
            if rehearsal.scene.kind != "repost" or not rehearsal.after:
                found = terms.of(rehearsal, self.offer)
                if self.stamp and not found.match(self.stamp):
                    raise TermsChanged(found, found.stamp(self.stamp[0]))
                if self.rehearsing:
                    raise Rehearsed(found)

        def change() -> Change:
            game = characters.dismiss_stand_ins(rule(self.game, scene, *args, **kwargs))
            if not (changed := scene.changed_worlds.items()):
                return Change(game)
            after, before = ((id, new) for id, (_, new) in changed), ((id, old) for id, (old, _) in changed)
            return Change(game, worlds.as_rows(after), json.dumps(worlds.as_rows(before)))

        return await self.commit(scene, await asyncio.to_thread(change) if self.costly else change())

    async def commit(self, scene: Scene, change: Change) -> Card:
        game = change.game or self.game
        if self.approval and scene.kind == "repost":
            scene.kind = "note"  # so that the request is settled all the same
        report = scene.report(game)
        was_open, now_open = (scene.rulebook.open_decisions(state) for state in (self.game, game))
        number = None if scene.secret or scene.kind == "repost" else self.stored.entries + 1
        closed = _closed(was_open, now_open, self.action)
        # The card comes first, so that a fault in it cannot leave a change saved but untold.
        card = await self._with_controls(self._card(game, scene, report, number), game, scene, was_open, now_open)
        card = brevity.brief(card, None if scene.kind == "repost" else scene.position)
        if scene.kind == "repost":
            return card
        entry = Entry(
            position=scene.position,
            number=number,
            kind=scene.kind,
            day=game.day,
            at=real_time.now(),
            actor=self.approval.by if self.approval else scene.actor,
            report=report,
            stores=game.ship.stores if game.ship else None,
            answers=scene.reveals or closed,
            settles=self.approval.request if self.approval else None,
        )
        change = replace(change, game=None if scene.secret else change.game, interaction=self.caller.interaction)
        await campaigns.save(self.db, self.stored, entry, change)
        settles = bool(closed or self.approval) or game.visit.opened != self.game.visit.opened
        ping = card.ping if scene.secret else waits.everyone([], *card.ping, *_befallen(self.game, game, scene))
        throws = () if scene.reveals else report.throws  # those of a secret were made earlier
        return replace(card, ping=ping, throws=throws, upkeep=Upkeep(saved=not scene.secret, settles=settles))

    async def _with_controls(
        self, card: Card, game: Campaign, scene: Scene, was_open: list[Decision], now_open: list[Decision]
    ) -> Card:
        """A decision comes before anything else; without one, the likely next steps."""
        shown = _to_show(was_open, now_open, scene)
        if shown and (pending := await waiting.of_decisions(self.log, game, shown, scene.position)):
            card = with_decisions(card, game, scene, shown, pending).offering(buttons.NUDGE)
            return replace(card, ping=() if scene.kind == "repost" else waits.everyone(pending))
        settled = bool(self.action and self.action.decision and self.action.decision.waits)
        if not scene.secret and scene.kind != "undo":
            steps = likely.after_action(scene.rulebook, self.game, game, scene.report(game), self.action, settled)
            if scene.changed_worlds and game.visit.in_deep_space:
                steps += (port_call.PLACE,)
            card = card.offering(*await self.port_buttons(steps, game, scene))
            card = card.offering(*next_steps.after_action(self.game, game, bool(scene.changed_worlds), self.referee))
        return with_decisions(card, game, scene, shown) if shown else card

    async def again(self) -> "Turn":
        """With the campaign as it stands now."""
        return replace(self, stored=await campaigns.load(self.db, self.stored.server, self.stored.channel))

    async def viewer(self, game: Campaign, with_worlds: bool, scene: Scene | None = None) -> Viewer:
        return Viewer(self.caller.person, self.referee, await self.nearby(game, scene) if with_worlds else [])

    async def port_buttons(self, steps: likely.Steps, game: Campaign, scene: Scene | None = None) -> list[Button]:
        """Make the controls for those of these steps that can work here. `scene` has any worlds yet to be saved."""
        actions = likely.with_variations(rulebook.RULEBOOK, steps)
        viewer = await self.viewer(game, any(action.needs_worlds for action in actions), scene)
        return taps.port_buttons(game, self.scene(), actions, viewer)

    async def nearby(self, game: Campaign, scene: Scene | None = None) -> list[World]:
        """The other worlds within one jump, nearest first."""
        around, reach = hexes.chart_around(game, game.place), (game.ship.jump or 0) if game.ship else 0
        if not around:
            return []
        chart, centre = around
        changed = scene.changed_worlds if scene else {}
        found = [world for world in await self.worlds.around(chart, centre, reach) if world.id not in changed]
        found += [new for _, new in changed.values() if new]
        away = {world.id: hexes.parsecs(centre, point) for world in found if (point := chart.point(world))}
        near = [world for world in found if away.get(world.id, reach + 1) <= reach and world.id != game.here]
        return sorted(near, key=lambda world: (away[world.id], world.label.casefold()))

    def _card(self, game: Campaign, scene: Scene, report: Report, number: int | None) -> Card:
        controls = []
        if scene.secret and scene.kind != "undo" and self.referee:
            controls = [buttons.REVEAL.about(scene.position)]
        notes = []
        if scene.secret:
            notes.append("secret")
        elif number:
            notes.append(f"entry {number}")
        if report.acting_for:
            notes.append(f"{scene.actor.name} for {report.acting_for}")
        if self.approval and self.approval.by != scene.actor:
            notes.append(f"{scene.actor.name} asked, {self.approval.by.name} approved")
        card = Card(report.title, (*report.steps, *scene.hints), report.tone, controls, footer=footer_of(game, *notes))
        if self.away_from_the_table and scene.kind != "repost":
            if not scene.secret:
                return card.plus(aside("The whole table will see this in the log."))
            if scene.thread_secret:
                return card.plus(aside("This stays out of the table's log, unless the referee reveals it."))
        if scene.secret and not self.referee:
            card = replace(card, notice=secrets.notice(game, scene.actor))
        return replace(card, private=scene.secret)

    def view(self, card: Card) -> Card:
        """Signs a card that only shows things."""
        return brevity.brief(replace(card, footer=footer_of(self.game, card.footer)), None)


def _to_show(was_open: list[Decision], now_open: list[Decision], scene: Scene) -> list[Decision]:
    """Those that the action opened, changed or recalled. An undo shows only those that wait."""
    return [
        choice
        for choice in now_open
        if (choice not in was_open or choice.opened in scene.recalled) and (choice.waits or scene.kind != "undo")
    ]


def _closed(was_open: list[Decision], now_open: list[Decision], done: AnyAction | None) -> int | None:
    """Return the log position of the decision that the action settled, so that its stale buttons can say by whom."""
    still_open = {decision.token for decision in now_open}
    closed = [decision for decision in was_open if decision.token not in still_open]
    answered = [decision for decision in closed if done and done.decision and isinstance(decision, done.decision)]
    return next((decision.opened for decision in answered or closed), None)


def _befallen(before: Campaign, after: Campaign, scene: Scene) -> list[Person]:
    """The other users whose characters were arrested, freed, sentenced, given a record or otherwise struck."""
    struck = list(scene.befallen)
    if after.crew is not before.crew:
        was = {member.id: (member.free or member.where, member.records) for member in before.crew}
        now = [(member, (member.free or member.where, member.records)) for member in after.crew]
        struck += [member for member, fate in now if was.get(member.id, fate) != fate]
    return [member.player for member in struck if member.player and member.player.id != scene.actor.id]
