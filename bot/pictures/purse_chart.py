"""Chart the purse, past and forecast, over each month's profit."""

from matplotlib.ticker import FuncFormatter, MaxNLocator

from bot.cards.card import File
from bot.pictures import canvas
from rules.basics import formatting
from rules.money.reports import Statement

MONTHS_AHEAD = 6


def _short(amount: float) -> str:
    """Abbreviate an amount for an axis, such as 1.5M or 20k."""
    for size, letter in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
        if abs(amount) >= size:
            return f"{amount / size:.3g}{letter}"
    return f"{amount:.0f}"


def draw(stated: Statement) -> File:
    """Draw the purse's balance and forecast as lines, and each month's profit or loss as a bar."""
    today, cash = stated.past[-1]
    figure, axes = canvas.new(f"Purse: {formatting.credits(cash)}", height=4.2)
    middles = [(month.first + month.last + 1) / 2 for month in stated.months]
    profits = [float(month.profit) for month in stated.months]
    width = 0.6 * (stated.months[0].last - stated.months[0].first)
    for colour, label, is_loss in ((canvas.GREEN, "profit", False), (canvas.RED, "loss", True)):
        bars = [(middle, profit) for middle, profit in zip(middles, profits, strict=True) if (profit < 0) == is_loss]
        if bars:
            axes.bar(
                [day for day, _ in bars], [profit for _, profit in bars], width, color=colour, alpha=0.6, label=label
            )
    for points, label, colour, dashes in (
        (stated.past, "purse", canvas.BLUE, "-"),
        (stated.forecast[: MONTHS_AHEAD + 1], "bills only", canvas.AMBER, "--"),
    ):
        days, amounts = [day for day, _ in points], [float(amount) for _, amount in points]
        axes.step(days, amounts, dashes, where="post", color=colour, linewidth=3, label=label)
    axes.plot([today], [float(cash)], "o", color=canvas.INK, markersize=9)
    axes.axhline(0, color=canvas.GRID)
    axes.set(ylabel="credits")
    axes.yaxis.set_major_formatter(FuncFormatter(lambda amount, _: _short(amount)))
    axes.yaxis.set_major_locator(MaxNLocator(5))
    canvas.date_axis(figure, axes)
    results = "; ".join(
        f"from {formatting.date(month.first)}, {formatting.credits(month.profit)}" for month in stated.months
    )
    return canvas.as_file(
        figure, "books.png", f"Chart of the purse, now {formatting.credits(cash)}. Profit by month: {results}."
    )
