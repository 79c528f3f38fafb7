"""The referee's part in a case: the fine or the prison term."""

from dataclasses import replace
from functools import partial
from typing import ClassVar

from rules.core import formatting
from rules.core.controls import Answer
from rules.core.decisions import Option, Prompt
from rules.core.rights import REFEREE
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.people import Case, Character
from rules.law import prison
from rules.law.cases import CaseDecision
from rules.money import purse

FINE_A_YEAR = 10_000
LAWYER_PERCENT_A_LEVEL = 10


def fine(case: Case) -> int:
    return case.sentence * FINE_A_YEAR


def lawyers_fee(case: Case) -> int:
    return fine(case) * LAWYER_PERCENT_A_LEVEL * case.lawyer // 100


def impose_fine(game: Campaign, scene: Scene, convict: Character, case: Case, as_debt: bool) -> Campaign:
    due = fine(case) + lawyers_fee(case)
    if not purse.covers(game, due) and not as_debt:
        scene.headline(f"Nothing paid: the purse cannot cover {formatting.credits(due)}", "warning")
        scene.cite("sentence")
        if case.debt_offered:
            scene.repost(scene.title, case.pause)
        return game.with_character(replace(convict, case=replace(case, debt_offered=True)))
    scene.headline(f"{convict.name} is fined {formatting.credits(fine(case))}", "warning")
    game, case = _charge(game, scene, case, fine(case), f"{convict.name}'s fine")
    game, case = _charge(game, scene, case, lawyers_fee(case), f"{convict.name}'s lawyer")
    return prison.release(game, scene, convict, case)


def impose_prison(game: Campaign, scene: Scene, convict: Character, case: Case) -> Campaign:
    scene.headline(f"{convict.name} goes to prison for {formatting.count(case.sentence, 'year')}", "bad")
    game, case = _charge(game, scene, case, lawyers_fee(case), f"{convict.name}'s lawyer")
    return prison.imprison(game, scene, convict, case)


def _charge(game: Campaign, scene: Scene, case: Case, amount: int, memo: str) -> tuple[Campaign, Case]:
    paid = case.paid + (0 if game.cash is None else amount)
    return purse.pay(game, scene, amount, memo, "law"), replace(case, paid=paid)


class Sentencing(CaseDecision):
    """A convict awaits sentence."""

    rights: ClassVar = dict.fromkeys(("fine", "confirm", "prison", "overrule"), REFEREE)
    stages = ("sentencing",)

    def prompt(self, game: Campaign) -> Prompt:
        case, name = self.case, self.suspect(game).name
        due = fine(case) + lawyers_fee(case)
        paying = formatting.credits(fine(case)) + self.other_costs(game, due)
        serving = formatting.count(case.sentence, "year") + self.other_costs(game, lawyers_fee(case))
        price = f"{formatting.credits(due)} in all"  # Fine asks before any debt, so the purse is no part of its terms
        as_debt = case.debt_offered and not purse.covers(game, due)
        options = [
            Option("fine", "Fine", partial(self.fine, False), paying, offered=not as_debt, terms=price),
            Option("confirm", "Confirm the debt", partial(self.fine, True), paying, style="grave", offered=as_debt),
            Option("prison", "Prison", self.prison, serving),
            self.overruling(),
        ]
        return Prompt(f"Referee, {name}'s sentence", options, game.first_referee, about=name)

    def other_costs(self, game: Campaign, due: int) -> str:
        text = ""
        if fee := lawyers_fee(self.case):
            text += f", and {formatting.credits(fee)} to the lawyer"
        if not purse.covers(game, due):
            text += f"; a debt of {formatting.credits(due - (game.cash or 0))}"
        return text

    def fine(self, as_debt: bool, game: Campaign, scene: Scene, answer: Answer) -> Campaign:
        return impose_fine(game, scene, self.suspect(game), self.case, as_debt)

    def prison(self, game: Campaign, scene: Scene, answer: Answer) -> Campaign:
        return impose_prison(game, scene, self.suspect(game), self.case)
