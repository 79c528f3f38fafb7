"""Let the referee sentence a convict to a fine or to a prison term."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.basics import formatting
from rules.basics.records import replace
from rules.engine.actions import Action, Control, Tap
from rules.engine.decisions import Prompt
from rules.engine.rights import REFEREE
from rules.engine.scene import Scene
from rules.engine.sums import Sum
from rules.engine.terms import Terms
from rules.law import prison
from rules.law.cases import CaseDecision
from rules.money import purse
from rules.state.campaign import Campaign
from rules.state.people import Case, Character

FINE_A_YEAR = 10_000  # credits for each year of the sentence
LAWYER_PERCENT_A_LEVEL = 10  # of the fine, for each level of the lawyer's skill


def fine(case: Case) -> int:
    """Return the fine that can be paid in place of the prison term."""
    return case.sentence * FINE_A_YEAR


def lawyers_fee(case: Case) -> int:
    """Return the lawyer's share of the fine, which is due even if the convict goes to prison instead."""
    return fine(case) * LAWYER_PERCENT_A_LEVEL * case.lawyer // 100


def impose_fine(game: Campaign, scene: Scene, convict: Character, case: Case, as_debt: bool) -> Campaign:
    """Charge the fine and the lawyer's fee, and release the convict.

    If the purse cannot cover them and `as_debt` is false, charge nothing and ask the referee to confirm the debt.
    """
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
    """Charge the lawyer's fee, and send the convict to prison."""
    scene.headline(f"{convict.name} goes to prison for {formatting.count(case.sentence, 'year')}", "bad")
    game, case = _charge(game, scene, case, lawyers_fee(case), f"{convict.name}'s lawyer")
    return prison.imprison(game, scene, convict, case)


def _charge(game: Campaign, scene: Scene, case: Case, amount: int, memo: str) -> tuple[Campaign, Case]:
    """Pay from the purse, and note the amount in the case so that an overrule can refund it."""
    paid = case.paid + (0 if game.cash is None else amount)
    return purse.pay(game, scene, amount, memo, "law"), replace(case, paid=paid, paid_at=scene.position)


class Sentencing(CaseDecision):
    """Ask the referee whether a convict is fined or goes to prison."""

    stages = ("sentencing",)

    def prompt(self, game: Campaign) -> Prompt:
        name = self.suspect(game).name
        return Prompt(f"Referee, {name}'s sentence", game.first_referee, about=name)

    @property
    def due(self) -> int:
        """Return the fine plus the lawyer's fee."""
        return fine(self.case) + lawyers_fee(self.case)

    def needs_a_debt(self, game: Campaign) -> bool:
        """Tell whether the fine was tried once already, and the purse still cannot cover it."""
        return self.case.debt_offered and not purse.covers(game, self.due)


@dataclass(frozen=True)
class Sentence(Terms):
    """State a fine or a prison term, with the lawyer's fee and any debt that they would leave."""

    fine: int  # 0 for prison
    years: int  # 0 for a fine
    fee: int
    debt: int | None  # None for a fine that is to be paid only if the purse covers it
    sentencing: Sentencing = field(compare=False)

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        convict, case = self.sentencing.suspect(game), self.sentencing.case
        if self.years:
            return impose_prison(game, scene, convict, case)
        return impose_fine(game, scene, convict, case, as_debt=self.debt is not None)

    def sums(self) -> Sequence[Sum]:
        return Sum("The fine", -self.fine), Sum("The lawyer", -self.fee)

    def prospect(self, game: Campaign) -> str:
        text = formatting.count(self.years, "year") if self.years else formatting.credits(self.fine)
        if self.fee:
            text += f", and {formatting.credits(self.fee)} to the lawyer"
        if debt := _debt(game, self.fine + self.fee):
            text += f"; a debt of {formatting.credits(debt)}"
        return text


def _debt(game: Campaign, due: int) -> int:
    """Return the debt that paying this much would leave."""
    return 0 if purse.covers(game, due) else due - (game.cash or 0)


def _fine_controls(game: Campaign, sentencing: Sentencing) -> list[Control]:
    return [Control(shown=not sentencing.needs_a_debt(game))]


def _fine(game: Campaign, scene: Scene, tap: Tap[Sentencing]) -> Terms:
    """Fine the convict."""
    return Sentence(fine(tap.about.case), 0, lawyers_fee(tap.about.case), None, tap.about)


def _debt_controls(game: Campaign, sentencing: Sentencing) -> list[Control]:
    return [Control(style="grave", shown=sentencing.needs_a_debt(game))]


def _fine_as_a_debt(game: Campaign, scene: Scene, tap: Tap[Sentencing]) -> Terms:
    """Fine the convict, though that puts the purse in debt."""
    return Sentence(fine(tap.about.case), 0, lawyers_fee(tap.about.case), _debt(game, tap.about.due), tap.about)


def _imprison(game: Campaign, scene: Scene, tap: Tap[Sentencing]) -> Terms:
    """Send the convict to prison."""
    fee = lawyers_fee(tap.about.case)
    return Sentence(0, tap.about.case.sentence, fee, _debt(game, fee), tap.about)


FINE = Action("fine", "Fine", REFEREE, _fine, _fine_controls, Sentencing)
FINE_AS_A_DEBT = Action("confirm", "Confirm the debt", REFEREE, _fine_as_a_debt, _debt_controls, Sentencing)
IMPRISON = Action("prison", "Prison", REFEREE, _imprison, decision=Sentencing)
