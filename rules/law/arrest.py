"""Take a suspect into custody, and offer what they can do until the trial."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import ceil

from rules.basics import formatting
from rules.basics.formatting import percent
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.dice import checks
from rules.engine.actions import Action, Control, Tap
from rules.engine.decisions import Prompt
from rules.engine.rights import BUSINESS, CLOCK, DECISION, Options, When
from rules.engine.scene import Scene
from rules.engine.steps import Line, vital
from rules.engine.sums import Sum
from rules.engine.terms import Terms
from rules.law import bribery, odds, prison, sentences, trials
from rules.law.bribery import BribeOrder, Bribing
from rules.law.cases import CaseDecision
from rules.money import delays
from rules.money.delays import Delay
from rules.ship import waiting
from rules.state.campaign import Campaign
from rules.state.people import Case, Character, Person

LAWYERS_OFFERED = (1, 2, 3)  # the skill levels that get a button


def take_into_custody(
    game: Campaign, scene: Scene, suspect: Character, why: str, law: int, admin: int | None
) -> Campaign:
    """Open a case against a suspect, and throw for the days until the trial and for the judge's reaction."""
    case = Case(
        stage="custody",
        opened=scene.position,
        pause=scene.position,
        why=why,
        world=game.here,
        until=game.day,
        law=law,
        admin=admin,
    )
    divisor = max(suspect.admin_or(case.admin), 1)
    scene.steps.append(vital(why, "Charge"))
    thrown = scene.throw("Custody", ("law", law))
    days = ceil(thrown.total / divisor)
    divided = f"divided by Admin {divisor} is " if divisor > 1 else ""
    scene.show(thrown.meaning(f"{divided}{formatting.count(days, 'day')} until the trial"))
    if thrown.total % divisor or not suspect.admin_or(case.admin):
        scene.cite("custody")
    thrown, mood = checks.reaction(scene.dice, "Judge", hears_on=checks.JUDGE_HEARS_AN_OFFER)
    scene.show(thrown)
    return game.with_character(suspect.held(replace(case, until=game.day + days, judge=mood)))


def judge_will_listen(case: Case) -> bool:
    """Tell whether the judge will hear a bribe: only before the trial, in a good enough mood, and only once."""
    return case.stage == "custody" and case.judge >= checks.JUDGE_HEARS_AN_OFFER and not case.bribe_refused


@dataclass(frozen=True)
class BribingAJudge(Bribing):
    """State a bribe to a judge. If taken, it frees the suspect with no record; if refused, it adds a count."""

    if_refused: tuple[Fraction, int]  # the chance of walking free after that, and the longest sentence
    case: Case = field(compare=False)

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        suspect = self.briber
        game, taken = self.offer(game, scene)
        if taken:
            scene.headline(f"The judge takes the bribe: {suspect.name} is free, with no record", "good")
            scene.cite("bought-judge")
            game = prison.release(game, scene, suspect, self.case)
            return game.with_character(replace(game.character(suspect.id), case=None))
        scene.headline(f"The judge refuses the bribe: one more count against {suspect.name}", "bad")
        return game.with_character(replace(suspect, case=replace(self.case, bribe_refused=True)))


def plan_a_bribe(game: Campaign, scene: Scene, suspect: Character, case: Case, offer: BribeOrder) -> Terms:
    """Plan a bribe to the judge, or refuse if the judge will not hear it."""
    bribe = bribery.bribe_for(game, scene, suspect, offer, case.law, case.judge, to_judge=True)
    if not judge_will_listen(case):
        reason = "has refused one bribe already" if case.bribe_refused else "will hear no offer"
        raise Refusal(f"{suspect.name}'s judge {reason}. `/status` shows what can still be done.", code="judge_closed")
    if_refused = odds.trial(case.law, suspect.admin_or(case.admin), case.lawyer, True)
    return BribingAJudge(suspect.id, bribe, suspect, if_refused, case)


