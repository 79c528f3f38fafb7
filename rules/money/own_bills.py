"""Keep the referee's own monthly bills and incomes, such as a rent or a loan that ends."""

from rules.basics import formatting, limits, parsing
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine.scene import Scene
from rules.state.campaign import Campaign
from rules.state.money import Bill, Category


def set_bill(
    game: Campaign, scene: Scene, name: str, amount: int | None, payments: int | None, kind: Category | None
) -> Campaign:
    """Add or change a monthly bill, or remove it if only its name is given. Income is negative."""
    books, name = game.require_books("A monthly bill"), parsing.name(name)
    own, key = {parsing.caseless(bill.memo): bill for bill in books.bills}, parsing.caseless(name)
    if amount and abs(amount) > limits.PRICE:
        raise Refusal(
            f"A monthly bill can be at most {formatting.credits(limits.PRICE)}. Give a smaller one.",
            code="amount_too_large",
        )
    if not amount and key not in own:
        hint = parsing.did_you_mean(name, (bill.memo for bill in books.bills))
        raise Refusal(
            f"There is no monthly bill called {parsing.quote(name)}.{hint} Give an `amount` to add one.",
            code="unknown_bill",
        )
    if amount == 0 or not (amount or payments or kind):
        scene.headline(f"The referee ends the monthly bill for {own.pop(key).memo}")
    else:
        old = own.get(key, Bill(name, 0, "upkeep"))
        own[key] = Bill(name, amount or old.amount, kind or old.category, payments=payments or old.payments)
        limits.require_room(len(own), limits.OWN_BILLS, "monthly bills", "Give one's name with no amount to remove it.")
        scene.headline(f"The referee sets {name} at {in_words(own[key])}")
        scene.say(formatting.date(books.due), "First due")
    return game.with_books(replace(books, bills=tuple(own.values())))


def in_words(bill: Bill) -> str:
    """Describe a monthly bill, as in "Cr500 a month, for 3 more payments"."""
    each = f"{formatting.credits(abs(bill.amount))} {'a month' if bill.amount > 0 else 'of income a month'}"
    return each + (f", for {formatting.count(bill.payments, 'more payment')}" if bill.payments else "")


def count_a_month(game: Campaign, scene: Scene) -> Campaign:
    """Count a payment off each bill that ends, and drop any whose last has fallen due."""
    books = game.require_books()
    if not any(bill.payments for bill in books.bills):
        return game
    for bill in [bill for bill in books.bills if bill.payments == 1]:
        scene.say(f"That was the last payment of {bill.memo}.", formatting.date(game.day))
    going_on = [bill for bill in books.bills if bill.payments != 1]
    counted = (replace(bill, payments=bill.payments - 1) if bill.payments else bill for bill in going_on)
    return game.with_books(replace(books, bills=tuple(counted)))
