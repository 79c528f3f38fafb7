"""Roll up a ship of local design, and name its class from its figures."""

from dataclasses import dataclass

from rules.basics import formatting
from rules.engine.scene import Scene

# Each table is read with 1D.
TONS = (100, 200, 400, 600, 800, 1200)
JUMP = (1, 1, 2, 2, 3, 4)
G = (1, 1, 2, 3, 4, 6)
SPARE_COMPUTER = (0, 0, 0, 1, 1, 2)  # models above the jump number
ARMED_PERCENT = (0, 25, 50, 100, 100, 100)  # of one hardpoint for each 100 tons
STREAMLINED = (False, False, True, True, True, True)


@dataclass(frozen=True)
class LocalShip:
    """Hold the figures of a rolled-up ship."""

    tons: int
    jump: int
    g: int  # acceleration
    computer: int  # the model number
    hardpoints: int
    streamlined: bool

    @property
    def name(self) -> str:
        """Return the class of ship that best fits the figures, such as "Courier" or "Liner"."""
        fast, fully_armed = self.g >= 3, self.hardpoints == self.tons // 100
        if self.tons == 100:
            return "Courier"
        if self.tons == 200:
            return "Runner" if fast else "Free Trader" if self.streamlined else "Packet"
        if fast and self.jump >= 3 and fully_armed:
            return "Cruiser"
        if self.tons <= 1000 and self.g in (3, 4) and self.jump == 1:
            return "Corsair"
        if fast:
            return "Escort" if self.hardpoints else "Clipper"
        return "Liner" if self.jump >= 3 else "Freighter"

    @property
    def figures(self) -> str:
        """Describe the design in one line."""
        streamlining = "streamlined" if self.streamlined else "unstreamlined"
        armed = formatting.count(self.hardpoints, "hardpoint")
        return (
            f"{formatting.tons(self.tons)}, jump {self.jump}, {self.g}G, "
            f"computer model {self.computer}, {armed}, {streamlining}"
        )


def roll_up(scene: Scene) -> LocalShip:
    """Throw one die on each of the design tables, and show the throws."""

    def roll_on(label: str, table: tuple[int, ...], unit: str = "") -> int:
        thrown = scene.throw(label, count=1).among("Design")
        figure = table[thrown.total - 1]
        scene.show(thrown.meaning(f"{figure:,}{unit}" if unit else "yes" if figure else "no"))
        return figure

    tons, jump, g = roll_on("Hull", TONS, " tons"), roll_on("Jump", JUMP, "-parsec drive"), roll_on("Thrust", G, "G")
    computer = jump + roll_on("Computer", SPARE_COMPUTER, " above the drive's need")
    hardpoints = tons // 100 * roll_on("Hardpoints", ARMED_PERCENT, "% fitted") // 100
    return LocalShip(tons, jump, g, computer, hardpoints, bool(roll_on("Streamlined", STREAMLINED)))
