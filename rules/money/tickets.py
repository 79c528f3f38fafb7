"""Buy, cash and use passage tickets, which are a way to carry wealth between worlds."""

from dataclasses import replace
from typing import Literal

from rules.core import formatting, limits
from rules.core.refusal import Refusal
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.money import Passage
from rules.money import purse

Deal = Literal["buy", "cash", "use"]
PRICES: dict[Passage, int] = {"high": 10_000, "middle": 8_000, "low": 1_000}
CASHED_PERCENT = 90


def cash_value(worth: int) -> int:
    """Return what tickets of this face value fetch when they are cashed."""
    return worth * CASHED_PERCENT // 100


def deal(game: Campaign, scene: Scene, action: Deal, kind: Passage, count: int) -> Campaign:
    """Buy, cash or use some tickets of one kind."""
    held, worth = game.passages.get(kind, 0), count * PRICES[kind]
    passages = formatting.count(count, f"{kind} passage")
    if action != "buy" and count > held:
        raise Refusal(
            f"The ship holds {formatting.count(held, f'{kind} passage')}. `/money show` lists them all.",
            code="not_enough_passages",
        )
    if action == "buy":
        limits.require_room(held + count, limits.HEADS, f"{kind} passages", "Buy fewer.")
        purse.require(game, worth, f"Buying {passages}")
        scene.headline(f"{scene.doer} buys {passages}")
        game = purse.pay(game, scene, worth, f"Bought {passages}", "transfer")
    elif action == "cash":
        paid = cash_value(worth)
        scene.headline(f"{scene.doer} cashes in {passages}")
        if game.cash is not None:
            game = purse.receive(game, scene, paid, f"Cashed {passages}", "transfer")
    else:
        scene.headline(f"{scene.doer} uses {passages}, worth {formatting.credits(worth)}")
    game = replace(game, passages=game.passages | {kind: held + (count if action == "buy" else -count)})
    scene.say(holdings(game), "Passages")
    return game


def holdings(game: Campaign) -> str:
    """Describe the tickets that the ship holds and their face value, or return "" if it holds none."""
    held = {kind: count for kind, count in game.passages.items() if count}
    worth = sum(count * PRICES[kind] for kind, count in held.items())
    listed = formatting.listing(f"{count:,} {kind}" for kind, count in held.items())
    return f"{listed}, worth {formatting.credits(worth)}" if held else listed
