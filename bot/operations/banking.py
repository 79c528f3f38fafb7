"""Make a payout, a deposit or a withdrawal by tap."""

from functools import partial

from bot.cards import buttons, money
from bot.cards.card import Card
from bot.cards.controls import Press
from bot.dispatch.turn import Turn
from rules.core import parsing
from rules.core.controls import Answer
from rules.core.refusal import Refusal
from rules.core.rehearsals import rehearse
from rules.core.terms import stamp_of
from rules.money import accounts, payouts

USUAL_PERCENTS = (10, 25, 50, 100)


def _amount(answer: Answer) -> str:
    """Return the amount that was picked or typed in the form."""
    picked, typed = answer.field("usual"), answer.field("amount")
    if bool(picked) == bool(typed):
        raise Refusal(
            "Either pick an amount or type one. `/money show` has the form again.", code="conflicting_options"
        )
    return picked or typed or ""


def plan_a_payout(turn: Turn, answer: Answer) -> Card:
    """Open the form for a payout or, once it is filled in, show the division. Nothing is paid yet."""
    game = turn.game
    if answer.fields is None:
        usual = {f"{each}% of the spare cash": payouts.spare_cash(game) * each // 100 for each in USUAL_PERCENTS}
        return money.amount_form(buttons.PAY_OUT, usual, "20k, or 15%")
    amount = accounts.positive(payouts.read_amount(game, _amount(answer)))
    rehearsal = rehearse(game, turn.scene(), partial(payouts.pay_as_shown, amount=amount))
    return turn.with_footer(money.payout(game, amount, stamp_of(rehearsal.record)))


async def bank(turn: Turn, pressed: Press) -> Card:
    """Open the form for a deposit or a withdrawal or, once it is filled in, make it."""
    game, is_deposit = turn.game, pressed.is_of(buttons.DEPOSIT)
    if pressed.answer.fields is not None:
        rule = accounts.deposit if is_deposit else accounts.withdraw
        if pressed.token != str(game.visit.opened):
            raise Refusal(
                "The ship has left that port. `/money show` has the buttons for this one.", code="choice_closed"
            )
        return await turn.play(rule, parsing.credits(_amount(pressed.answer)))
    held = (game.cash or 0) if is_deposit else sum(account.balance for account in accounts.at_hand(game))
    usual = {"All but the next bills": payouts.spare_cash(game)} if is_deposit else {}
    button = buttons.DEPOSIT if is_deposit else buttons.WITHDRAW
    return money.amount_form(button.about(game.visit.opened), usual | {"Half": held // 2, "All of it": held}, "20k")
