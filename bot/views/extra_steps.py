"""Offer the next steps that belong to no rule of the game, such as Join and Set up."""

from bot.cards import buttons
from bot.cards.controls import Button
from rules.basics.records import replace
from rules.campaign.outcomes import Outcome
from rules.state.campaign import Campaign
from rules.worlds import sectors


def after_action(outcome: Outcome, referee: bool) -> list[Button]:
    """Offer Join when a campaign begins, and any missing set-up."""
    before, after, worlds_changed = outcome.before, outcome.after, bool(outcome.changed_worlds)
    if outcome.kind == "undo" or any(decision.waits for decision in outcome.to_decide):
        return []
    began = after.started and not before.started
    offered = [buttons.JOIN] if began else []
    if referee and (began or worlds_changed):
        offered += set_up(after)
    if referee and (worlds_changed or after.visit.opened != before.visit.opened or after.sectors != before.sectors):
        offered += neighbours(after)
    has_arrived = after.visit.opened != before.visit.opened
    for twist in after.stories.twists if after.house.solo == "off" else ():
        if twist not in before.stories.twists or (has_arrived and twist.job.to == after.here):
            return [*offered, buttons.SEE_A_TWIST.about(twist.job.id)]
    return offered


def set_up(game: Campaign) -> list[Button]:
    """Offer `/setup` while the ship is nowhere."""
    return [] if game.place or game.visit.in_deep_space else [buttons.SET_UP]


def neighbours(game: Campaign) -> list[Button]:
    """Offer to import each missing sector that lies beyond an edge near the ship."""
    return [
        replace(
            buttons.NEIGHBOUR.about(f"{x}|{y}"),
            key=f"{buttons.NEIGHBOUR.key}:{direction}",
            label=f"Import the sector {_towards(direction)}",
        )
        for direction, (x, y) in sectors.missing_neighbours(game).items()
    ]


def _towards(direction: str) -> str:
    return direction if direction == "here" else f"to {direction}"
