"""The referee's part in a case: the fine or the prison term, and overruling it."""

from dataclasses import replace

from rules.core import formatting
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.people import Case, Character
from rules.law import prison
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


def overrule(game: Campaign, scene: Scene, suspect: Character, case: Case) -> Campaign:
    scene.headline(f"Overruled: {suspect.name}'s {'sentence' if case.sentence else 'arrest'} is dismissed", "good")
    records = tuple(record for record in suspect.records if not (case.left_record and record.world == case.world))
    free = replace(suspect, case=None, records=records)
    scene.say(f"{free.name} is {free.where}{', with no record from this case' * case.left_record}.")
    scene.say("Flags and lots stand, and the dice stay in the log.")
    if case.paid:
        game = purse.receive(game, scene, case.paid, f"Refund in {suspect.name}'s case", "law")
    return game.with_character(free)
