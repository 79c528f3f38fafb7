"""Work out the crew's salaries."""

from collections.abc import Sequence

from rules.basics import formatting
from rules.basics.records import remembered
from rules.basics.rounding import divided_up
from rules.engine import editions
from rules.money import rates
from rules.people import roles
from rules.state.campaign import Campaign
from rules.state.money import Bill
from rules.state.people import Character

TWO_ROLES_PERCENT = 75  # of both salaries together


def monthly(game: Campaign, member: Character) -> int:
    """Return a character's salary: the one that was typed, or else the usual pay of their roles and skills."""
    if member.salary is not None:
        return member.salary
    levels = {role: roles.level(member, role) or 0 for role in member.roles if role in roles.USUAL}
    hundredths = sum(
        rates.price(game, role.capitalize()) * (100 + editions.of(game).upkeep.raise_a_level * max(level - 1, 0))
        for role, level in levels.items()
    )
    return divided_up(hundredths * (TWO_ROLES_PERCENT if len(levels) > 1 else 100), 100 * 100)


@remembered
def bills(game: Campaign) -> Sequence[Bill]:
    """List a month's salary bills. A character who is dead, in prison or in the brig is not paid."""
    paid = [(member, monthly(game, member)) for member in game.crew if not (member.imprisoned or member.dead)]
    return [Bill(f"{member.name}'s salary", amount, "salaries", member.id) for member, amount in paid if amount]


def pension(game: Campaign, member: Character) -> int:
    """Return a month's share of a character's yearly pension."""
    return 0 if member.dead else member.pension * game.month // formatting.DAYS_A_YEAR
