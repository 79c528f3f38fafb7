"""Round sums of money, which are always whole credits."""


def divided_up(amount: int, by: int) -> int:
    """Divide one whole number by another, and round up. This is exact at any size, which a float is not."""
    return -(-amount // by)
