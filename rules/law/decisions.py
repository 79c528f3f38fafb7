"""Every open choice, with the odds, price and stakes of each option."""

from dataclasses import dataclass, replace
from fractions import Fraction

from rules.core import formatting
from rules.core.formatting import percent
from rules.core.state.campaign import Campaign
from rules.core.state.people import Case, Character, Person
from rules.core.state.vessel import Inspection
from rules.law import arrest, bribery, odds, patrols, sentences, throws
from rules.law.throws import BRIBE_LEVELS, Bribe
from rules.money import purse

LAWYERS_OFFERED = (1, 2, 3)


@dataclass(frozen=True)
class Option:
    action: str
    label: str
    prospect: str = ""
    pause: int | None = None  # where it answers an earlier log position than its decision


@dataclass(frozen=True)
class Decision:
    pause: int
    heading: str  # empty where nobody has to decide, and the referee merely may overrule
    decider: Person | None
    options: tuple[Option, ...]
    notes: tuple[str, ...] = ()
    about: str = ""


def pauses(game: Campaign) -> dict[int, object]:
    """Each open choice by its log position. A card shows those that it changed."""
    found: dict[int, object] = {member.case.pause: member.case for member in game.crew if member.case}
    if game.inspection:
        found[game.inspection.pause] = game.inspection
    if game.doomed:
        found[game.doomed] = game.doomed
    return found


def decisions(game: Campaign, among: set[int] | None = None) -> list[Decision]:
    def wanted(pause: int | None) -> bool:
        return pause is not None and (among is None or pause in among)

    found = []
    if game.doomed and wanted(game.doomed):
        options = (
            Option("confirm", "Ship lost", "the ship is gone; the fate of those aboard is yours to tell"),
            Option("overrule", "Overrule", "an ordinary misjump, rolled now"),
        )
        found.append(Decision(game.doomed, "Referee, is the ship lost?", _referee(game), options))
    if game.inspection and wanted(game.inspection.pause):
        found.append(_inspection(game, game.inspection))
    return found + [
        _case(game, member, member.case) for member in game.crew if member.case and wanted(member.case.pause)
    ]


def _referee(game: Campaign) -> Person | None:
    return game.referees[0] if game.referees else None


def _bribes(game: Campaign, briber: Character, law: int, mood: int, to_judge: bool = False) -> list[Bribe]:
    """A button for each level within the skill, or for level 1 without any."""
    levels = BRIBE_LEVELS[: max(briber.bribery, 1)]
    bribes = [Bribe(level, briber.bribery, law, mood, to_judge) for level in levels]
    return [bribe for bribe in bribes if bribery.affordable(game, bribe)]


def bribe_in_words(bribe: Bribe) -> str:
    return f"{percent(odds.bribe_taken(bribe)[0])} taken, for {formatting.credit_range(*bribe.prices)}"


def prospect_in_words(prospect: odds.Prospect) -> str:
    endings = {"all clear": prospect.all_clear, "lots lost": prospect.lose_lots, "arrest": prospect.arrest}
    return ", ".join(f"{percent(chance)} {ending}" for ending, chance in endings.items())


def _bribe_option(bribe: Bribe, stakes: str = "") -> Option:
    return Option(f"bribe:{bribe.level}", f"Bribe {bribe.level}", bribe_in_words(bribe) + stakes)


