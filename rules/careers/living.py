"""Live a life term by term, following chapter 1 of the Cepheus Engine System Reference Document."""

from collections.abc import Sequence
from typing import Any

from rules.basics import formatting, limits, parsing, skill_names
from rules.basics.records import replace
from rules.basics.skill_names import SkillName
from rules.careers import table, throws
from rules.careers.table import HIGHEST_RANK, Career
from rules.dice.sources import Dice
from rules.dice.throws import Modifier, Throw, throw
from rules.engine import editions
from rules.gear import holdings
from rules.people import characteristics, skills
from rules.people.skill_lists import TypedSkill
from rules.state.campaign import Campaign
from rules.state.gear import Gear
from rules.state.life import Life
from rules.state.people import BODY, Character, Characteristics, Service

FIRST_AGE, MOST_TERMS, HIGHEST_SCORE = 18, 7, 15
MOST_CASH_THROWS, PENSION_AFTER = 3, 5  # the latter is in terms of one career
DRAFT = ("Aerospace Defense", "Marine", "Maritime Defense", "Navy", "Scout", "Surface Defense")  # read with 1D
SCHOOLING = {
    "Technical school": ("Mechanics", "Electronics", "Engineering", "Computer", "Comms", "Physical Sciences"),
    "Business college": ("Admin", "Advocate", "Carousing", "Computer", "Linguistics", "Social Sciences"),
    "Medical school": ("Medicine", "Life Sciences", "Computer", "Admin", "Animals", "Physical Sciences"),
    "Growing up in port": ("Carousing", "Comms", "Mechanics", "Linguistics", "Admin", "Space Sciences"),
}
# Each row of 1D says how a mishap ends a career.
MISHAPS = (
    "was badly injured",
    "was let go with honour",
    "lost Cr10,000 and the job in a lawsuit",
    "was thrown out in disgrace",
    "went to prison for four years",
    "was invalided out",
)
WEAPONS = {"Gun Combat": "Auto Pistol", "Melee": "Blade"}  # the benefit, by the skill that is higher


def taught(game: Campaign, life: Life, kind: str) -> Sequence[str]:
    """List the skills that a kind of schooling teaches this character. A higher EDU learns more of them."""
    return SCHOOLING[kind][: 3 + editions.of(game).people.modifier(life.sheet.characteristics.EDU)]


