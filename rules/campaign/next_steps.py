"""Decide which steps of a port call a card offers next. This is read from the state, so no rule names a button."""

from rules.campaign.outcomes import Outcome
from rules.campaign.rulebook import PORT_ACTIONS
from rules.engine.actions import AnyAction
from rules.engine.rulebook import Rulebook
from rules.ship import damage, life_support
from rules.ship.topping_up import RESUPPLY, TAKE_NO_FUEL, TAKE_UNSAFE_FUEL
from rules.state.campaign import Campaign
from rules.trade.dealing import BROKER, BUY, BUY_A_PART, BUY_SPARINGLY, LOAD, LOAD_LESS, MARKET, OFFER, PAY, TRAFFIC
from rules.trade.shopping import BLACK_MARKET, BUY_THE_BEST, PICK_GOODS
from rules.travel.jumps import STAY
from rules.travel.port_call import CUSTOMS, ENCOUNTER, EXPORT, EXPORTER, JUMP, OUTBOUND, PLACE, PRESENTER
from rules.trouble.repairs import ASK_THE_YARD, REPAIR
from rules.trouble.rigs import RIG
from rules.trouble.standoffs import RUN
from rules.trouble.stranding import FREEZE, WAKE

Steps = tuple[AnyAction, ...]

ANYWHERE: Steps = (FREEZE, WAKE, PLACE, JUMP)  # on the home card, even beside an open decision
_IN_PORT: Steps = (ENCOUNTER, CUSTOMS, EXPORT, RESUPPLY, ASK_THE_YARD, RIG, MARKET, PAY, OFFER, TRAFFIC)
_ON_ARRIVAL: Steps = (ENCOUNTER, CUSTOMS, OFFER, RESUPPLY, ASK_THE_YARD, WAKE)
_AFTER_RESUPPLY: Steps = (RESUPPLY, MARKET, TRAFFIC, JUMP)
_AFTER_A_DECISION: Steps = (CUSTOMS, OFFER, RESUPPLY, MARKET, ASK_THE_YARD, JUMP)
_ADRIFT: Steps = (PLACE, FREEZE, RIG, JUMP)
_AFTER_DAMAGE: Steps = (ASK_THE_YARD, RIG)
# The steps after those actions that cannot be recognised from the state alone, such as showing the market again.
_AFTER: dict[AnyAction, Steps] = {
    MARKET: (BUY, BLACK_MARKET, TRAFFIC),
    BLACK_MARKET: (BUY, MARKET, TRAFFIC),
    TRAFFIC: (LOAD, TRAFFIC),
    LOAD: (OUTBOUND, RESUPPLY, JUMP),
    LOAD_LESS: (OUTBOUND, RESUPPLY, JUMP),
    RESUPPLY: _AFTER_RESUPPLY,
    TAKE_UNSAFE_FUEL: _AFTER_RESUPPLY,
    TAKE_NO_FUEL: _AFTER_RESUPPLY,
    RUN: _AFTER_A_DECISION,
    REPAIR: (RESUPPLY, MARKET, JUMP),
    RIG: (RIG, JUMP),
    STAY: (EXPORT, CUSTOMS, OFFER),
}
# Each key is a variation of its value, and is offered wherever that action is.
_VARIATIONS: dict[AnyAction, AnyAction] = {
    PRESENTER: CUSTOMS,
    EXPORTER: EXPORT,
    BROKER: OFFER,
    LOAD_LESS: LOAD,
    BUY_A_PART: BUY,
    BUY_SPARINGLY: BUY,
    BUY_THE_BEST: BUY,
    PICK_GOODS: BUY,
}


def in_port(rulebook: Rulebook) -> Steps:
    """List the usual business of a port call, for the home card."""
    return (*_IN_PORT, *_house_rule_actions(rulebook))


def after_action(rulebook: Rulebook, outcome: Outcome) -> list[AnyAction]:
    """List the likely steps after an action. There are none after a secret, an undo, or while a decision waits."""
    if outcome.is_secret or outcome.kind == "undo" or rulebook.holds_up(outcome.after):
        return []
    if any(decision.waits for decision in outcome.to_decide):
        return []
    steps = _likely_steps(rulebook, outcome)
    return with_variations(rulebook, steps) if steps else []


