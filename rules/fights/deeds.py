"""Plan what one fighter does with their turn, and refuse what they cannot do before any die is thrown."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from rules.basics import formatting, parsing
from rules.basics.refusal import Refusal
from rules.engine.scene import Scene
from rules.engine.steps import Line
from rules.engine.terms import Terms
from rules.fights import attacks, sides, turns
from rules.fights.attacks import BANDS, Arm, Blow
from rules.gear import catalogue
from rules.health import treatment
from rules.people import characters
from rules.state.campaign import Campaign
from rules.state.people import Character

Deed = Literal["aim", "cover", "close", "open", "dodge", "pass"]


def fighter(game: Campaign, scene: Scene, who: str | None, needs_a_turn: bool = True) -> Character:
    """Return who acts: the named fighter, or the user's own. With neither, a referee acts for whoever is waited for."""
    fight = sides.require_fight(game)
    if who:
        found = sides.find(game, who, sides.everyone(game))
    elif found_by_default := _by_default(game, scene):
        found = found_by_default
    else:
        remedy = "Name a fighter with `who`." if game.is_referee(scene.actor) else "The referee can add your character."
        raise Refusal(f"You play nobody in this fight. {remedy}", code="not_in_the_fight")
    if sides.is_foe(game, found):
        scene.needs_referee("play a foe")
    else:
        scene.act_for(found)
    if found.id not in sides.stances(fight) or found.where not in ("aboard", "ashore", "dead"):
        raise Refusal(f"{found.name} is not in this fight. The referee has `/fight add`.", code="not_in_the_fight")
    characters.require_conscious(found)
    if needs_a_turn and not sides.stances(fight)[found.id].has_turn:
        raise Refusal(
            f"{found.name} has no turn just now. The next comes once the foes have had theirs.", code="no_turn"
        )
    return found


def _by_default(game: Campaign, scene: Scene) -> Character | None:
    waiting = sides.yet_to_act(game)
    candidates = [member for member in waiting if member.played_by(scene.actor)]
    if game.is_referee(scene.actor):
        candidates += sorted(waiting, key=lambda member: member.player is not None)
    return next(iter(candidates + [member for member in sides.crew(game) if member.played_by(scene.actor)]), None)


def why_not(game: Campaign, deed: Deed, is_foe: bool = False) -> str:
    """Say why the range rules a deed out, or return "" if it does not."""
    fight = sides.require_fight(game)
    if deed in ("cover", "close") and fight.range == BANDS[0]:
        return "There is no cover at close range." if deed == "cover" else "The range is close already."
    if deed == "open" and fight.range == BANDS[-1]:
        return "The range cannot be longer. The referee can end the fight."
    if deed == "open" and fight.foes_closed and not is_foe:
        return "The foes closed the range in their last turn, and give no room to open it."
    return ""


def act(game: Campaign, scene: Scene, deed: Deed, who: str | None = None) -> Campaign:
    """Aim, take cover, change the range or pass; or switch dodging on or off, which takes no turn."""
    actor = fighter(game, scene, who, needs_a_turn=deed != "dodge")
    is_foe = sides.is_foe(game, actor)
    scene.facts.is_minor = True
    if why := why_not(game, deed, is_foe):
        raise Refusal(why, "Do something else.", code="not_at_this_range")
    if deed == "dodge":
        dodges = not sides.stances(sides.require_fight(game))[actor.id].dodges
        scene.headline(f"{actor.name} {'will dodge from now on' if dodges else 'stops dodging'}")
        return sides.with_stance(game, actor.id, dodges=dodges)
    game = turns.spend(game, actor.id)
    if deed in ("close", "open"):
        game = turns.moved(game, -1 if deed == "close" else 1)
        game = sides.changed(game, foes_closed=True) if is_foe and deed == "close" else game
    elif deed == "aim":
        game = sides.with_stance(game, actor.id, aims=True)
    elif deed == "cover":
        game = sides.with_stance(game, actor.id, in_cover=True)
    band = sides.require_fight(game).range
    moves = {"close": f"closes in, to {band} range", "open": f"backs off, to {band} range"}
    told = ({"aim": "takes aim", "cover": "takes cover", "pass": "passes"} | moves)[deed]
    scene.headline(f"{actor.name} {told}")
    return game


