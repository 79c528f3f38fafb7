"""Run a rule, which is the first of an action's three steps. This needs no database and no Discord.

The second step, `bot/views/outcomes.py`, presents the outcome as a card. The third, `bot/dispatch/saving.py`, saves it.
"""

from collections.abc import Sequence

from rules.basics import formatting
from rules.basics.records import quick
from rules.campaign import fates, rulebook
from rules.dice.sources import ScriptedDice
from rules.dice.throws import Throw
from rules.engine import manual
from rules.engine.actions import AnyAction
from rules.engine.decisions import Decision
from rules.engine.reports import EntryKind, Moment, Report
from rules.engine.scene import Audience, ChangedWorlds, Rule, Scene
from rules.engine.steps import Line, Step, vital, with_typed_faces
from rules.money import ledger
from rules.people import characters
from rules.ship import low_berths
from rules.state.campaign import Campaign
from rules.state.people import Character, Person


@quick
class Outcome:
    """Hold everything that came of running one rule."""

    before: Campaign
    after: Campaign
    actor: Person
    position: int  # in the log
    action: AnyAction | None  # the one that was tapped, or that does the same as the typed command
    kind: EntryKind
    audience: Audience
    report: Report  # what happened, as the log keeps it
    hints: tuple[Step, ...]  # more lines for the card alone
    changed_worlds: ChangedWorlds
    to_decide: tuple[Decision, ...]  # the decisions that it opened, changed or asked to see again
    settled: Decision | None  # the decision that it closed
    answers: int | None  # the log position of the secret that it reveals, or of the note that it unpins
    affected: tuple[Person, ...]  # the other users to whose characters something happened
    working_at: int | None = None  # for a repost: the log position of the entry that has its dice
    typed_faces: int = 0  # how many of the faces that the actor gave with `/dice` it used
    moments: tuple[Moment, ...] = ()  # where it leaves the port call
    offers: Sequence[tuple[AnyAction, str]] = ()  # lasting actions for its card, and what each is about

    @property
    def is_secret(self) -> bool:
        return self.audience != "table"

    @property
    def is_logged(self) -> bool:
        return self.kind != "repost"

    @property
    def has_news_to_decide(self) -> bool:
        return any(decision.is_news_at(self.position) for decision in self.to_decide)

    @property
    def next_steps(self) -> Sequence[AnyAction]:
        """List the steps to offer next. There are none after a secret or an undo, or while anything waits."""
        book = rulebook.of(self.after)
        if not self.moments or self.is_secret or self.kind == "undo" or book.holds_up(self.after):
            return []
        return [] if any(decision.waits for decision in self.to_decide) else book.offered_at(*self.moments)


def run(
    game: Campaign, scene: Scene, rule: Rule, action: AnyAction | None = None, typed: Sequence[int] = ()
) -> Outcome:
    """Run a rule, and sum up what it did. Raise Refusal if the rule does. The dice show the `typed` faces first."""
    if own_dice := ScriptedDice(typed, then=scene.dice) if typed else None:
        scene.dice = own_dice
    after = rule(game, scene)
    for follow_up in scene.hooks.after_any_change if scene.kind == "change" and scene.audience == "table" else ():
        after = follow_up(after, scene)
    after = characters.dismiss_stand_ins(after)
    if used := own_dice.drawn[: len(typed)] if own_dice else []:
        faces = formatting.shorten(" ".join(map(str, used)), 40)
        told = vital(
            f"{formatting.count(len(used), 'face')} thrown at the table, and shown in round brackets: {faces}."
        )
        scene.steps = [told, *with_typed_faces(scene.steps, len(used))]
    was_open, now_open = (rulebook.of(each).open_decisions(each) for each in (game, after))
    return Outcome(
        before=game,
        after=after,
        actor=scene.actor,
        position=scene.position,
        action=action,
        kind=scene.kind,
        audience=scene.audience,
        report=_report(game, after, scene),
        hints=tuple(scene.hints),
        changed_worlds=scene.changed_worlds,
        to_decide=_to_decide(was_open, now_open, scene),
        settled=_settled(was_open, now_open, action),
        answers=scene.facts.answers,
        affected=_affected(game, after, scene),
        working_at=scene.facts.working_at,
        typed_faces=len(used),
        moments=_moments(after, scene, action),
        offers=scene.facts.offers,
    )