def _inspection(game: Campaign, inspection: Inspection) -> Decision:
    presenter, terms = game.character(inspection.presenter), throws.terms_of(game, inspection)
    decision = Decision(inspection.pause, f"{presenter.name}, your call", presenter.player or _referee(game), ())
    if inspection.stage == "boarding":
        law = patrols.law_of(game, inspection)
        prospect = "the law level is unknown: give it as in `/encounter law:7`"
        if law is not None:
            passed, critical = odds.boarding(law, terms.admin)
            failed = 1 - passed - critical
            prospect = f"{percent(passed)} they leave, {percent(failed)} a flag, {percent(critical)} naval arrest"
        return replace(decision, options=(Option("board", "Let them board", prospect),))
    bribes = _bribes(game, presenter, terms.law, inspection.mood)
    if inspection.stage == "patrol_offer":
        options = [Option("accept", "Accept the flag", "customs will look at every lot"), *map(_bribe_option, bribes)]
        notes = ["A refused bribe means the flag, and years in the navy's brig."]
    else:
        options = [Option("inspect", "Submit", prospect_in_words(odds.submitting(terms, inspection.lots)))]
        options += [
            _bribe_option(bribe, f"; {percent(odds.bribing(terms, inspection.lots, bribe).arrest)} arrest")
            for bribe in bribes
        ]
        failure = ", and any failure is an arrest" * (game.house.refused_bribe == "arrest")
        notes = [f"A refused bribe takes its level off each lot's check{failure}."]
    if not bribes:
        notes = ["The purse cannot cover a bribe."]
    best = max(game.aboard, key=lambda member: member.bribery, default=presenter)
    if best.bribery > presenter.bribery and (better := _bribes(game, best, terms.law, inspection.mood)):
        notes.append(
            f"{best.name} (Bribery {best.bribery}) could `/bribe` instead: level 1 is {bribe_in_words(better[0])}."
        )
    return replace(decision, options=tuple(options), notes=tuple(notes))


def _case(game: Campaign, suspect: Character, case: Case) -> Decision:
    overrule = Option("overrule", "Overrule", pause=case.opened)
    if case.stage == "custody":
        options = (*_before_trial(game, suspect, case), overrule)
        due = f"trial on {formatting.date(case.until)}" if case.until > game.day else "the trial is due"
        bribe = " A bribe that is taken leaves none; one that is refused is one more count."
        notes = ("Any trial leaves a record." + bribe * arrest.judge_will_listen(case),)
        return Decision(
            case.pause,
            f"{suspect.name}, your call: {due}",
            suspect.player or _referee(game),
            options,
            notes,
            suspect.name,
        )
    if case.stage == "sentencing":
        options = (*_sentences(game, case), overrule)
        return Decision(case.pause, f"Referee, {suspect.name}'s sentence", _referee(game), options, about=suspect.name)
    return Decision(case.pause, "", None, (overrule,), about=suspect.name)


def _before_trial(game: Campaign, suspect: Character, case: Case) -> list[Option]:
    def chances(lawyer: int, bribe_refused: bool = case.bribe_refused) -> tuple[Fraction, int]:
        return odds.trial(case.law, suspect.admin_or(case.admin), lawyer, bribe_refused)

    def prospect(lawyer: int) -> str:
        walks, years = chances(lawyer)
        worst = replace(case, sentence=years, lawyer=lawyer)
        stakes = [f"{percent(walks)} walk free"]
        if years and lawyer == case.lawyer:
            stakes.append(f"at worst {formatting.count(years, 'year')} or {formatting.credits(sentences.fine(worst))}")
        if years and lawyer:
            stakes.append(f"fee up to {formatting.credits(sentences.lawyers_fee(worst))}")
        return "; ".join(stakes)

    days = case.until - game.day
    options = [
        Option("trial", f"Trial in {formatting.count(days, 'day')}" if days > 0 else "Trial", prospect(case.lawyer))
    ]
    if arrest.judge_will_listen(case):
        refused = f". If refused, {percent(chances(case.lawyer, bribe_refused=True)[0])} walk free"
        options += [_bribe_option(bribe, refused) for bribe in _bribes(game, suspect, case.law, case.judge, True)]
    helpful = [skill for skill in LAWYERS_OFFERED if not case.lawyer and chances(skill) != chances(skill - 1)]
    options += [Option(f"lawyer:{skill}", f"Lawyer {skill}", prospect(skill)) for skill in helpful]
    return options


def _sentences(game: Campaign, case: Case) -> list[Option]:
    fine, fee = sentences.fine(case), sentences.lawyers_fee(case)

    def cost(amount: int) -> str:
        lawyer = f", and {formatting.credits(fee)} to the lawyer" if fee else ""
        short = f"; a debt of {formatting.credits(amount - (game.cash or 0))}" if not purse.covers(game, amount) else ""
        return lawyer + short

    paying = Option("fine", "Fine", formatting.credits(fine) + cost(fine + fee))
    if case.debt_offered and not purse.covers(game, fine + fee):
        paying = replace(paying, action="confirm", label="Confirm the debt")
    return [paying, Option("prison", "Prison", formatting.count(case.sentence, "year") + cost(fee))]
