"""Chart the life support stores, past and forecast."""

from bot.cards.card import File
from bot.pictures import canvas
from rules.basics import formatting
from rules.ship import life_support
from rules.ship.life_support import SEVENTHS

Point = tuple[int, int]  # a day, and the stores in sevenths of an LSU


def draw(past: list[Point], forecast: list[Point], capacity: int, last_day: int | None) -> File:
    """Draw the stores against the ship's capacity, and mark `last_day` if they run out."""
    today, now = forecast[0]
    verdict = life_support.lasts_in_words(today, last_day)
    figure, axes = canvas.new(verdict, height=5)
    for points, label, colour, dashes in (
        (past, "so far", canvas.BLUE, "-"),
        (forecast, "forecast", canvas.AMBER, "--"),
    ):
        days, stores = [day for day, _ in points], [sevenths / SEVENTHS for _, sevenths in points]
        axes.plot(days, stores, dashes, color=colour, linewidth=3, label=label)
        axes.fill_between(days, stores, color=colour, alpha=0.15)
    axes.plot([today], [now / SEVENTHS], "o", color=canvas.INK, markersize=9, label="today", clip_on=False)
    if last_day is not None:
        axes.plot([last_day], [0], "X", color=canvas.RED, markersize=15, label="empty", clip_on=False, zorder=5)
    axes.axhline(capacity, color=canvas.GRID, linestyle=":")
    axes.set(ylim=(0, capacity * 1.05), ylabel=f"LSU, of {capacity:,}")
    canvas.date_axis(figure, axes)
    alt = (
        f"Line chart of life support stores: {formatting.lsu(now)} of {capacity:,} "
        f"LSU on {formatting.date(today)}. {verdict}."
    )
    return canvas.as_file(figure, "stores.png", alt)
