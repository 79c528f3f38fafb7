"""The hex map around a world."""

from itertools import product
from math import pi, sqrt

from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Ellipse, RegularPolygon

from bot.cards.card import File
from bot.pictures import canvas
from rules.core import formatting
from rules.core.state.campaign import Campaign
from rules.core.state.world import COLUMNS, ROWS, World
from rules.worlds import ports
from rules.worlds.hexes import distance, half_row, parsecs

# The highest law level of each band. They also differ in lightness, and each disc shows its digit.
LAW_COLOURS = {3: "#9be3ff", 6: "#d8f5a2", 9: "#ffb066", 99: "#e879c6"}
SQUASH = 0.8
MARKS = {
    "naval base": ("*", canvas.INK, (-0.62, 0.2), 15),
    "scout base": ("^", canvas.INK, (-0.62, -0.12), 9),
    "life support": ("P", canvas.GREEN, (0.62, 0.18), 11),
    "record": ("X", canvas.RED, (0.62, -0.14), 11),
}


def _centre(hex: str) -> tuple[float, float]:
    return 1.5 * int(hex[:2]), -sqrt(3) / 2 * half_row(hex)


def _in_frame(hex: str, centre: str, radius: int) -> bool:
    """The rectangle around all that is within `radius`."""
    return abs(int(hex[:2]) - int(centre[:2])) <= radius and abs(half_row(hex) - half_row(centre)) <= 2 * radius


def draw(game: Campaign, centre: World, sector: list[World], radius: int) -> File:
    figure, axes = canvas.new("", height=7.4)
    scale = min(3.4 / (radius + 0.75), 1.6)
    ship_at = game.world.hex if game.world and distance(game.world, centre) is not None else None
    jump = (game.ship.jump or 0) if game.ship else 0
    for column, row in product(range(1, COLUMNS + 1), range(1, ROWS + 1)):
        hex = f"{column:02}{row:02}"
        if _in_frame(hex, centre.hex, radius):
            fill = canvas.PANEL if ship_at and parsecs(hex, ship_at) <= jump else canvas.GROUND
            edge, width, layer = (canvas.INK, 3, 1.5) if hex == ship_at else (canvas.GRID, 1, 1)
            axes.add_patch(
                RegularPolygon(
                    _centre(hex),
                    6,
                    radius=1,
                    orientation=pi / 6,
                    facecolor=fill,
                    edgecolor=edge,
                    linewidth=width,
                    zorder=layer,
                )
            )
    shown = sorted(
        (world for world in sector if world.hex and _in_frame(world.hex, centre.hex, radius)),
        key=lambda world: parsecs(world.hex, centre.hex),
    )
    for world in shown:
        _world(axes, game, world, scale)
    x, y = _centre(centre.hex)
    across, down = 1.5 * radius + 1.05, sqrt(3) * (radius + 0.52)
    # Wider than true, which leaves room for names and fills the frame that Discord gives a picture.
    axes.set(xlim=(x - across, x + across), ylim=(y - down, y + down), aspect=SQUASH)
    axes.axis("off")
    figure.legend(
        handles=_key(jump),
        loc="outside lower center",
        ncols=4,
        fontsize=14,
        columnspacing=0.5,
        handletextpad=0,
        labelspacing=0.3,
    )
    listed = "; ".join(
        f"{world.label} {world.hex}, port {world.port}, law {'unknown' if world.law is None else world.law}"
        for world in shown
    )
    return canvas.as_file(
        figure, "map.png", f"Hex map of {formatting.count(len(shown), 'world')} around {centre.label}: {listed}."
    )


def _world(axes: Axes, game: Campaign, world: World, scale: float) -> None:
    x, y = _centre(world.hex)
    colour = (
        canvas.FAINT if world.law is None else next(colour for top, colour in LAW_COLOURS.items() if world.law <= top)
    )
    axes.add_patch(Ellipse((x, y), 0.56, 0.56 / SQUASH, color=colour, zorder=2))
    if world.red or world.amber:
        ring, dashes = (canvas.RED, "-") if world.red else (canvas.AMBER, (0, (2, 1)))
        axes.add_patch(
            Ellipse(
                (x, y),
                0.69,
                0.69 / SQUASH,
                fill=False,
                edgecolor=ring,
                linestyle=dashes,
                linewidth=2.5 * scale,
                zorder=2,
            )
        )
    for text, rise, size, ink, weight in (
        ("?" if world.law is None else str(world.law), 0, 14, "black", "bold"),
        (world.port, 0.63, 13, canvas.INK, "bold"),
        (formatting.shorten(world.label, 10), -0.62, 13, canvas.INK, "normal"),
    ):
        axes.text(
            x, y + rise, text, fontsize=size * scale, color=ink, fontweight=weight, ha="center", va="center", zorder=3
        )
    has = {
        "naval base": world.naval,
        "scout base": world.scout,
        "life support": game.ship is not None and not ports.life_support_obstacle(game, world),
        "record": any(member.record_on(world.id) for member in game.crew),
    }
    for meaning, (marker, ink, (right, up), size) in MARKS.items():
        if has[meaning]:
            axes.plot([x + right], [y + up], marker, color=ink, markersize=size * scale, markeredgewidth=0, zorder=3)


def _key(jump: int) -> list[Line2D]:
    def item(label: str, marker: str, face: str, edge: str = "none") -> Line2D:
        return Line2D(
            [],
            [],
            linestyle="",
            label=label,
            marker=marker,
            markersize=13,
            markerfacecolor=face,
            markeredgecolor=edge,
            markeredgewidth=2,
        )

    laws = zip(("law 0-3", "law 4-6", "law 7-9", "law 10+"), LAW_COLOURS.values(), strict=True)
    return [
        *(item(label, "o", colour) for label, colour in laws),
        *(item(meaning, marker, ink) for meaning, (marker, ink, _, _) in MARKS.items()),
        item("amber zone", "o", "none", canvas.AMBER),
        item("red zone", "o", "none", canvas.RED),
        item(f"jump {jump}", "H", canvas.PANEL, canvas.GRID),
        item("the ship", "H", "none", canvas.INK),
    ]