def _likely_steps(rulebook: Rulebook, outcome: Outcome) -> Steps:
    """Pick the steps that suit what has just happened. The first case that matches wins."""
    before, after, action = outcome.before, outcome.after, outcome.action
    if after.started and not before.started:
        return ENCOUNTER, CUSTOMS, OFFER
    if after.visit.in_deep_space and outcome.kind == "change":
        return () if outcome.report.hostile else _ADRIFT
    if after.visit.opened != before.visit.opened and after.day > before.day:
        return *_ON_ARRIVAL, *_house_rule_actions(rulebook)
    if after.open_books and not before.open_books:
        return MARKET, TRAFFIC
    if action in _AFTER:
        return _AFTER[action]
    if damage.failed(after) and damage.failed(after) != damage.failed(before):
        return _AFTER_DAMAGE
    if steps := _after_cargo_moved(before, after):
        return steps
    if _has_met_a_ship(before, after, action) and not outcome.report.hostile:
        return CUSTOMS, OFFER, MARKET, RESUPPLY, *([JUMP] if after.visit.leaving else [])
    if action in (OFFER, BROKER):
        return (OFFER,)
    if (action and action.decision and action.decision.waits) or (action is CUSTOMS and not after.inspection):
        return _AFTER_A_DECISION
    if _has_been_overhauled(before, after):
        return RESUPPLY, MARKET, JUMP
    return (RESUPPLY,) if after.day > before.day and _has_run_out(after) else ()


def with_variations(rulebook: Rulebook, steps: Steps) -> list[AnyAction]:
    """Add each step's variations, such as Hire a broker beside Get an offer, and put all in the rulebook's order."""
    return [action for action in rulebook.port_actions if action in steps or _VARIATIONS.get(action) in steps]


def _house_rule_actions(rulebook: Rulebook) -> list[AnyAction]:
    """List the port actions that house rules have added."""
    return [action for action in rulebook.port_actions if action not in PORT_ACTIONS]


def _after_cargo_moved(before: Campaign, after: Campaign) -> Steps:
    """List the steps after a lot has been through customs, sold or added."""
    if after.cargo is before.cargo:
        return ()
    earlier = {lot.id: lot for lot in before.cargo}
    for lot in reversed(after.cargo):
        was = earlier.get(lot.id) or earlier.get(lot.split_from or 0)
        if not was and lot.purchase and lot.cleared:  # bought, with no customs to face
            return PICK_GOODS, TRAFFIC, JUMP
        if not was:
            return (EXPORT, PICK_GOODS) if lot.where == "dockside" else (CUSTOMS, OFFER) if lot.sale else (CUSTOMS,)
        if lot.cleared and not was.cleared:
            if was.where == "dockside":
                return TRAFFIC, JUMP
            return OFFER, RESUPPLY, MARKET, CUSTOMS, *([] if after.open_books else [JUMP])
        if lot.sale and lot.sale != was.sale and lot.sale.stage in ("taken", "paid"):
            return (CUSTOMS, OFFER) if lot.sale.stage == "taken" else (OFFER, RESUPPLY, MARKET)
    return ()


def _has_met_a_ship(before: Campaign, after: Campaign, done: AnyAction | None) -> bool:
    """Tell whether an encounter has just ended, or a patrol has just left."""
    had_a_patrol = before.inspection is not None and before.inspection.stage != "officer_offer"
    newly_met = after.visit.encountered and not before.visit.encountered
    return not after.inspection and (done in (ENCOUNTER, OUTBOUND) or newly_met or had_a_patrol)


def _has_been_overhauled(before: Campaign, after: Campaign) -> bool:
    return bool(
        before.books and after.books and after.day > before.day and after.books.overhaul != before.books.overhaul
    )


def _has_run_out(after: Campaign) -> bool:
    """Tell whether the life support stores have just run out, without time being forced past that."""
    return after.ship is not None and after.ship.ran_out is None and life_support.days_left(after) == 0
