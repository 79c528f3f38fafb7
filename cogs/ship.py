"""Declare the `/ship` commands."""

from discord.app_commands import Range
from discord.ext import commands

from bot.cards import buttons, taps
from bot.cards.card import Card
from bot.cards.controls import Press
from bot.commands import suggestions
from bot.commands.options import Long, Name, Points, Short, Staterooms, Tons, WorldName, amount_of, price_of
from bot.commands.registry import button, command
from bot.dispatch import lookup
from bot.dispatch.turn import Turn
from bot.views import fleet, ship
from rules.basics import limits
from rules.basics.refusal import Refusal
from rules.engine.rights import CLOCK, FORCE, LOOK, PLAY, REFEREE, TRUSTED
from rules.fleet import arming, boarding, buying, company, selling
from rules.ship import damage, figures, fuel, overhauls, topping_up
from rules.state.vessel import Part, Service
from rules.state.world import Port
from rules.travel import acceleration, distress
from rules.trouble import repairs, rigs, stranding

OTHER_SHIP = {"name": suggestions.other_ships}


class Ship(
    commands.GroupCog, name="ship", description="The ship: its figures, fuel, arms and repairs; and any other ships."
):
    @command(LOOK)
    async def show(self, turn: Turn) -> Card:
        """Show the ship's figures."""
        mending = await turn.port_buttons((repairs.ASK_THE_YARD, rigs.RIG))
        fitting = taps.lasting(turn.game, turn.scene(), arming.ARM) if turn.game.open_books else []
        return turn.view(ship.figures(turn.game).offering(*mending, *fitting))

    @command(REFEREE, suggest={"type": suggestions.ship_types})
    async def edit(
        self,
        turn: Turn,
        name: Name | None = None,
        type: Short | None = None,
        tons: Range[int, 1, limits.TONS] | None = None,
        staterooms: Staterooms | None = None,
        low_berths: Range[int, 0, limits.HEADS] | None = None,
        hold: Range[int, 0, limits.TONS] | None = None,
        jump: Range[int, 0, limits.JUMP] | None = None,
        g: Range[int, 0, limits.G] | None = None,
        streamlined: bool | None = None,
        service: Service | None = None,
        tech: Range[int, 0, limits.TECH] | None = None,
        refiner: bool | None = None,
        modules: Range[int, 0, limits.MODULES] | None = None,
        wanted: bool | None = None,
        value: Short | None = None,
        repaired: bool = False,
        tank: Range[int, 1, limits.TONS] | None = None,
        plant: Range[int, 0, limits.TECH] | None = None,
        fuel: Tons | None = None,
        armed: bool | None = None,
        plant_tons: Tons | None = None,
    ) -> Card:
        """Change the ship's figures.

        Args:
            name: The ship's name.
            type: Take every figure from a standard type first.
            tons: Displacement. Over 2,000 is a capital ship.
            staterooms: Each holds 48 LSU and two lifeforms.
            low_berths: How many low passengers fit.
            hold: Tons of cargo space.
            jump: Jump number; 0 for no jump drive.
            g: Manoeuvre drive, in G.
            streamlined: Whether it can skim fuel.
            service: Any but civilian is safe on unrefined fuel.
            tech: The drives' tech level; 13 or more is safe on unrefined fuel.
            refiner: Whether it can refine fuel.
            modules: ELS modules, set with no cost or delay.
            wanted: Skipped or pirate: patrols try to seize it.
            value: What it is worth, such as 37MCr.
            repaired: All damage is mended, at no cost.
            tank: Tons of fuel that it can carry.
            plant: The power plant's rating. Each point burns 10 tons in 28 days.
            fuel: Tons in the tanks now, with the books open.
            armed: Give it one pulse laser, which helps it to get mail; or take its weapons out.
            plant_tons: The fuel that the power plant burns in 28 days, in place of a rating.
        """
        size = {"tons": tons, "staterooms": staterooms, "low_berths": low_berths, "hold": hold, "modules": modules}
        drives = {
            "jump": jump,
            "g": g,
            "streamlined": streamlined,
            "service": service,
            "tech": tech,
            "refiner": refiner,
        }
        condition: dict[str, object] = {
            "wanted": wanted,
            "value": amount_of(value),
            **({"damage": {}, "hull_lost": 0} if repaired else {}),
        }
        fuelling = {"tank": tank, "plant": plant, "plant_tons": plant_tons, "fuel": fuel}
        return await turn.play(figures.edit, name, type, {**size, **drives, **condition, **fuelling, "armed": armed})

    @command(topping_up.RESUPPLY)
    async def refuel(self, turn: Turn, kind: fuel.Kind, tons: Tons | None = None) -> Card:
        """Fill the tanks, and see the risk.

        Args:
            kind: Refined (ports A and B), unrefined (A to D), or skim for nothing.
            tons: How much, with the books open (as much as fits, unless given).
        """
        return await turn.play(fuel.refuel, kind, tons)

    @command(CLOCK.but(FORCE))
    async def overhaul(self, turn: Turn, force: bool = False) -> Card:
        """Have the yearly overhaul, at port A or B. It costs a thousandth of the ship's value, and 14 days.

        Args:
            force: Referee: go on past empty stores or an open inspection.
        """
        return await turn.agree(overhauls.plan, force)

    @command(TRUSTED)
    async def burn(self, turn: Turn, g: Range[int, 1, limits.G], rounds: Range[int, 1, limits.ROUNDS]) -> Card:
        """Accelerate hard without inertial compensation, and see who blacks out.

        Args:
            g: The acceleration, 1 to 6.
            rounds: How many rounds of 1,000 seconds.
        """
        return await turn.play(acceleration.burn, g, rounds)

    @command(PLAY)
    async def distress(self, turn: Turn, port: Port | None = None) -> Card:
        """Send a distress call, and learn when help comes.

        Args:
            port: The starport, where the campaign does not know it.
        """
        return await _call_for_help(turn, port)

    @button(PLAY, buttons.CALL_FOR_HELP)
    async def distress_by_tap(self, turn: Turn, pressed: Press) -> Card:
        """Send a distress call, as `/ship distress` does."""
        return await _call_for_help(turn, None)

    @command(REFEREE)
    async def damage(self, turn: Turn, part: Part) -> Card:
        """Make a part of the ship fail.

        Args:
            part: The hull, the manoeuvre drive, the jump drive or the power plant.
        """
        return await turn.play(damage.inflict, part)

    @command(repairs.ASK_THE_YARD)
    async def repair(self, turn: Turn, part: Part | None = None, cost: Short | None = None) -> Card:
        """Get a quote for repairs, at port A, B or C. The work takes 7 days.

        Args:
            part: One part only (all that need it, unless given).
            cost: A price for the whole repair, in place of the throws.
        """
        return await turn.agree(repairs.plan_a_quote, part, price_of(cost, "A repair's cost"))

    @command(rigs.RIG)
    async def rig(self, turn: Turn, part: Part, force: bool = False) -> Card:
        """Spend a day on a jury rig, which may make a failed part work for one jump.

        Args:
            part: The part that has failed.
            force: Referee: go on past empty stores or an open inspection.
        """
        return await turn.agree(rigs.plan, part, force)

    @command(stranding.RESCUE, suggest={"to": suggestions.worlds})
    async def rescue(
        self, turn: Turn, to: WorldName, days: Range[int, 0, limits.DAYS], cost: Short | None = None
    ) -> Card:
        """Bring a stranded ship to a world.

        Args:
            to: The world, by name or hex.
            days: How many days pass, even past empty stores.
            cost: What the rescuers charge. It is owed if the purse does not cover it.
        """
        price = price_of(cost, "A rescue's cost") or 0
        return await turn.agree(stranding.plan, await lookup.world(turn, to), days, price)

    @command(arming.ARM)
    async def arm(
        self, turn: Turn, turrets: Long | None = None, armour: Points | None = None, free: bool = False
    ) -> Card:
        """Add turrets, at port A or B. The work takes 7 days.

        Args:
            turrets: Each is 1 to 3 of beam, pulse, missile or sand, such as 2 pulse, 1 sand.
            armour: With free: the ship's armour.
            free: Referee: set all the turrets, or the armour, at once and at no cost.
        """
        return await (
            turn.play(arming.set_freely, turrets, armour) if free else turn.agree(arming.plan, turrets, armour)
        )

    @command(LOOK)
    async def list(self, turn: Turn) -> Card:
        """List the campaign's ships, with where each is and what can be done with it here."""
        return turn.view(fleet.card(turn.game, turn.scene()))

    @command(boarding.BOARD, suggest=OTHER_SHIP)
    async def board(self, turn: Turn, name: Name) -> Card:
        """Move the crew, the cargo and the passengers to another of your ships, and lay this one up.

        Args:
            name: A ship that is here.
        """
        return await turn.agree(boarding.plan, name)

    @command(company.TAKE_ALONG, suggest=OTHER_SHIP | {"pilot": suggestions.crew})
    async def company(self, turn: Turn, name: Name, pilot: Name | None = None, leave: bool = False) -> Card:
        """Have another of your ships jump with you, or lay it up.

        Args:
            name: A ship that is here.
            pilot: Who flies it (whoever can best be spared, unless given).
            leave: Lay it up here.
        """
        if leave and pilot:
            raise Refusal("A ship that is laid up has no pilot. Give `pilot` or `leave`.", code="conflicting_options")
        return await (turn.agree(company.plan_to_leave, name) if leave else turn.agree(company.plan, name, pilot))

    @command(buying.BUY, suggest={"ship": suggestions.ship_types})
    async def buy(
        self, turn: Turn, ship: Short, name: Name, down: Short | None = None, price: Short | None = None
    ) -> Card:
        """Buy a standard ship, at port A.

        Args:
            ship: Its type.
            name: What to call it.
            down: What is paid now, such as 20MCr, 50% or all (a fifth unless given). The rest is a mortgage.
            price: Another price than its value.
        """
        return await turn.agree(buying.plan, ship, name, down, price_of(price, "A ship's price"))

    @command(selling.ASK_A_BUYER, suggest=OTHER_SHIP)
    async def sell(self, turn: Turn, name: Name, price: Short | None = None) -> Card:
        """Get an offer for a ship that is laid up here, at port A or B.

        Args:
            name: The ship.
            price: A price, in place of the throw.
        """
        return await turn.agree(selling.plan_an_offer, name, price_of(price, "A ship's price"))

    @command(REFEREE, suggest=OTHER_SHIP)
    async def remove(self, turn: Turn, name: Name) -> Card:
        """Take one of the other ships out of the campaign, with its mortgage.

        Args:
            name: The ship.
        """
        return await turn.play(selling.strike_off, name)


async def _call_for_help(turn: Turn, port: Port | None) -> Card:
    if turn.game.visit.in_deep_space:
        return await turn.play(distress.call_from_deep_space, next(iter(await lookup.nearest(turn, 1)), None))
    return await turn.play(distress.call, port)
