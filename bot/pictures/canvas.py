"""Give every picture the same look: large type on an opaque dark ground that suits both of Discord's themes."""

import io
import warnings

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from bot.cards.card import File
from rules.basics import formatting

GROUND, PANEL, GRID, INK, FAINT = "#171a21", "#2a3550", "#454c5c", "#f2f3f5", "#b5bac1"
BLUE, GREEN, AMBER, RED, VIOLET = "#6cb6ff", "#6fdc8c", "#ffc247", "#ff6b6b", "#b392f0"
LONGEST_ALT = 1024

matplotlib.rcParams.update(
    {
        "text.parse_math": False,  # a $ in a name is text
        "font.size": 18,
        "figure.facecolor": GROUND,
        "axes.facecolor": GROUND,
        "axes.edgecolor": GRID,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "text.color": INK,
        "axes.labelcolor": FAINT,
        "xtick.color": FAINT,
        "ytick.color": FAINT,
        "legend.frameon": False,
    }
)
warnings.filterwarnings("ignore", "Glyph .* missing")  # it would put a player's text in the operator's log


def sheet(height: float, footer: float) -> tuple[Figure, Axes]:
    """Start a picture with no axes to label. `height` and `footer` are in inches.

    Its layout is fixed, so matplotlib draws it once instead of twice.
    """
    figure = Figure(figsize=(7, height + footer), dpi=140)
    return figure, figure.add_axes((0, footer / (height + footer), 1, height / (height + footer)))


def new(title: str, height: float) -> tuple[Figure, Axes]:
    """Start a chart with a title. `height` is in inches."""
    figure = Figure(figsize=(7, height), dpi=140, layout="constrained")
    if title:
        figure.suptitle(title, fontsize=21, fontweight="bold")
    return figure, figure.add_subplot()


def date_axis(figure: Figure, axes: Axes) -> None:
    """Put game dates along the bottom, and the legend under them."""
    axes.xaxis.set_major_locator(MaxNLocator(3, integer=True))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda day, _: formatting.date(int(day))))
    figure.legend(loc="outside lower center", ncols=4, columnspacing=0.8, handlelength=1.2, handletextpad=0.4)


def as_file(figure: Figure, name: str, alt: str) -> File:
    """Render a figure as a PNG file, with `alt` as its description for screen readers."""
    png = io.BytesIO()
    figure.savefig(png, format="png", pil_kwargs={"compress_level": 3})
    return File(name, png.getvalue(), formatting.shorten(alt, LONGEST_ALT // 2))
