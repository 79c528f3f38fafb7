"""Work out the crew's salaries."""

from rules.core import editions
from rules.core.state.campaign import Campaign
from rules.core.state.money import Bill
from rules.core.state.people import Character


def monthly(game: Campaign, member: Character) -> int:
    """Return a character's salary: the one that was typed, or else what the edition pays for their roles."""
    return editions.of(game).salary(game, member) if member.salary is None else member.salary


def bills(game: Campaign) -> list[Bill]:
    """List a month's salary bills. A character in prison or the brig is not paid."""
    paid = [(member, monthly(game, member)) for member in game.crew if not member.imprisoned]
    return [Bill(f"{member.name}'s salary", amount, "salaries", member.id) for member, amount in paid if amount]
