"""List the choices that a life offers, each with its odds, and make them all at once for a quick character."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from operator import attrgetter, methodcaller

from rules.basics import formatting
from rules.basics.records import replace
from rules.careers import living, table, throws
from rules.careers.living import Living
from rules.careers.table import Career
from rules.dice.sources import Dice
from rules.dice.throws import throw
from rules.state.campaign import Campaign
from rules.state.life import Life

QUICK_TERMS = 4
ADVANCED_EDU = 8  # the least for the table of advanced education


@dataclass(frozen=True)
class Choice:
    """Hold one thing that can be chosen. Those with the same `key` share a select, and any other is a button."""

    key: str
    value: str  # empty for a button
    label: str
    prospect: Callable[[], str]  # its odds and what it gives, which a quick character has no need of
    make: Callable[[Living], None]


def _schooling(game: Campaign, life: Life) -> list[Choice]:
    taught = {kind: living.taught(game, life, kind) for kind in living.SCHOOLING}
    return [
        Choice("school", kind, kind, partial(_skills_in_words, game, skills), methodcaller("be_schooled", kind))
        for kind, skills in taught.items()
    ]


def _skills_in_words(game: Campaign, entries: Iterable[str]) -> str:
    return ", ".join(entry if table.raised_score(entry) else str(living.named(game, entry)) for entry in entries)


def _entering(game: Campaign, life: Life, career: Career, key: str, value: str, label: str) -> Choice:
    odds = partial(throws.term_in_words, game, life, career, None)
    return Choice(key, value, label, odds, methodcaller("apply_to", career))


def _careers(game: Campaign, life: Life) -> list[Choice]:
    *others, drifter = table.careers(game)
    left = {service.career for service in life.sheet.careers}
    open_now = [drifter, *(career for career in others if career.name not in left)]
    found = [
        _entering(game, life, each, "career", each.name, each.name) for each in sorted(open_now, key=attrgetter("name"))
    ]
    return [*found, Choice("finish", "", "Stop here", str, methodcaller("stop"))] if life.terms else found


def _fallbacks(game: Campaign, life: Life) -> list[Choice]:
    drift = _entering(game, life, table.careers(game)[-1], "drift", "", "Drift")
    if life.was_drafted or not set(living.DRAFT) <= {career.name for career in table.careers(game)}:
        return [drift]
    return [drift, Choice("draft", "", "The draft", partial(_draft_in_words, game, life), Living.be_drafted)]


def _draft_in_words(game: Campaign, life: Life) -> str:
    survival = sum(throws.odds(game, life, table.find(game, name), "Survival") for name in living.DRAFT) / Fraction(6)
    return f"one of the six services, and {formatting.percent(survival)} to survive"


def _training(game: Campaign, life: Life) -> list[Choice]:
    tables = table.find(game, life.service.career).tables
    names = table.SKILL_TABLES[: 4 if life.sheet.characteristics.EDU >= ADVANCED_EDU else 3]
    return [
        Choice(
            name.lower(), "", name, partial(_skills_in_words, game, tables[name].values()), methodcaller("train", name)
        )
        for name in names
    ]


def _after_a_term(game: Campaign, life: Life) -> list[Choice]:
    career, benefits = table.find(game, life.service.career), living.benefit_throws(life)
    odds = partial(throws.term_in_words, game, life, career, life.service.rank)
    stay = [] if life.next_term == "refused" else [Choice("stay", "", "Another term", odds, Living.serve)]
    most_cash = min(benefits, living.MOST_CASH_THROWS - life.cash_throws)
    leave = [
        Choice(
            "leave",
            str(cash) if most_cash else "",
            f"{cash} in cash, {benefits - cash} in kind" if most_cash else "Muster out",
            partial(_benefits_in_words, career, cash, benefits - cash),
            methodcaller("muster_out", cash),
        )
        for cash in range(most_cash, -1, -1)
    ]
    return stay if life.next_term == "forced" else stay + leave


def _benefits_in_words(career: Career, cash: int, in_kind: int) -> str:
    sums = list(map(int, career.tables["Cash"].values()))
    parts = [formatting.credit_range(cash * min(sums), cash * max(sums))] if cash else []
    parts += [", ".join(dict.fromkeys(career.tables["Benefits"].values()))] if in_kind else []
    return "; ".join(parts) or "with no benefits"


_BY_STAGE = {
    "schooling": _schooling,
    "career": _careers,
    "rejected": _fallbacks,
    "training": _training,
    "term over": _after_a_term,
}


def of(game: Campaign, life: Life) -> list[Choice]:
    """List what can be chosen now, which is nothing once the life is done."""
    return _BY_STAGE[life.stage](game, life) if life.stage != "done" else []


def make(game: Campaign, dice: Dice, life: Life, choice: Choice) -> Life:
    choice.make(lived := Living(game, dice, life))
    return lived.life


def quick(game: Campaign, dice: Dice, name: str, career: str | None, terms: int | None) -> Life:
    """Live a whole life: try for one career, stay as long as it allows, and drift for any terms that are left."""
    life = living.begin(game, dice, name, career, terms or QUICK_TERMS)
    if not life.wanted:
        thrown = replace(throw(dice, "Which career", count=1), on_card=False)
        suited = _best_suited(game, life)
        life = replace(life, wanted=suited[(thrown.total - 1) % len(suited)].name, throws=(*life.throws, thrown))
    while life.stage != "done":
        life = make(game, dice, life, _sensible(game, life))
    return life


def _best_suited(game: Campaign, life: Life) -> list[Career]:
    """List the careers by the chance of getting in and surviving a term, with the best first and the Drifter last."""
    *others, drifter = table.careers(game)

    def chance_of_a_term(career: Career) -> Fraction:
        return throws.odds(game, life, career, "Qualification") * throws.odds(game, life, career, "Survival")

    return [*sorted(others, key=chance_of_a_term, reverse=True), drifter]


def _sensible(game: Campaign, life: Life) -> Choice:
    """Drift when out of work, stay while allowed, take half the benefits in cash, and vary the skills."""
    if life.stage == "career":
        return _entering(game, life, table.careers(game)[-1], "career", "", "")
    offered = of(game, life)
    if life.stage == "schooling":
        return offered[sum(life.throws[-1].faces) % len(offered)]
    if life.stage == "training":
        return offered[(1, 2, 1, 0, 2, -1)[(life.terms + life.skill_throws) % 6]]
    if life.stage == "term over" and offered[0].key != "stay":
        return offered[max(len(offered) - 1 - (living.benefit_throws(life) + 1) // 2, 0)]
    return offered[0]
