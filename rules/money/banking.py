"""Declare the forms that deposit and withdraw money, in which an amount is picked or typed."""

from collections.abc import Mapping
from functools import partial

from rules.basics import formatting, parsing
from rules.basics.refusal import Refusal
from rules.engine.actions import Action, Control, Tap
from rules.engine.controls import Answer, Field, Item, Viewer
from rules.engine.rights import BUSINESS
from rules.engine.scene import Scene
from rules.engine.sums import ELSEWHERE, Sum
from rules.engine.terms import Plain, Terms
from rules.money import accounts, payouts, purse
from rules.state.campaign import Campaign


def amount_form(usual: Mapping[str, int], example: str) -> tuple[Field, ...]:
    """Make a form in which an amount is picked from the usual ones, each under its label, or else typed."""
    labels = {amount: label for label, amount in usual.items() if amount > 0}
    items = tuple(Item(str(amount), label, formatting.credits(amount)) for amount, label in labels.items())
    picked = [Field("usual", "How much?", required=False, items=items)] if items else []
    return *picked, Field("amount", "Or type an amount" if items else "How much?", example, required=not items)


def amount_in(answer: Answer) -> str:
    """Return the amount that was picked or typed in such a form."""
    picked, typed = answer.field("usual"), answer.field("amount")
    if bool(picked) == bool(typed):
        raise Refusal(
            "Either pick an amount or type one. `/money show` has the form again.", code="conflicting_options"
        )
    return picked or typed or ""


def _deposit_form(game: Campaign, viewer: Viewer) -> list[Control]:
    held = purse.at_hand(game)
    usual = {"All but the next bills": payouts.spare_cash(game), "Half": held // 2, "All of it": held}
    return [Control(form=amount_form(usual, "20k"), shown=bool(held and game.world), quoted=(game.here,))]


def _deposit(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Terms:
    """Move money from the purse to the account on this world."""
    amount = parsing.credits(amount_in(tap.answer))
    return Plain(partial(accounts.deposit, amount=amount), (Sum("Purse", -amount), Sum("Account", amount, ELSEWHERE)))


def _withdrawal_form(game: Campaign, viewer: Viewer) -> list[Control]:
    held = sum(account.balance for account in accounts.at_hand(game))
    form = amount_form({"Half": held // 2, "All of it": held}, "20k")
    return [Control(form=form, shown=bool(held and game.world), quoted=(game.here,))]


def _withdraw(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Terms:
    """Move money to the purse from the accounts within reach."""
    amount = parsing.credits(amount_in(tap.answer))
    return Plain(partial(accounts.withdraw, amount=amount), (Sum("Purse", amount), Sum("Account", -amount, ELSEWHERE)))


DEPOSIT = Action("deposit", "Deposit", BUSINESS, _deposit, _deposit_form, lasting=True)
WITHDRAW = Action("withdraw", "Withdraw", BUSINESS, _withdraw, _withdrawal_form, lasting=True)