def hire_lawyer(game: Campaign, scene: Scene, suspect: Character, case: Case, skill: int) -> Campaign:
    """Give the suspect a lawyer of this skill, or none for 0. The fee is not charged until the sentence."""
    if case.stage != "custody":
        raise Refusal(
            f"{suspect.name} has no trial ahead, so a lawyer cannot help. `/status` shows the case.",
            code="no_trial_ahead",
        )
    if skill == case.lawyer:
        raise Refusal(
            f"{suspect.name} already has {_lawyer_in_words(skill)}. `/status` has the trial button.", code="has_lawyer"
        )
    scene.title = scene.title or f"{suspect.name} now has {_lawyer_in_words(skill)}"
    scene.say(
        f"+{skill} at the trial, -{skill} on each count, for {sentences.LAWYER_PERCENT_A_LEVEL * skill}% of the fine",
        "Lawyer",
    )
    return game.with_character(replace(suspect, case=replace(case, lawyer=skill)))


def _lawyer_in_words(skill: int) -> str:
    return f"a lawyer of skill {skill}" if skill else "no lawyer"


class Custody(CaseDecision):
    """Ask a suspect who awaits trial whether to stand trial, bribe the judge or hire a lawyer."""

    stages = ("custody",)

    def prompt(self, game: Campaign) -> Prompt:
        suspect, case = self.suspect(game), self.case
        note = "Any trial leaves a record."
        if judge_will_listen(case):
            walks, years = self.chances(suspect, case.lawyer, bribe_refused=True)
            worst = f", at worst {formatting.count(years, 'year')}" if years else ""
            note = f"Bribe taken: no record. Refused: {percent(walks)} free{worst}."
        due = f"trial on {formatting.date(case.until)}" if case.until > game.day else "the trial is due"
        decider = suspect.player or game.first_referee
        return Prompt(f"{suspect.name}, your call: {due}", decider, [note], suspect.name, self.counsel(suspect))

    def chances(self, suspect: Character, lawyer: int, bribe_refused: bool = False) -> tuple[Fraction, int]:
        """Return the chance of walking free with a lawyer of this skill, and the longest possible sentence."""
        case = self.case
        return odds.trial(case.law, suspect.admin_or(case.admin), lawyer, case.bribe_refused or bribe_refused)

    def worth_hiring(self, suspect: Character) -> list[int]:
        """List the lawyers' skills that give better odds than the level below, unless a lawyer is hired already."""
        skills = () if self.case.lawyer else LAWYERS_OFFERED
        return [skill for skill in skills if self.chances(suspect, skill) != self.chances(suspect, skill - 1)]

    def counsel(self, suspect: Character) -> list[Line]:
        """Say what a lawyer does where none could win, since their buttons then state no odds."""
        skills = self.worth_hiring(suspect)
        if not skills or self.chances(suspect, max(skills))[0]:
            return []
        fee = f"{sentences.LAWYER_PERCENT_A_LEVEL}% of the fine"
        return [Line(f"A lawyer cannot win this, but each level takes a year off the sentence, for {fee}.")]


def _trial_controls(game: Campaign, custody: Custody) -> list[Control]:
    suspect, days = custody.suspect(game), custody.case.until - game.day
    walks, _ = custody.chances(suspect, custody.case.lawyer)
    control = Control(
        label=f"Trial in {formatting.count(days, 'day')}" if days > 0 else "Trial",
        style="usual" if walks else "plain",
        merits=(walks, 0, 0),  # freedom, no record, and cheapness
    )
    return [control]


@dataclass(frozen=True)
class Trial(Terms):
    """State the odds of a trial, the worst that can come of it, and what waiting for it costs."""

    walks: Fraction
    years: int  # the longest sentence
    lawyer: int
    bills: tuple[Sum, ...]  # of the days until the trial. Those days may pass meanwhile without changing the deal
    delay: Delay = field(compare=False)
    custody: Custody = field(compare=False)

    def require(self, game: Campaign, scene: Scene) -> None:
        if self.delay.days:
            remedy = "the referee can force a `/wait`"
            waiting.require_time(game, scene, self.delay.days, False, "Waiting for the trial", remedy)

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        return trials.hold_trial(game, scene, self.custody.suspect(game), self.custody.case)

    def sums(self) -> Sequence[Sum]:
        return self.bills

    def prospect(self, game: Campaign) -> str:
        worst = replace(self.custody.case, sentence=self.years)
        stakes = [f"{percent(self.walks)} walk free"]
        if self.years:
            fine = formatting.credits(sentences.fine(worst))
            stakes.append(f"at worst {formatting.count(self.years, 'year')} or {fine}")
        if self.years and self.lawyer:
            stakes.append(f"fee up to {formatting.credits(sentences.lawyers_fee(worst))}")
        return "; ".join(stakes)

    def details(self, game: Campaign) -> Sequence[Line]:
        return [Line(self.prospect(game), "Trial"), *self.delay.details(game)]

    def deed(self, game: Campaign) -> str:
        return f"to wait for {self.custody.suspect(game).name}'s trial"


