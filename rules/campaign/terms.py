"""Work out the terms of an action: the odds, money and goods that its card promises.

A control carries a stamp, which is a short hash of its terms when its card was made. When the control is used, the
action is rehearsed again, and it goes ahead only if its terms still give the same stamp.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from hashlib import blake2b
from typing import Literal

from rules.core import formatting
from rules.core.actions import AnyTap
from rules.core.postings import Posting
from rules.core.refusal import Refusal
from rules.core.rehearsals import Rehearsal, Rule, rehearse
from rules.core.rights import allow_all
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.steps import Line
from rules.money import bills, ledger
from rules.ship import cargo, passengers, tanks

# A stamp starts with the letter of its scope, which says how much of the terms its card showed.
Scope = Literal["o", "e", "r"]
OFFER: Scope = "o"  # only the offer that the card states
EFFECTS: Scope = "e"  # that, and the money and goods that the action itself moves
REQUEST: Scope = "r"  # those, and the days, bills and warnings that a request's card lists too
STAMP = "[oer][0-9a-f]{6}"


@dataclass(frozen=True)
class Terms:
    """Hold everything that an action would cost, give or risk."""

    offer: str = ""  # the odds or the price that its card states
    cash: int = 0  # what the action itself adds to the purse
    edits: tuple[Line, ...] = ()  # old and new values
    moves: tuple[Line, ...] = ()  # other money, goods and people, and what the dice will decide about
    days: int = 0
    cash_meanwhile: int = 0  # what bills and deliveries add to the purse while those days pass
    warnings: tuple[Line, ...] = ()
    throws: bool = False  # the rehearsal stopped at a throw of the dice

    def _within(self, scope: str) -> tuple[object, ...]:
        """Return the parts of the terms that a scope covers."""
        effects = (self.cash, *((line.label, line.text) for line in self.edits + self.moves))
        if scope == OFFER:
            return (self.offer,)
        if scope == EFFECTS:
            return self.offer, *effects
        return self.offer, *effects, self.days, self.cash_meanwhile, *(line.text for line in self.warnings)

    def stamp(self, scope: str) -> str:
        """Return the scope's letter, followed by a short hash of the terms that it covers."""
        return scope + blake2b(repr(self._within(scope)).encode(), digest_size=3).hexdigest()

    def match(self, stamp: str) -> bool:
        """Tell whether a card with this stamp still holds. It always does if nothing is at stake any more."""
        return self.stamp(stamp[0]) == stamp or not any(self._within(stamp[0]))


def of(rehearsal: Rehearsal, offer: str = "") -> Terms:
    """Work out the terms of a rehearsed action. `offer` is the odds or the price that its card states."""
    scene, before, after = rehearsal.scene, rehearsal.before, rehearsal.after
    own = [posting for posting in scene.postings if ledger.is_part_of_the_action(posting, before.day)]
    moves = [*scene.stakes.lines, *_other_accounts(own)]
    if after and not scene.stakes.days:
        moves += _goods_moved(before, after)
    return Terms(
        offer=offer,
        cash=ledger.purse_change(own),
        edits=tuple(scene.stakes.edits),
        moves=tuple(moves),
        days=scene.stakes.days,
        cash_meanwhile=ledger.purse_change(scene.postings) - ledger.purse_change(own),
        warnings=tuple(step for step in scene.steps if isinstance(step, Line) and step.style == "warning"),
        throws=after is None,
    )


def stamp_of(game: Campaign, scene: Scene, tap: AnyTap) -> str | None:
    """Return the stamp for a button or for one line of a select, or None if the rules would refuse it."""
    if tap.control.terms is not None or tap.control.form:
        return Terms(tap.control.terms or "").stamp(OFFER)
    return stamp_of_rule(game, scene, tap.play, tap.promise)


def stamp_of_rule(game: Campaign, scene: Scene, rule: Rule, offer: str = "") -> str | None:
    """Return the stamp for a control that runs this rule, or None if the rule would refuse even a referee."""
    try:
        return of(rehearse(game, replace(scene, permit=allow_all), rule), offer).stamp(EFFECTS)
    except Refusal:
        return None


def _other_accounts(postings: list[Posting]) -> list[Line]:
    """Describe the net change to each account other than the purse."""
    sums: Counter[str] = Counter()
    for posting in postings:
        if posting.key != ledger.PURSE.key:
            sums[posting.account] += posting.amount
    return [Line(_in_or_out(amount, formatting.credits(abs(amount))), name) for name, amount in sums.items() if amount]


def _in_or_out(change: int, amount: str) -> str:
    return f"{amount} {'in' if change > 0 else 'out'}"


def _goods_moved(before: Campaign, after: Campaign) -> list[Line]:
    """Describe the changes to the cargo, passengers, fuel and stores, and any rise in the arrears."""
    lines = []
    if after.cargo is not before.cargo:
        lines += _differences(_described_lots(before), _described_lots(after))
    if after.passengers is not before.passengers:
        lines += _differences(_described_passengers(before), _described_passengers(after))
    if before.ship and after.ship:
        if fuel := (after.ship.fuel or 0) - (before.ship.fuel or 0):
            lines.append(Line(_in_or_out(fuel, tanks.in_tons(abs(fuel))), "Fuel"))
        if stores := after.ship.stores - before.ship.stores:
            lines.append(Line(_in_or_out(stores, f"{formatting.lsu(abs(stores))} LSU"), "Stores"))
    if (owed := bills.owed(after) - bills.owed(before)) > 0:
        lines.append(Line(f"{formatting.credits(owed)} more", "Arrears"))
    return lines


Described = Mapping[object, tuple[str, str]]  # each thing's name and description, by whatever identifies it


def _described_lots(game: Campaign) -> Described:
    return {lot.id: (lot.name, cargo.describe(game, lot)) for lot in game.cargo}


def _described_passengers(game: Campaign) -> Described:
    return {group.name: (group.name, passengers.describe(game, group)) for group in game.passengers}


def _differences(was: Described, now: Described) -> list[Line]:
    """Return a line for each thing that was removed, added or changed."""
    lines = [Line(f"{text} → gone", name) for key, (name, text) in was.items() if key not in now]
    for key, (name, text) in now.items():
        if key not in was:
            lines.append(Line(text, name))
        elif was[key][1] != text:
            lines.append(Line(f"{was[key][1]} → {text}", name))
    return lines
