"""Draw the hex map around a place, with any planned route."""

from math import cos, pi, sin, sqrt
from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PatchCollection, PolyCollection
from matplotlib.lines import Line2D
from matplotlib.patches import Ellipse

from bot.cards.card import File
from bot.pictures import canvas
from rules.basics import formatting
from rules.ship import fleet
from rules.state.campaign import Campaign
from rules.state.world import EHEX, World
from rules.worlds import hexes, ports
from rules.worlds.hexes import Chart, Point

# Each band's label and colour, by its highest law level.
# For readers who cannot tell the colours apart, they differ in lightness too, and each disc shows its digit.
LAWS = {3: ("law 0-3", "#9be3ff"), 6: ("law 4-6", "#d8f5a2"), 9: ("law 7-9", "#ffb066"), 99: ("law 10+", "#e879c6")}
# Each symbol's matplotlib marker, colour, offset from the middle of the hex, and size.
MARKS = {
    "naval base": ("*", canvas.INK, (-0.66, 0.2), 17),
    "scout base": ("^", canvas.INK, (-0.66, -0.12), 10),
    "gas giant": ("o", canvas.BLUE, (0.55, 0.42), 11),
    "life support": ("P", canvas.GREEN, (0.68, 0.12), 11),
    "ship laid up": ("D", canvas.AMBER, (-0.55, 0.5), 10),
    "record": ("X", canvas.RED, (0.66, -0.18), 11),
}
SQUASH = 0.85  # hexes are drawn wider than true, which leaves room for names
DETAIL = 6  # past this radius, worlds are dots and only the route is named
GRID = 20  # and past this, the hexes are left out too
CORNERS = [(cos(pi / 3 * corner), sin(pi / 3 * corner)) for corner in range(6)]


def centre_of(point: Point) -> tuple[float, float]:
    """Return the x and y at which the middle of a hex is drawn."""
    return 1.5 * point[0], -sqrt(3) / 2 * point[1]


def _corners(point: Point) -> list[tuple[float, float]]:
    x, y = centre_of(point)
    return [(x + across, y + up) for across, up in CORNERS]


def draw(game: Campaign, chart: Chart, centre: Point, radius: int, worlds: list[World], route: list[Point]) -> File:
    """Draw the hexes within `radius` columns and rows of `centre`, with their worlds, the route and a legend."""
    figure, axes = canvas.sheet(height=7, footer=1.9)
    sheet = _Sheet(axes, game, chart, centre, radius)
    placed = {point: world for world in worlds if (point := chart.point(world)) and sheet.shows(point)}
    sheet.hexes()
    sheet.route(route)
    if radius <= DETAIL:
        for point, world in placed.items():
            sheet.world(point, world)
        sheet.draw_marks()
    else:
        sheet.overview(placed, route)
    x, y = centre_of(centre)
    across, down = 1.5 * radius + 1.15, sqrt(3) * (radius + 0.55)
    axes.set(xlim=(x - across, x + across), ylim=(y - down, y + down), aspect=SQUASH)
    axes.axis("off")
    if sheet.key:
        figure.legend(
            handles=sorted(sheet.key.values(), key=lambda item: str(item.get_label())),
            loc="lower center",
            borderaxespad=0,
            ncols=3,
            fontsize=19,
            columnspacing=0.6,
            handletextpad=0.1,
            labelspacing=0.2,
        )
    nearest = [placed[point] for point in sorted(placed, key=lambda point: hexes.parsecs(point, centre))]
    listed = "; ".join(
        f"{world.label} {world.hex}, port {world.port}, law {'unknown' if world.law is None else world.law}"
        for world in nearest[:30]
    )
    return canvas.as_file(figure, "map.png", f"Hex map of {formatting.count(len(placed), 'world')}: {listed}.")