def _moments(after: Campaign, scene: Scene, action: AnyAction | None) -> tuple[Moment, ...]:
    """Return the moments that the rule reached, or else the one that follows any answer to a decision."""
    if after.visit.in_deep_space and scene.kind == "change":
        return () if scene.facts.hostile else ("deep space",)
    return scene.facts.moments or (("answer",) if action and action.decision and action.decision.waits else ())


def _report(before: Campaign, game: Campaign, scene: Scene) -> Report:
    lead = scene.meaning, ledger.purse_in_words(scene.postings, game.cash or 0) if scene.postings else ""
    return Report(
        title=_title(scene),
        tone=scene.tone,
        steps=(
            *map(Line, filter(None, lead)),
            *scene.steps,
            *(manual.citation(ruling, game.house) for ruling in scene.rulings),
        ),
        postings=tuple(scene.postings),
        acting_for=scene.facts.acting_for,
        mark=scene.facts.mark,
        patrol=scene.facts.patrol,
        hostile=scene.facts.hostile,
        foe=scene.facts.foe,
        pinned=scene.facts.pinned,
        opinion=scene.facts.opinion,
        news=tuple(scene.facts.news),
        fates=(*scene.facts.fates, *fates.between(before, game)) if scene.kind == "change" else (),
        is_minor=scene.facts.is_minor,
        reverses=scene.facts.reverses,
    )


def _title(scene: Scene) -> str:
    """Return the card's title, adding any natural 2 that it does not mention.

    Low berth throws are ignored, since among so many a natural 2 is to be expected.
    """
    throws = [step for step in scene.steps if isinstance(step, Throw)]
    natural_2 = next(
        (
            each
            for each in throws
            if each.on_card and each.is_2d and each.natural == 2 and each.group != low_berths.GROUP
        ),
        None,
    )
    if not natural_2 or "natural 2" in scene.title:
        return scene.title
    return f"{scene.title} (natural 2: {natural_2.label})" if len(throws) > 1 else f"{scene.title} (natural 2)"


def _to_decide(was_open: Sequence[Decision], now_open: Sequence[Decision], scene: Scene) -> tuple[Decision, ...]:
    """List the decisions to show. An undo shows only those that the game waits for."""
    to_show = [each for each in now_open if each not in was_open or each.opened in scene.facts.recalled]
    return tuple(each for each in to_show if each.waits or scene.kind != "undo")


def _settled(was_open: Sequence[Decision], now_open: Sequence[Decision], action: AnyAction | None) -> Decision | None:
    """Return the decision that the action answered, or else any that it closed in passing."""
    still_open = {decision.token for decision in now_open}
    closed = [decision for decision in was_open if decision.token not in still_open]
    answered = [decision for decision in closed if action and action.decision and isinstance(decision, action.decision)]
    return next(iter(answered or closed), None)


def _affected(before: Campaign, after: Campaign, scene: Scene) -> tuple[Person, ...]:
    """List the other users whose characters were arrested, freed, sentenced, given a record or otherwise affected."""
    changed = characters.changed(before, after)
    affected = scene.facts.affected + [new for old, new in changed if _worth_a_ping(old) != _worth_a_ping(new)]
    return tuple(member.player for member in affected if member.player and member.player.id != scene.actor.id)


def _worth_a_ping(member: Character) -> object:
    """Sum up what a character's player must be told of: where they are held, whether they live, and their records."""
    return member.free or member.where, member.dead, member.records
