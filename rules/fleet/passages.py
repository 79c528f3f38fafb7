"""Send a character to another world as a passenger on somebody else's ship."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import ceil

from rules.basics import formatting
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine import clock
from rules.engine.clock import WEEK
from rules.engine.rights import TRUSTED, Right
from rules.engine.scene import Event, Scene
from rules.engine.steps import Line
from rules.engine.sums import ELSEWHERE, Sum
from rules.engine.terms import Terms
from rules.money import purse, tickets, wallets
from rules.people import characters
from rules.ship import crew, low_berths
from rules.state.campaign import Campaign
from rules.state.money import Passage
from rules.state.people import Character, Whereabouts
from rules.state.world import World
from rules.worlds import hexes

PARSECS_A_FARE = 2  # and each fare takes a week


@dataclass(frozen=True)
class Booking(Terms):
    """State who is to travel where, for how long, and how the fares are paid."""

    who: int
    to: int
    kind: Passage
    weeks: int
    tickets: int
    from_wallet: int
    from_purse: int
    world: World = field(compare=False)

    lists_options = False

    def right(self, game: Campaign) -> Right | None:
        return TRUSTED if self.from_purse and game.cash is not None else None

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        game, member, arrives = game.with_world_name(self.world), game.character(self.who), game.day + WEEK * self.weeks
        scene.headline(f"{member.name} leaves for {self.world.label}, and arrives on {formatting.date(arrives)}")
        scene.facts.news.append(scene.title)
        scene.facts.affected.append(member)
        scene.steps += self.details(game)
        memo = f"{member.name}'s passage to {self.world.label}"
        if self.tickets:
            game = replace(game, passages=game.passages | {self.kind: game.passages[self.kind] - self.tickets})
        if self.from_wallet:
            game = wallets.move_and_say(game, scene, member, -self.from_wallet, memo, "other")
        game = purse.pay(game, scene, self.from_purse, memo, "other")
        place = Whereabouts("travelling", self.to, arrives, is_low=self.kind == "low")
        return game.with_character(replace(game.character(self.who), place=place))

    def sums(self) -> Sequence[Sum]:
        return Sum("From the purse", -self.from_purse), Sum("From their wallet", -self.from_wallet, ELSEWHERE)

    def details(self, game: Campaign) -> Sequence[Line]:
        used = f", using {formatting.count(self.tickets, 'ticket')}" if self.tickets else ""
        risk = f", at {low_berths.risk_in_words(_with_no_medic(game))}" if self.kind == "low" else ""
        return [Line(f"{formatting.count(self.weeks, 'week')}{used}{risk}", f"{self.kind.capitalize()} passage")]

    def deed(self, game: Campaign) -> str:
        return f"to send {game.character(self.who).name} to {self.world.label}"


def plan(game: Campaign, scene: Scene, member: Character, start: World | None, to: World, kind: Passage) -> Booking:
    """Plan a passage from the world where a character is. Tickets pay first, then the wallet, then the purse."""
    scene.act_for(member)
    if member.where not in ("aboard", "ashore") or not member.conscious or not start:
        where = characters.whereabouts(game, member) if start or member.where != "aboard" else "at no world"
        raise Refusal(
            f"{member.name} is {where}. A passage is for someone who is free, awake and at a world.",
            code="not_at_a_world",
        )
    crew.require_not_presenting(game, member)
    if start.id == to.id:
        raise Refusal(f"{member.name} is at {to.label} already. Name another world.", code="already_there")
    if (parsecs := hexes.between(game, start, to)) is None:
        raise Refusal(
            f"The distance from {start.label} to {to.label} is unknown.",
            "The referee gives both a hex with `/world edit`.",
            code="world_has_no_hex",
        )
    weeks, fare = max(ceil(parsecs / PARSECS_A_FARE), 1), tickets.price(game, kind)
    clock.require_calendar(game, WEEK * weeks)
    used = min(game.passages.get(kind, 0), weeks)
    own = min(max(member.wallet, 0) // fare, weeks - used)
    purse.require(game, (weeks - used - own) * fare, "That passage")
    return Booking(member.id, to.id, kind, weeks, used, own * fare, (weeks - used - own) * fare, to)


def _with_no_medic(game: Campaign) -> Campaign:
    """Leave the crew out, since their medic is not on the ship that a low passenger wakes in."""
    return replace(game, crew=())


def _days(game: Campaign) -> list[int]:
    return [member.place.arrives for member in game.crew if member.where == "travelling"]


def _arrive(game: Campaign, scene: Scene) -> Campaign:
    for member in [each for each in game.crew if each.where == "travelling" and each.place.arrives == game.day]:
        place = member.place
        lives = (
            not place.is_low
            or scene.show(low_berths.throw_to_wake(scene.dice, _with_no_medic(game), member.name)).passed
        )
        told = f"{member.name} {'arrives' if lives else 'dies in a low berth, on arriving'}{game.at_world(place.world)}"
        scene.say(f"{told}.", formatting.date(game.day))
        scene.facts.news.append(told)
        scene.facts.affected.append(member)
        game = game.with_character(member.moved("ashore", place.world) if lives else member.moved("dead"))
    return game


ARRIVAL = Event(_days, _arrive)