def _stand_trial(game: Campaign, scene: Scene, tap: Tap[Custody]) -> Terms:
    """Stand trial, after waiting for its day."""
    suspect, case = tap.about.suspect(game), tap.about.case
    scene.act_for(suspect)
    walks, years = tap.about.chances(suspect, case.lawyer)
    delay = delays.of(game, scene, max(case.until - game.day, 0))
    return Trial(walks, years, case.lawyer, delay.sums, delay, tap.about)


def _is_not_yet_due(game: Campaign, person: Person, options: Options) -> bool:
    custody: Custody = options[DECISION]
    return custody.case.until > game.day


def _judge_bribe_controls(game: Campaign, custody: Custody) -> list[Control]:
    suspect, case = custody.suspect(game), custody.case
    worthwhile = {}
    if judge_will_listen(case):
        walks, _ = custody.chances(suspect, case.lawyer, bribe_refused=True)
        for bribe in bribery.worth_offering(game, suspect, case.law, case.judge, to_judge=True):
            taken, cost = odds.bribe_taken(bribe)
            merits = (taken + (1 - taken) * walks, taken, -cost)
            worthwhile[bribe.level] = Control(merits=merits)
    return bribery.controls(worthwhile)


def _bribe(game: Campaign, scene: Scene, tap: Tap[Custody]) -> Terms:
    """Bribe the judge."""
    return plan_a_bribe(game, scene, tap.about.suspect(game), tap.about.case, BribeOrder(tap.control.variant or 1))


def _lawyer_controls(game: Campaign, custody: Custody) -> list[Control]:
    worthwhile = custody.worth_hiring(custody.suspect(game))
    return [Control(f"Lawyer {skill}", variant=skill, shown=skill in worthwhile) for skill in LAWYERS_OFFERED]


@dataclass(frozen=True)
class Hiring(Terms):
    """State a lawyer's skill, and the chance of walking free with their help."""

    skill: int
    walks: Fraction
    custody: Custody = field(compare=False)

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        return hire_lawyer(game, scene, self.custody.suspect(game), self.custody.case, self.skill)

    def prospect(self, game: Campaign) -> str:
        return "" if self.custody.counsel(self.custody.suspect(game)) else self.details(game)[0].text

    def details(self, game: Campaign) -> Sequence[Line]:
        fee = f"{sentences.LAWYER_PERCENT_A_LEVEL * self.skill}% of any fine"
        return [Line(f"{percent(self.walks)} walk free, for {fee}", f"Lawyer {self.skill}")]


def _hire(game: Campaign, scene: Scene, tap: Tap[Custody]) -> Terms:
    """Hire a lawyer for the trial."""
    suspect, skill = tap.about.suspect(game), tap.control.variant or 0
    scene.act_for(suspect)
    return Hiring(skill, tap.about.chances(suspect, skill)[0], tap.about)


_WHEN_DUE = BUSINESS.but(When("before it is due", CLOCK, _is_not_yet_due))  # an early trial moves the clock
STAND_TRIAL = Action("trial", "Trial", _WHEN_DUE, _stand_trial, _trial_controls, Custody)
BRIBE_THE_JUDGE = Action("bribe", "Bribe", BUSINESS, _bribe, _judge_bribe_controls, Custody)
HIRE_A_LAWYER = Action("lawyer", "Lawyer", BUSINESS, _hire, _lawyer_controls, Custody)
