"""Chart the table's 2D results beside those of fair dice."""

from matplotlib.ticker import MaxNLocator

from bot.cards.card import File
from bot.pictures import canvas


def draw(rolled: dict[int, int], expected: dict[int, float]) -> File:
    """Draw how often each total was rolled as bars, and how often it was expected as a line."""
    figure, axes = canvas.new(f"{sum(rolled.values()):,} throws of 2D", height=5)
    totals = sorted(expected)
    axes.bar(totals, [rolled[total] for total in totals], color=canvas.BLUE, label="rolled")
    axes.plot(totals, [expected[total] for total in totals], "o-", color=canvas.AMBER, linewidth=3, label="expected")
    axes.set(xticks=totals, ylabel="throws")
    axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))
    figure.legend(loc="outside lower center", ncols=2)
    counts = "; ".join(f"{total}: {rolled[total]} ({expected[total]:.1f})" for total in totals)
    return canvas.as_file(figure, "dice.png", f"Bar chart of each 2D total as rolled (and expected). {counts}.")
