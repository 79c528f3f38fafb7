"""Pay each bill in full if the purse covers it, and otherwise add it to the arrears."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rules.basics import formatting, limits
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine.scene import Scene
from rules.engine.sums import Sum
from rules.engine.terms import Terms
from rules.money import purse, wallets
from rules.state.campaign import Campaign
from rules.state.money import Bill


def owed(game: Campaign) -> int:
    """Return the total of the arrears."""
    return sum(bill.amount for bill in game.books.arrears) if game.books else 0


def _pay(game: Campaign, scene: Scene, bill: Bill) -> Campaign:
    """Pay a bill from the purse. A salary goes into the character's wallet, if they are still in the crew."""
    game = purse.move(game, scene, -bill.amount, bill.memo, bill.category)
    if bill.wallet is not None and any(member.id == bill.wallet for member in game.crew):
        game = wallets.move(game, scene, bill.wallet, bill.amount, "Salary", bill.category)
    return game


def _add_to_arrears(game: Campaign, bill: Bill) -> Campaign:
    """Add a bill to the arrears. Once the list is full, merge it into the latest bill of its kind, if there is one."""
    books = game.require_books()
    arrears = list(books.arrears)
    alike = [index for index, old in enumerate(arrears) if (old.category, old.wallet) == (bill.category, bill.wallet)]
    if len(arrears) >= limits.ARREARS and alike:
        arrears[alike[-1]] = replace(arrears[alike[-1]], amount=arrears[alike[-1]].amount + bill.amount)
    else:
        arrears.append(replace(bill, since=game.day, payments=None))
    return game.with_books(replace(books, arrears=tuple(arrears)))


def meet(game: Campaign, scene: Scene, bill: Bill) -> tuple[Campaign, bool]:
    """Pay a bill or add it to the arrears, with no line on the card. Return the campaign and whether it was paid."""
    if purse.covers(game, bill.amount):
        return _pay(game, scene, bill), True
    return _add_to_arrears(game, bill), False


def charge(game: Campaign, scene: Scene, bill: Bill) -> Campaign:
    """Pay a bill or add it to the arrears, and say which. With the books closed, it can leave a debt."""
    if not bill.amount:
        return game
    if purse.covers(game, bill.amount) or not game.open_books:
        return purse.pay(game, scene, bill.amount, bill.memo, bill.category)
    game = _add_to_arrears(game, bill)
    report_owed(game, scene, [bill])
    return game


def report_owed(game: Campaign, scene: Scene, unpaid: list[Bill]) -> None:
    """Warn that these bills went unpaid, and give the total of the arrears."""
    scene.warn(f"Not covered, and so owed: {in_words(unpaid)}. The arrears are {formatting.credits(owed(game))}.")
    scene.caution()
    scene.cite("arrears")


def clear_arrears(game: Campaign, scene: Scene) -> tuple[Campaign, list[Bill]]:
    """Pay the arrears oldest first, skipping any bill that the purse cannot cover in full.

    Return the campaign and the bills that were paid.
    """
    books = game.require_books()
    paid, left = [], []
    for bill in books.arrears:
        if purse.covers(game, bill.amount):
            game = _pay(game, scene, replace(bill, memo=f"{bill.memo}, owed since {formatting.date(bill.since)}"))
            paid.append(bill)
        else:
            left.append(bill)
    return (game.with_books(replace(books, arrears=tuple(left))) if paid else game), paid


@dataclass(frozen=True)
class Paying(Terms):
    """State which of the arrears are to be paid."""

    bills: tuple[Bill, ...]

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        game, paid = clear_arrears(game, scene)
        some = "some of " if owed(game) else ""
        scene.headline(f"{scene.doer} pays {some}the arrears", "warning" if owed(game) else "good")
        scene.detail(in_words(paid), "Paid")
        if owed(game):
            scene.warn(f"Still owed: {in_words(game.require_books().arrears)}.")
        return game

    def sums(self) -> Sequence[Sum]:
        return [Sum("Arrears", -total(self.bills))]

    def label(self, game: Campaign) -> str:
        return f"Pay {formatting.credits(total(self.bills))} of arrears"


def plan_to_pay(game: Campaign) -> Paying:
    """Plan to pay as much of the arrears as the purse covers. Refuse if not one bill can be paid."""
    arrears = game.require_books().arrears
    if not arrears:
        raise Refusal("Nothing is owed. `/books show` says what is due next.", code="nothing_owed")
    purse.require(game, min(bill.amount for bill in arrears), "The smallest of the arrears", "Each is paid whole.")
    covered: list[Bill] = []
    for bill in arrears:
        if purse.covers(game, total(covered) + bill.amount):
            covered.append(bill)
    return Paying(tuple(covered))


def total(bills: Iterable[Bill]) -> int:
    return sum(bill.amount for bill in bills)


def in_words(bills: Sequence[Bill]) -> str:
    """Describe bills one by one if there are up to three, and otherwise by category. Income is always named."""
    sums: Counter[str] = Counter()
    for bill in bills:
        name = bill.memo if len(bills) <= 3 or bill.amount < 0 else bill.category
        sums[name] += bill.amount
    return formatting.listing(
        f"{name} {formatting.credits(amount)}" if amount >= 0 else f"{name} {formatting.credits(-amount)} in"
        for name, amount in sums.items()
    )
