"""Cash in the ship's locker. Every credit that enters or leaves it is posted to the ledger here."""

from dataclasses import replace

from rules.core import formatting, limits, parsing
from rules.core.refusal import Refusal
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.money import Category
from rules.money import ledger


def covers(game: Campaign, amount: int) -> bool:
    """A campaign that tracks no cash can afford anything."""
    return game.cash is None or amount <= max(game.cash, 0)


def require(game: Campaign, amount: int, what: str, remedy: str = "") -> None:
    if not covers(game, amount):
        raise Refusal(
            f"{what} needs {formatting.credits(amount)}, and the purse holds {formatting.credits(game.cash or 0)}. "
            + (remedy or "Withdraw more, or ask the referee for `/money add`."),
            code="not_enough_cash",
        )


def require_tracked(game: Campaign) -> int:
    if game.cash is None:
        raise Refusal(
            "This campaign tracks no cash yet. The referee starts a purse with `/money add`.", code="no_purse"
        )
    return game.cash


def move(game: Campaign, scene: Scene, amount: int, memo: str, category: Category) -> Campaign:
    """The one place where the purse changes. It says nothing and refuses nothing."""
    ledger.post(game, scene, ledger.PURSE, amount, memo, category)
    return replace(game, cash=(game.cash or 0) + amount)


def earn(game: Campaign, scene: Scene, amount: int, memo: str, category: Category) -> Campaign:
    """For what may come after a throw, and so must not be refused."""
    game = move(game, scene, amount, memo, category)
    scene.say(f"{ledger.movement_in_words(amount, game.cash or 0)}. {memo}.", ledger.PURSE.shown)
    return game


def receive(game: Campaign, scene: Scene, amount: int, memo: str, category: Category) -> Campaign:
    if amount > 0 or (game.cash or 0) + amount < 0:
        ledger.within_limit((game.cash or 0) + amount)
    return earn(game, scene, amount, memo, category)


def pay(game: Campaign, scene: Scene, amount: int, memo: str, category: Category) -> Campaign:
    """May leave a debt: call `require` first where it must not."""
    if not amount:
        return game
    if game.cash is None:
        scene.say(f"{formatting.credits(amount)}, not charged. {memo}.", "Price")
        return game
    return receive(game, scene, -amount, memo, category)


def adjust(game: Campaign, scene: Scene, amount: int, memo: str | None, debt: bool) -> Campaign:
    if amount < 0 and not debt:
        require(replace(game, cash=game.cash or 0), -amount, "That", "Switch on the debt option to go below zero.")
    if amount == 0 and game.cash is not None:
        raise Refusal("Cr0 changes nothing. Give an amount, with a minus sign to take money out.", code="zero_amount")
    scene.headline(f"{formatting.credits(abs(amount))} {'paid out' if amount < 0 else 'added to the purse'}")
    memo = parsing.line(memo, "memo", limits.MEMO) if memo else "By the referee"
    return receive(game, scene, amount, memo, "other")