class Living:
    """Take a life through one choice, and all that follows until the next. `life` is the result."""

    def __init__(self, game: Campaign, dice: Dice, life: Life) -> None:
        self.game, self.dice, self.life = game, dice, replace(life, news=())

    @property
    def career(self) -> Career:
        return table.find(self.game, self.life.service.career)

    # The choices.

    def be_schooled(self, kind: str) -> None:
        learnt = [self._learn(name, at_least=0) for name in taught(self.game, self.life, kind)]
        self._change(stage="career")
        self._note(f"{kind} teaches {formatting.listing(learnt) if learnt else 'nothing'}.")
        if self.life.wanted:
            self.apply_to(table.find(self.game, self.life.wanted))

    def apply_to(self, career: Career) -> None:
        if career is table.careers(self.game)[-1] or self._attempt(career, "Qualification"):
            self._enter(career, "took up the {} career")
        else:
            self._tell(f"was turned down for the {career.name} career")
            self._change(stage="rejected")

    def be_drafted(self) -> None:
        self._change(was_drafted=True)
        self._enter(table.find(self.game, DRAFT[self._throw("The draft") - 1]), "was drafted into the {} career", True)

    def train(self, name: str) -> None:
        """Throw on one of the career's tables of skills, and end the term if that was its last throw."""
        self._gain(self.career.entry(name, self._throw(f"{name} skills")))
        self._change(skill_throws=self.life.skill_throws - 1)
        if not self.life.skill_throws:
            self._end_the_term()

    def serve(self, may_be_commissioned: bool = True) -> None:
        """Begin a term: survive it, and try for a commission and for promotion, each of which earns a skill."""
        career = self.career
        self._change(terms=self.life.terms + 1)
        if not self._attempt(career, "Survival"):
            self._suffer_a_mishap()
            return
        self._in_service(terms=self.life.service.terms + 1)
        self._change(
            stage="training", benefits=self.life.benefits + 1, skill_throws=1 if "Commission" in career.throws else 2
        )
        self._note(f"{self.life.sheet.name} comes through term {self.life.terms}.")
        if not self.life.service.rank and may_be_commissioned and "Commission" in career.throws:
            self._try_to_rise("Commission")
        if 0 < self.life.service.rank < HIGHEST_RANK and "Advancement" in career.throws:
            self._try_to_rise("Advancement")

    def stop(self) -> None:
        self._change(stage="done")

    def muster_out(self, cash_throws: int) -> None:
        """Leave the career, with so many of its benefits in cash and the rest in kind."""
        service, life = self.life.service, self.life
        is_retired = service.terms >= PENSION_AFTER and life.benefits > 0
        if is_retired:
            self._on_the_sheet(pension=2_000 * service.terms)
        self._change(story=(*life.story, _chapter(self.life, is_retired)), mishap="")
        is_lucky = is_retired or life.sheet.level_in("Gambler") is not None
        for _ in range(cash_throws):
            cash = int(self.career.entry("Cash", self._throw("Cash", ("gambling or retired", int(is_lucky)))))
            self._change(cash=self.life.cash + cash, cash_throws=self.life.cash_throws + 1)
            self._note(f"Benefit: {formatting.credits(cash)}.")
        for _ in range(benefit_throws(life) - cash_throws):
            self._receive(self.career.entry("Benefits", self._throw("Benefit", ("rank", int(service.rank >= 5)))))
        self._change(benefits=0, stage="done" if life.terms >= life.most_terms else "career")

    # What follows from them.

    def _enter(self, career: Career, how: str, is_a_draftee: bool = False) -> None:
        is_the_first = not self.life.sheet.careers
        self._on_the_sheet(careers=(*self.life.sheet.careers, Service(career.name)))
        self._tell(how.format(career.name))
        basics = [entry for entry in career.tables["Service"].values() if not table.raised_score(entry)]
        unknown = [entry for entry in basics if self.life.sheet.level_in(named(self.game, entry)) is None]
        if learnt := [self._learn(entry, at_least=0) for entry in (unknown if is_the_first else unknown[:1])]:
            self._note(f"Basic training: {formatting.listing(learnt)}.")
        self._take_rank(0)
        self.serve(may_be_commissioned=not is_a_draftee)

    def _try_to_rise(self, kind: str) -> None:
        if self._attempt(self.career, kind):
            self._take_rank(self.life.service.rank + 1)
            self._change(skill_throws=self.life.skill_throws + 1)
            self._note(f"{kind}: {self.life.service.title or f'rank {self.life.service.rank}'}.")

    def _take_rank(self, rank: int) -> None:
        title, bonuses = self.career.rank(rank)
        self._in_service(rank=rank, title=title)
        for bonus in bonuses:
            self._learn(str(bonus.skill), at_least=bonus.level)

    def _suffer_a_mishap(self) -> None:
        """End the career after half a term. An injury falls on the best of STR, DEX and END."""
        mishap = self._throw("Mishap")
        self._tell(MISHAPS[mishap - 1])
        self._change(mishap=MISHAPS[mishap - 1])
        self._on_the_sheet(age=(self.life.sheet.age or 0) + (6 if mishap == 5 else 2))
        self._change(stage="term over", next_term="refused", cash=self.life.cash - (10_000 if mishap == 3 else 0))
        if mishap in (4, 5):
            self._change(benefits=0)
        injury = 2 if mishap == 1 else self._throw("Injury") if mishap == 6 else 6
        if injury <= 2:
            self._lose([self._throw("Points lost"), *([2, 2] if injury == 1 else [])], BODY)
        elif injury <= 5:
            self._lose([1 if injury == 5 else 2], BODY[:2] if injury == 3 else BODY)

    def _end_the_term(self) -> None:
        self._on_the_sheet(age=(self.life.sheet.age or 0) + 4)
        if (self.life.sheet.age or 0) >= throws.AGEING_BEGINS:
            total = self._keep(throws.ageing(self.dice, self.life.terms)).total
            points = throws.points_lost_to_age(total)
            self._lose([(points + 2) // 3, (points + 1) // 3, points // 3], BODY, "Ageing costs")
            self._lose([int(total <= -6)], ("INT", "EDU"), "Ageing costs")
        self._change(stage="term over", next_term="refused")
        if self.life.terms < self.life.most_terms:
            thrown = self._keep(throws.attempt(self.dice, self.game, self.life, self.career, "Re-enlistment"))
            self._change(next_term="forced" if thrown.natural == 12 else "free" if thrown.passed else "refused")

    def _receive(self, benefit: str) -> None:
        if ticket := table.TICKETS.get(benefit):
            self._change(tickets=(*self.life.tickets, ticket))
        elif benefit == table.SHARES:
            shares = self._throw("Ship shares")
            self._on_the_sheet(ship_shares=self.life.sheet.ship_shares + shares)
            benefit = formatting.count(shares, "ship share")
        elif benefit == table.WEAPON:
            benefit = self._take_a_weapon()
        elif score := table.raised_score(benefit):
            benefit = self._raise(score)
        elif benefit not in self.life.grants:
            self._change(grants=(*self.life.grants, benefit))
        self._note(f"Benefit: {benefit}.")

    def _take_a_weapon(self) -> str:
        """Take a weapon that suits the character's skills or, if they have it, a level in its skill."""
        sheet = self.life.sheet
        skill = max(WEAPONS, key=lambda name: -1 if (level := sheet.level_in(name)) is None else level)
        if WEAPONS[skill] in holdings.counts(sheet):
            return self._learn(skill)
        self._change(sheet=holdings.given(sheet, holdings.with_figures(self.game, Gear(WEAPONS[skill]))))
        return WEAPONS[skill]

    # The sheet.

    def _learn(self, entry: str, at_least: int | None = None) -> str:
        """Raise a skill by one level, or else to `at_least` a level. Return it in words."""
        skill, sheet = named(self.game, entry), self.life.sheet
        held = next((each.level for each in sheet.skills if skill.is_exactly(each.skill)), 0)
        level = min(held + 1 if at_least is None else max(held, at_least), limits.SKILL)
        self._change(sheet=skills.edited(sheet, [TypedSkill(skill, level)]))
        return f"{skill} {level}"

    def _gain(self, entry: str) -> None:
        score = table.raised_score(entry)
        self._note(f"Gained: {self._raise(score) if score else self._learn(entry)}.")

    def _raise(self, score: str) -> str:
        value = min(getattr(self.life.sheet.characteristics, score) + 1, HIGHEST_SCORE)
        self._on_the_sheet(characteristics=replace(self.life.sheet.characteristics, **{score: value}))
        return f"{score} {value}"

    def _lose(self, points: Sequence[int], among: Sequence[str], cause: str = "The injury costs") -> None:
        """Take each of these losses off another score, the largest off the highest. None falls below 1."""
        scores = vars(self.life.sheet.characteristics)
        losses = zip(sorted(among, key=lambda name: -scores[name]), sorted(points, reverse=True), strict=False)
        lowered = {name: max(scores[name] - lost, 1) for name, lost in losses if lost and scores[name] > 1}
        if lowered:
            self._note(
                f"{cause} {formatting.listing(f'{scores[name] - now} {name}' for name, now in lowered.items())}."
            )
            self._on_the_sheet(characteristics=replace(self.life.sheet.characteristics, **lowered))

    # Keeping the record.

    def _change(self, **changes: Any) -> None:
        self.life = replace(self.life, **changes)

    def _on_the_sheet(self, **changes: Any) -> None:
        self._change(sheet=replace(self.life.sheet, **changes))

    def _in_service(self, **changes: Any) -> None:
        self._on_the_sheet(careers=(*self.life.sheet.careers[:-1], replace(self.life.service, **changes)))

    def _note(self, sentence: str) -> None:
        self._change(news=(*self.life.news, sentence))

    def _tell(self, clause: str) -> None:
        self._note(f"{self.life.sheet.name} {clause}.")

    def _keep(self, thrown: Throw) -> Throw:
        self._change(throws=(*self.life.throws, replace(thrown, on_card=False)))
        return thrown

    def _throw(self, label: str, *modifiers: Modifier) -> int:
        return self._keep(throw(self.dice, label, *modifiers, count=1)).total

    def _attempt(self, career: Career, kind: str) -> bool:
        return self._keep(throws.attempt(self.dice, self.game, self.life, career, kind)).passed


def begin(game: Campaign, dice: Dice, name: str, career: str | None, terms: int | None) -> Life:
    """Throw a new character's characteristics, first checking that the careers are there."""
    wanted = table.find(game, career).name if career else ""
    table.careers(game)
    name = parsing.name(name)
    thrown = [replace(throw(dice, score), on_card=False) for score in characteristics.SIX]
    sheet = Character(0, name, characteristics=Characteristics(*(each.total for each in thrown)), age=FIRST_AGE)
    return Life(sheet, terms or MOST_TERMS, wanted, throws=tuple(thrown))


def _chapter(life: Life, is_retired: bool) -> str:
    """Tell the career that is ending, as in "spent 8 years in the Navy, rising to Lieutenant"."""
    service = life.service
    is_a_service = service.career in DRAFT and service.career not in ("Marine", "Scout")
    place = f"in the {service.career}" if is_a_service else f"as {formatting.with_article(service.career)}"
    rank = f", rising to {service.title}" if service.rank and service.title else ""
    ending = f"retired on {formatting.credits(life.sheet.pension)} a year" if is_retired else ""
    more = " more" if any(each.career == service.career for each in life.sheet.careers[:-1]) else ""
    years = f"{4 * service.terms + 2 * bool(life.mishap)}{more} years"
    return ", and ".join(filter(None, (f"spent {years} {place}{rank}", life.mishap, ending)))


def named(game: Campaign, entry: str) -> SkillName:
    """Return a skill of the careers' table under the name that the edition uses."""
    skill, edition = skill_names.read(entry), editions.of(game)
    renames = {"Navigation": edition.people.navigators_skill, "Vehicle": "Drive", **edition.people.career_skills}
    return (skill_names.read(renames[skill.name]) if skill.name in renames else skill).filed_in(edition.name)


def benefit_throws(life: Life) -> int:
    """Count the throws for leaving a career: one for each whole term, and more for a rank of 4 or above."""
    return life.benefits and life.benefits + max(life.service.rank - 3, 0)