@dataclass(frozen=True)
class Attack(Terms):
    """State an attack. Several of the crew pick from one select, so its stamp is that of the select's line."""

    line: str  # what bears on the odds that the line states
    blow: Blow = field(compare=False)

    @property
    def record(self) -> str:
        return self.line

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        scene.facts.is_minor = True
        blow, odds = self.blow, self.odds(game)
        game, points = attacks.strike(game, scene, blow)
        target = sides.with_id(game, blow.target.id)
        verb = "misses" if points is None else attacks.verb_for_a_hit(target)
        scene.headline(f"{blow.attacker.name} {verb} {target.name} with {blow.arm.item.name}, at {odds}")
        return turns.spend(game, blow.attacker.id)

    def odds(self, game: Campaign) -> str:
        blow, stances = self.blow, sides.stances(sides.require_fight(game))
        defence = attacks.defence_of(game, blow.target)
        return formatting.percent(attacks.chance_to_hit(blow.arm, stances[blow.attacker.id], defence, blow.dm))

    def details(self, game: Campaign) -> Sequence[Line]:
        blow = self.blow
        return [Line(f"{self.odds(game)} to hit {blow.target.name}, with {blow.arm.item.name}", blow.attacker.name)]


def require_standing(target: Character) -> None:
    if not target.conscious:
        raise Refusal(f"{target.name} is down already. Pick one who stands.", code="target_down")


def out_of_reach(game: Campaign, what: str) -> Refusal:
    band = sides.require_fight(game).range
    return Refusal(f"{what} at {band} range. Close the range, or do something else.", code="out_of_reach")


def _arm(game: Campaign, attacker: Character, name: str | None) -> Arm:
    """Return the named weapon, or else the first that reaches."""
    options = attacks.arms_of(game, attacker, is_crew=not sides.is_foe(game, attacker))
    if not name:
        if not options:
            raise out_of_reach(game, f"{attacker.name} holds nothing that reaches")
        return options[0]
    held = [item for item in (*attacker.gear, catalogue.UNARMED) if item.weapon]
    item = next((each for each in held if catalogue.key(each.name) == catalogue.key(name)), None)
    if not item:
        names = formatting.listing((each.name for each in held), "or")
        raise Refusal(
            f"{attacker.name} holds no weapon called {parsing.quote(name)}. Use {names}.", code="unknown_item"
        )
    for arm in options:
        if arm.item == item:
            return arm
    raise out_of_reach(game, f"{item.name} does not reach")


def plan_an_attack(
    game: Campaign, scene: Scene, target: str, weapon: str | None, who: str | None, burst: bool, dm: int
) -> Attack:
    """Plan a typed attack on someone of the other side."""
    attacker = fighter(game, scene, who)
    others = sides.crew(game) if sides.is_foe(game, attacker) else sides.require_fight(game).foes
    victim = sides.find(game, target, others)
    require_standing(victim)
    if victim in game.crew and victim not in sides.standing_crew(game):
        raise Refusal(f"{victim.name} is {characters.whereabouts(game, victim)}. Pick another.", code="target_down")
    arm = _arm(game, attacker, weapon)
    if burst and not arm.weapon.burst:
        raise Refusal(f"{arm.item.name} fires no bursts. Leave `burst` out.", code="no_burst")
    return Attack("", Blow(attacker, victim, arm, burst, dm))


@dataclass(frozen=True)
class Aid(Terms):
    """State first aid that takes a turn. Its stamp is that of the select's line."""

    line: str
    aid: treatment.FirstAid = field(compare=False)

    @property
    def record(self) -> str:
        return self.line

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        scene.facts.is_minor = True
        return turns.spend(self.aid.carry_out(game, scene), self.aid.medic)

    def details(self, game: Campaign) -> Sequence[Line]:
        return [Line(self.aid.prospect(game), f"First aid for {game.character(self.aid.patient).name}")]
