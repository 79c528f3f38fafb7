"""Draw the ship's track from world to world, with the date of its latest call at each."""

from itertools import pairwise

from bot.cards.card import File
from bot.pictures import canvas
from bot.pictures.hex_map import centre_of
from rules.basics import formatting
from rules.worlds.hexes import Point

NAMED = 10  # the most worlds that are named. A longer track names some, evenly spread
HEIGHT = 4.4  # inches, against a width of 7, which leaves a phone room for the words above it


def draw(calls: list[tuple[Point, str, int]], others: list[Point]) -> File:
    """Draw these port calls in order, each a place, a name and a day. `others` are the worlds round about."""
    figure, axes = canvas.sheet(height=HEIGHT, footer=0)
    track = [centre_of(point) for point, _, _ in calls]
    if others:
        other_xs, other_ys = zip(*map(centre_of, others), strict=True)
        axes.scatter(other_xs, other_ys, s=min(4_000 / len(others), 90), color=canvas.GRID)
    for start, end in dict.fromkeys(pairwise(track)):
        arrow = {"arrowstyle": "-|>", "color": canvas.GREEN, "linewidth": 3, "shrinkA": 9, "shrinkB": 9}
        axes.annotate("", end, start, arrowprops=arrow | {"connectionstyle": "arc3,rad=0.15"})
    xs, ys = zip(*track, strict=True)
    axes.scatter(xs, ys, s=170, color=canvas.INK, zorder=3)
    axes.scatter(xs[-1], ys[-1], s=520, facecolors="none", edgecolors=canvas.AMBER, linewidths=3, zorder=3)

    latest = list({point: (point, name, day) for point, name, day in calls}.values())
    for point, name, day in latest[:: -(-len(latest) // NAMED)]:
        x, y = centre_of(point)
        side = 1 if x >= (min(xs) + max(xs)) / 2 else -1  # outwards, away from the track
        label = f"{formatting.shorten(name, 12)}\n{formatting.date(day)}"
        axes.annotate(
            label, (x, y), (15 * side, 0), textcoords="offset points", ha="left" if side > 0 else "right", va="center",
            fontsize=21 if len(latest) < 7 else 16, bbox={"facecolor": canvas.GROUND, "alpha": 0.7, "linewidth": 0},
        )  # fmt: skip
    across, down = max(max(xs) - min(xs), 3) * 0.55, max(max(ys) - min(ys), 3) * 0.2
    axes.set(xlim=(min(xs) - across, max(xs) + across), ylim=(min(ys) - down, max(ys) + down))
    axes.axis("off")
    told = "; ".join(f"{name} {formatting.date(day)}" for _, name, day in calls[-20:])
    return canvas.as_file(figure, "voyage.png", f"The ship's track: {told}.")
