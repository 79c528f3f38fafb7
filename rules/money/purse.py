"""Keep the cash in the ship's locker, and post every credit that enters or leaves it to the ledger."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.basics import formatting, limits, parsing
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine.scene import Scene
from rules.engine.sums import Sum
from rules.engine.terms import Terms
from rules.money import ledger
from rules.state.campaign import Campaign
from rules.state.money import Category

NO_MEMO = "no reason given"


def at_hand(game: Campaign) -> int:
    """Return the credits that are really in the purse, which is none while it is in debt or is not tracked."""
    return max(game.cash or 0, 0)


def covers(game: Campaign, amount: int) -> bool:
    """Tell whether the purse can pay an amount. A campaign that tracks no cash can afford anything."""
    return game.cash is None or amount <= at_hand(game)


def require(game: Campaign, amount: int, what: str, remedy: str = "") -> None:
    """Refuse unless the purse covers the amount. `what` starts the refusal's message, and `remedy` ends it."""
    if not covers(game, amount):
        raise Refusal(
            f"{what} needs {formatting.credits(amount)}, and the purse holds {formatting.credits(game.cash or 0)}. "
            + (remedy or "Withdraw more, or ask the referee for `/money add`."),
            code="not_enough_cash",
        )


def require_tracked(game: Campaign) -> int:
    """Return the cash in the purse, or refuse if the campaign tracks none."""
    if game.cash is None:
        raise Refusal(
            "This campaign tracks no cash yet. The referee starts a purse with `/money add`.", code="no_purse"
        )
    return game.cash


def move(game: Campaign, scene: Scene, amount: int, memo: str, category: Category) -> Campaign:
    """Add a signed amount to the purse, with no checks and no line on the card. All changes to it come here."""
    ledger.post(game, scene, ledger.PURSE, amount, memo, category)
    return replace(game, cash=(game.cash or 0) + amount)


def earn(game: Campaign, scene: Scene, amount: int, memo: str, category: Category) -> Campaign:
    """Add a signed amount to the purse, and show it on the card. This never refuses, so it is safe after a throw."""
    game = move(game, scene, amount, memo, category)
    scene.detail(f"{ledger.movement_in_words(amount, game.cash or 0)}. {memo}.", ledger.PURSE.shown)
    return game


def require_within_limit(game: Campaign, amount: int) -> None:
    """Refuse a signed amount that would take the purse past its limit."""
    if amount > 0 or (game.cash or 0) + amount < 0:
        ledger.within_limit((game.cash or 0) + amount)


def receive(game: Campaign, scene: Scene, amount: int, memo: str, category: Category) -> Campaign:
    """Add a signed amount to the purse as `earn` does, but refuse if the balance would pass its limit."""
    require_within_limit(game, amount)
    return earn(game, scene, amount, memo, category)


def pay(game: Campaign, scene: Scene, amount: int, memo: str, category: Category) -> Campaign:
    """Pay from the purse, or just show the price if the campaign tracks no cash.

    This may leave a debt, so call `require` first where it must not.
    """
    if not amount:
        return game
    if game.cash is None:
        scene.say(f"{formatting.credits(amount)}, not charged. {memo}.", "Price")
        return game
    return receive(game, scene, -amount, memo, category)


def collect(game: Campaign, scene: Scene, amount: int, memo: str, category: Category) -> Campaign:
    """Add takings to the purse, or just show them if the campaign tracks no cash."""
    if game.cash is None:
        scene.say(f"{formatting.credits(amount)}, not counted. {memo}.", "Takings")
        return game
    return earn(game, scene, amount, memo, category)


@dataclass(frozen=True)
class Adjustment(Terms):
    """State money that is added to the purse or taken from it on somebody's word."""

    amount: int
    memo: str = field(compare=False)
    kind: Category

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        scene.headline(f"{scene.doer} {'pays money out of' if self.amount < 0 else 'puts money into'} the purse")
        if game.open_books and self.amount > 0 and self.kind == "other":
            scene.hint("This counts as profit. If it is a loan or savings, `/undo` it, and add it with `kind:capital`.")
        return earn(game, scene, self.amount, self.memo, self.kind)

    def sums(self) -> Sequence[Sum]:
        return [Sum("Amount", self.amount)]

    def deed(self, game: Campaign) -> str:
        return "to pay money out of the purse" if self.amount < 0 else "to put money into the purse"


def plan_to_adjust(game: Campaign, scene: Scene, amount: int, memo: str | None, debt: bool, kind: Category) -> Terms:
    """Plan to add or take money. The purse can go below zero only with `debt`."""
    if amount < 0 and not debt:
        require(replace(game, cash=game.cash or 0), -amount, "That", "Switch on the debt option to go below zero.")
    if amount == 0 and game.cash is not None:
        raise Refusal("Cr0 changes nothing. Give an amount, with a minus sign to take money out.", code="zero_amount")
    require_within_limit(game, amount)
    return Adjustment(amount, parsing.line(memo, "memo", limits.MEMO) if memo else NO_MEMO, kind)