class _Sheet:
    """Draw the parts of one map, and collect the entries for its legend."""

    def __init__(self, axes: Axes, game: Campaign, chart: Chart, centre: Point, radius: int) -> None:
        self.axes, self.game, self.chart, self.centre, self.radius = axes, game, chart, centre, radius
        self.scale = min(3.4 / (radius + 0.75), 1.5)
        self.discs: list[Ellipse] = []
        self.marks: dict[str, list[Point]] = {meaning: [] for meaning in MARKS}
        self.key: dict[str, Line2D] = {}  # the legend lists only what is drawn, so that its type can be large

    def shows(self, point: Point) -> bool:
        """Tell whether a point is on this map."""
        return abs(point[0] - self.centre[0]) <= self.radius and abs(point[1] - self.centre[1]) <= 2 * self.radius

    def explain(self, label: str, marker: str, face: str, edge: str = "none") -> None:
        """Add a symbol to the legend."""
        colours: dict[str, Any] = {"markerfacecolor": face, "markeredgecolor": edge, "markeredgewidth": 3}
        self.key[label] = Line2D([], [], linestyle="", label=label, marker=marker, markersize=16, **colours)

    def write(self, point: Point, rise: float, text: str, size: float, **style: Any) -> None:
        """Write text `rise` above the middle of a hex."""
        x, y = centre_of(point)
        self.axes.text(x, y + rise, text, fontsize=size, ha="center", va="center", zorder=5, **style)

    def name(self, point: Point, rise: float, text: str, size: float) -> None:
        """Write a world's name `rise` above the middle of a hex."""
        self.write(point, rise, text, size, color=canvas.INK)

    def hexes(self) -> None:
        """Draw the grid and the sector edges, outline the ship's hex and shade those within one jump."""
        ship, jump = self.chart.point(self.game.place), (self.game.ship.design.jump or 0) if self.game.ship else 0
        moves = [(0, 0), *(move for move, _ in hexes.steps_within(2 * self.radius))] if self.radius <= GRID else []
        points = list(filter(self.shows, ((self.centre[0] + across, self.centre[1] + down) for across, down in moves)))
        fills = [canvas.PANEL if ship and hexes.parsecs(point, ship) <= jump else canvas.GROUND for point in points]
        self.axes.add_collection(PolyCollection(list(map(_corners, points)), facecolors=fills, edgecolors=canvas.GRID))
        if ship and self.shows(ship):
            outline = PolyCollection([_corners(ship)], facecolors="none", edgecolors=canvas.INK, linewidths=3, zorder=3)
            self.axes.add_collection(outline)
            self.explain("the ship", "H", "none", canvas.INK)
        if jump and canvas.PANEL in fills:
            self.explain(f"jump {jump}", "H", canvas.PANEL, canvas.GRID)
        for point in points if self.radius <= DETAIL else ():
            self.write(point, 0.64, self.chart.spot(point).hex, max(12 * self.scale, 9), color=canvas.FAINT)
        self.edges(points)

    def edges(self, points: list[Point]) -> None:
        """Draw a line along each side of a hex that borders another sector."""
        sides = []
        for point in points:
            corners = _corners(point)
            for side, (across, down) in enumerate(hexes.DIRECTIONS.values()):
                if self.chart.offset((point[0] + across, point[1] + down)) != self.chart.offset(point):
                    sides.append([corners[2 - side], corners[1 - side]])  # the corners run anticlockwise
        if sides:
            self.axes.add_collection(LineCollection(sides, colors=canvas.VIOLET, linewidths=4, zorder=2))
            self.explain("sector edge", "_", "none", canvas.VIOLET)

    def route(self, points: list[Point]) -> None:
        if points:
            xs, ys = zip(*map(centre_of, points), strict=True)
            self.axes.plot(xs, ys, "o-", color=canvas.GREEN, linewidth=4, markersize=9, zorder=3)
            self.explain("route", "_", "none", canvas.GREEN)

    def overview(self, placed: dict[Point, World], route: list[Point]) -> None:
        """Draw the worlds as dots, and name a few of those on the route."""
        centres = list(map(centre_of, placed))
        self.axes.scatter([x for x, _ in centres], [y for _, y in centres], s=300 / self.radius, color=canvas.FAINT)
        named = [point for point in route if point in placed]
        stride = max(len(named) // 4, 1)
        for point in [*named[:-stride:stride], *named[-1:]]:
            self.name(
                point,
                (0.14 if point[1] > self.centre[1] else -0.14) * self.radius,
                formatting.shorten(placed[point].label, 12),
                18,
            )

    def world(self, point: Point, world: World) -> None:
        """Write a world's starport, law level and name, and queue its disc and symbols for `draw_marks`."""
        x, y = centre_of(point)
        colour = canvas.FAINT
        if world.law is not None:
            band, colour = next(law for top, law in LAWS.items() if world.law <= top)
            self.explain(band, "o", colour)
        ring = canvas.RED if world.red else canvas.AMBER if world.amber else "none"
        dashes = "-" if world.red else ":"
        self.discs.append(Ellipse((x, y + 0.04), 0.84, 0.66, color=colour))
        if ring != "none":
            self.discs.append(
                Ellipse((x, y + 0.04), 1, 0.84, fill=False, edgecolor=ring, linestyle=dashes, linewidth=3)
            )
            self.explain("red zone" if world.red else "amber zone", "o", "none", ring)
        law = "?" if world.law is None else EHEX[world.law]
        self.write(point, 0.02, f"{world.port}{law}", 17 * self.scale, color="black", fontweight="bold")
        # Names stay large as the map grows, and are cut instead.
        size = min(max(16 * self.scale, 13), 20)
        self.name(point, -0.6, formatting.shorten(world.label, round(180 * self.scale / size)), size)
        has = {
            "naval base": world.naval,
            "scout base": world.scout,
            "gas giant": bool(world.gas_giants),
            "life support": self.game.ship is not None and not ports.life_support_obstacle(self.game, world),
            "ship laid up": bool(fleet.at(self.game, world.id)),
            "record": any(member.record_on(world.id) for member in self.game.crew),
        }
        for meaning in filter(has.get, has):
            self.marks[meaning].append(point)

    def draw_marks(self) -> None:
        """Draw the queued discs and symbols, all of a kind at once, which is many times quicker."""
        self.axes.add_collection(PatchCollection(self.discs, match_original=True, zorder=4))
        for meaning, (marker, ink, (right, up), size) in MARKS.items():
            if centres := list(map(centre_of, self.marks[meaning])):
                xs, ys = [x + right for x, _ in centres], [y + up for _, y in centres]
                self.axes.plot(xs, ys, marker, color=ink, markersize=size * self.scale, markeredgewidth=0, zorder=4)
                self.explain(meaning, marker, ink)
