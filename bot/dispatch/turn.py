"""Define the turn, which every handler is given so that it can read the campaign and play a rule."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, ClassVar, Concatenate, ParamSpec

from bot import errors
from bot.cards import brevity, taps
from bot.cards.card import Card, footer_of
from bot.cards.controls import Button
from bot.dispatch import saving, waiting
from bot.dispatch.authority import Authority
from bot.dispatch.callers import Caller
from bot.dispatch.promises import NeedsApproval, Promise
from bot.dispatch.saving import Approval
from bot.storage import campaigns, typed_dice, worlds
from bot.storage.campaigns import UndoCopy
from bot.storage.database import Database
from bot.storage.documents import Entry
from bot.storage.entries import Log
from bot.storage.recent import Stored
from bot.views.outcomes import CardContext, present
from rules.basics.records import quick, replace, shortcut
from rules.basics.refusal import Refusal
from rules.campaign import outcomes, rulebook
from rules.campaign.outcomes import Outcome
from rules.dice.sources import Dice, NoDice
from rules.engine.actions import AnyAction
from rules.engine.controls import Viewer
from rules.engine.decisions import Decision
from rules.engine.reports import SavedCommand
from rules.engine.rulebook import Rulebook
from rules.engine.scene import Audience, ChangedWorlds, Rule, Scene
from rules.engine.terms import Plain, Terms, act_on
from rules.people import characters
from rules.state.campaign import Campaign
from rules.state.people import Person
from rules.state.world import World
from rules.worlds import hexes

Options = ParamSpec("Options")


@quick
class Turn:
    """Hold one user's command or press, with the campaign as it was loaded and the means to change it."""

    caller: Caller
    stored: Stored  # the campaign, as loaded from the database
    db: Database
    dice: Dice
    map_address: str  # the URL of Traveller Map
    job_of: Callable[[SavedCommand, Person], Any]  # rebuilds the Job that a request saved, for its asker
    costly: bool = False  # the rule is slow, so it runs in a thread
    action: AnyAction | None = None  # the action of the rules that is being done
    promise: Promise = Promise()  # what the card of the button or the request said
    approval: Approval | None = None  # the caller asked for this, and their request is being settled
    read: str = ""  # what the command's reader found in its file or text

    # Playing a rule, in three steps.

    async def play(
        self,
        rule: Callable[Concatenate[Campaign, Scene, Options], Campaign],
        *args: Options.args,
        **kwargs: Options.kwargs,
    ) -> Card:
        """Run a rule with these arguments, present its outcome, save it, and return the card.

        A request for it can show only its options, so it may then move no money. Use `agree` for one that does.
        """

        def with_arguments(game: Campaign, scene: Scene) -> Campaign:
            return rule(game, scene, *args, **kwargs)

        errors.log.debug("rule %s.%s", rule.__module__, getattr(rule, "__qualname__", rule))
        if self.promise.is_wanted or (self.approval and self.promise.stamp is not None):
            return await self.agree(lambda game, scene: Plain(with_arguments))
        return await self.carry_out(self.scene(), with_arguments)

    async def agree(
        self,
        plan: Callable[Concatenate[Campaign, Scene, Options], Terms],
        *args: Options.args,
        **kwargs: Options.kwargs,
    ) -> Card:
        """Plan an action with these arguments, and play it if its terms are those that its card showed."""
        errors.log.debug("rule %s.%s", plan.__module__, getattr(plan, "__qualname__", plan))
        scene = self.scene()
        terms = plan(self.game, scene, *args, **kwargs)
        await self.require_as_promised(scene, terms)
        turn = replace(self, costly=True) if terms.is_slow else self
        return await turn.carry_out(scene, partial(act_on, terms))

    async def require_as_promised(self, scene: Scene, terms: Terms) -> None:
        """Refuse terms that cannot be met, and stop the job if they have changed or must first be approved."""
        terms.require(self.game, scene)
        right = None if self.authority.has_approval else terms.right(self.game)
        if right and self.authority.must_ask(right, {}, "do that"):
            raise NeedsApproval
        self.promise.check(terms, await self._typed_faces(), is_approval=self.approval is not None)

    async def carry_out(self, scene: Scene, rule: Rule) -> Card:
        """Run a rule with the dice, present its outcome, save it, and return the card."""
        run = partial(self.run, rule, scene, await self._typed_faces())
        return await self.publish(await asyncio.to_thread(run) if self.costly else run())

    async def _typed_faces(self) -> list[int]:
        """List the faces that the user has given with `/dice` for their next throw."""
        if self.game.house.own_dice == "off":
            return []
        return await typed_dice.waiting(self.db, self.stored.id, self.caller.person.id)

    def run(self, rule: Rule, scene: Scene | None = None, typed: Sequence[int] = ()) -> Outcome:
        """Run a rule on the loaded campaign, and save nothing. `typed` has the faces of the user's own dice."""
        outcome = outcomes.run(self.game, replace(scene or self.scene(), dice=self.dice), rule, self.action, typed)
        # Only a log entry settles a request, so an approved action is logged even if it just shows something.
        return replace(outcome, kind="note") if self.approval and not outcome.is_logged else outcome

    async def publish(self, outcome: Outcome, undoing: UndoCopy | None = None) -> Card:
        """Present an outcome and then save it, so that a fault in the card cannot leave a change saved but untold."""
        report = outcome.report
        errors.log.debug(
            "ran: a %s, %d throw(s), %d posting(s)", outcome.kind, len(report.throws), len(report.postings)
        )
        card = present(outcome, await self._card_context(outcome))
        await saving.save(self.db, self.stored, outcome, self.caller.interaction, self.approval, undoing)
        if outcome.is_logged:
            errors.log.debug("saved at position %d", outcome.position)
        return card

    async def _card_context(self, outcome: Outcome) -> CardContext:
        """Fetch what an outcome's card needs from the database."""
        steps = outcome.next_steps
        lapsing = await self.open_requests() if outcome.after.vessel.departed > self.game.vessel.departed else []
        return CardContext(
            await self.viewer(outcome.after, any(step.needs_worlds for step in steps), outcome.changed_worlds),
            saving.entry_number(self.stored, outcome),
            steps,
            await waiting.of_decisions(self.log, outcome.after, outcome.to_decide, outcome.position),
            self.approval.by if self.approval else None,
            self.away_from_the_table,
            [request for request in lapsing if not self.approval or request.position != self.approval.request],
        )

    def scene(self) -> Scene:
        """Return a blank scene for this user's next action. It has no dice until a rule is run with it."""
        user, position = self.caller.person, self.stored.position + 1
        return Scene(self.rulebook, NoDice(), user, position, self.authority.permit, characters.doer(self.game, user))

    # Showing things.

    def view(self, card: Card, **subject: str) -> Card:
        """Finish the card of a job that only reads. Its later pages are made by running that job again.

        Anyone may turn a page, so `subject` gives the options that were left to default to this user's own character.
        """
        return replace(self.with_footer(card), is_view=True, subject=subject)

    def with_footer(self, card: Card) -> Card:
        """Finish a card that has no log entry: add the campaign's footer, and put its rulings behind Why."""
        return brevity.brief(replace(card, footer=footer_of(self.game, card.footer)), None)

    async def port_buttons(self, actions: Sequence[AnyAction]) -> list[Button]:
        """Make the controls for these steps of a port call, leaving out any that cannot work just now."""
        viewer = await self.viewer(self.game, any(action.needs_worlds for action in actions))
        return taps.buttons_for(self.game, self.scene(), actions, viewer)

    async def viewer(self, game: Campaign, with_worlds: bool, unsaved: ChangedWorlds | None = None) -> Viewer:
        """Describe the user for a card's controls, with the worlds in range if those are needed."""
        return Viewer(self.caller.person, self.referee, await self.nearby(game, unsaved) if with_worlds else [])

    # The campaign, and who is playing it.

    # The state as it was loaded. Playing a rule does not update it; see `reloaded`.
    game: ClassVar[Campaign] = shortcut("stored.game")

    @property
    def rulebook(self) -> Rulebook:
        return rulebook.of(self.game)

    @property
    def worlds(self) -> worlds.Worlds:
        return worlds.Worlds(self.db, self.stored.id)

    @property
    def log(self) -> Log:
        return Log(self.db, self.stored.id)

    @property
    def authority(self) -> Authority:
        return Authority(self.caller, self.stored, has_approval=self.promise.is_wanted or self.approval is not None)

    @property
    def referee(self) -> bool:
        """Tell whether the caller is a referee."""
        return self.authority.is_referee

    @property
    def open_decisions(self) -> Sequence[Decision]:
        return self.rulebook.open_decisions(self.game)

    async def open_requests(self) -> list[Entry]:
        """List the unsettled requests made since the ship last left port, oldest first."""
        return await self.log.open_requests(self.game.vessel.departed)

    async def reloaded(self) -> "Turn":
        """Return this turn with the campaign as it stands now."""
        return replace(self, stored=await campaigns.load(self.db, self.stored.server, self.stored.channel))

    def as_asker(self, asker: Person) -> "Turn":
        """Return this turn as it would be for the user who made a request."""
        return replace(self, caller=replace(self.caller, person=asker, manages_server=False), promise=Promise())

    async def nearby(self, game: Campaign, unsaved: ChangedWorlds | None = None) -> list[World]:
        """List the other worlds within one jump, nearest first. `unsaved` holds changes not yet in the database."""
        reach = (game.ship.design.jump or 0) if game.ship else 0
        search, known = (game.place, game.sectors, reach), self.stored.nearby
        if not unsaved and (found := known.get(search)) is not None:
            return found
        found = await self._within(reach, game, unsaved or {})
        if not unsaved:
            known.clear()
            known[search] = found
        return found

    async def _within(self, reach: int, game: Campaign, unsaved: ChangedWorlds) -> list[World]:
        if not (around := hexes.chart_around(game, game.place)):
            return []
        chart, centre = around
        found = [world for world in await self.worlds.around(chart, centre, reach) if world.id not in unsaved]
        found += [new for _, new in unsaved.values() if new]
        distances = {world.id: hexes.parsecs(centre, point) for world in found if (point := chart.point(world))}
        near = [world for world in found if distances.get(world.id, reach + 1) <= reach and world.id != game.here]
        return sorted(near, key=lambda world: (distances[world.id], world.label.casefold()))

    @property
    def away_from_the_table(self) -> bool:
        """Tell whether this is a private thread, which the rest of the campaign's table cannot see."""
        return self.caller.in_private_thread and self.stored.channel != self.caller.channel

    def audience(self, secret: bool = False) -> Audience:
        """Say who learns of a roll or a note. In a private thread it is kept from the rest of the table."""
        return "referee" if secret else "thread" if self.away_from_the_table else "table"

    def require_on(self, subject: Rulebook) -> None:
        """Refuse a command of a subject that a house rule has switched off."""
        if subject.switch and rulebook.setting(self.game, subject.switch) == "off":
            raise Refusal(
                f"The house rule {subject.switch.name} is off here. The referee sets it with `/campaign rule`.",
                code="switched_off",
            )

    def require_at_the_table(self, what: str) -> None:
        """Refuse in a private thread something that the whole table must see. `what` names it in the refusal."""
        if self.away_from_the_table:
            raise Refusal(
                f"{what} is for the whole table, and this thread is private. Do it in the game's channel.",
                code="private_thread",
            )
