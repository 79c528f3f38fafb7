"""Declare whose turn it is, with the card's words and its controls."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

from rules.basics import formatting
from rules.basics.records import remembered
from rules.dice import chance
from rules.engine.actions import Action, Control, Tap, plain
from rules.engine.controls import Item
from rules.engine.decisions import Decision, Prompt
from rules.engine.rights import REFEREE, TALK
from rules.engine.scene import Scene
from rules.engine.steps import Line
from rules.engine.terms import Terms, stamp_of
from rules.fights import aftermath, attacks, deeds, sides, turns
from rules.fights.attacks import Blow, Defence
from rules.fights.deeds import Deed
from rules.health import treatment
from rules.people import wounds
from rules.state.campaign import Campaign
from rules.state.fight import Fight, Side, Stance
from rules.state.people import Character

A_LINE = 70  # letters for the names of one line of the card, after which the rest are counted
QUOTED, IN_FULL = 6, 3  # the most of the crew whose odds one line of a select has room for, and with their weapons
FOES_IN_WORDS = {"unhurt": "unhurt", "hurt": "hurt", "serious": "badly hurt", "unconscious": "down", "dead": "dead"}


@dataclass(frozen=True)
class FightTurn(Decision):
    """Ask one side of a fight to act."""

    fight: Fight

    side: ClassVar[Side]
    is_live = True
    most_buttons = 2

    @classmethod
    def open_in(cls, game: Campaign) -> Sequence[Self]:
        return [cls(game.fight.turn_opened, game.fight)] if game.fight and game.fight.turn == cls.side else []

    def heading(self) -> str:
        return f"Round {self.fight.foes_turns + 1}, at {self.fight.range} range"


class CrewsTurn(FightTurn):
    """Ask each of the crew to act once, in any order."""

    side = "crew"

    def is_news_at(self, position: int) -> bool:
        return position == self.opened

    def prompt(self, game: Campaign) -> Prompt:
        first, *others = [member.player or game.first_referee for member in sides.yet_to_act(game)] or [None]
        return Prompt(self.heading(), first, shared=_lines(game), others=[user for user in others if user])


class FoesTurn(FightTurn):
    """Ask the referee to play the foes."""

    side = "foes"

    def is_news_at(self, position: int) -> bool:
        return position == self.fight.opened

    def prompt(self, game: Campaign) -> Prompt:
        how = "the foes have given up" if self.fight.foes_gave_up else "the foes' turn"
        return Prompt(f"{self.heading()}: {how}", game.first_referee, shared=_lines(game))


def marks(stance: Stance) -> list[str]:
    return [
        mark
        for mark, has in (("aiming", stance.aims), ("in cover", stance.in_cover), ("dodging", stance.dodges))
        if has
    ]


def _in_brief(fighter: Character, fight: Fight, is_crew: bool) -> str:
    """Name one of the crew with their STR, DEX and END, or a foe with their condition in words."""
    has_figures = is_crew and not fighter.dead
    state = "/".join(map(str, wounds.now(fighter))) if has_figures else FOES_IN_WORDS[fighter.condition]
    return " ".join([formatting.shorten(fighter.name, attacks.NAMED), state, *marks(sides.stances(fight)[fighter.id])])


def _few(fighters: Sequence[Character], fight: Fight, is_crew: bool) -> str:
    """Name as many fighters as fit a line or two."""
    told: list[str] = []
    for fighter in fighters:
        words = _in_brief(fighter, fight, is_crew)
        if told and len(", ".join([*told, words])) > A_LINE:
            break
        told.append(words)
    return ", ".join(told) + (f" and {len(fighters) - len(told)} more" if len(told) < len(fighters) else "")


@remembered
def _lines(game: Campaign) -> Sequence[Line]:
    fight, waiting = sides.require_fight(game), sides.yet_to_act(game)
    ids, foes = {member.id for member in waiting}, sides.standing_foes(fight)
    others = sorted(
        (member for member in sides.crew(game) if member.id not in ids), key=lambda member: member.conscious
    )
    groups = {"To act": waiting, "Others" if waiting else "Crew": others}
    lines = [Line(_few(group, fight, is_crew=True), label) for label, group in groups.items() if group]
    down = f"; {len(fight.foes) - len(foes)} down" if len(foes) < len(fight.foes) else ""
    return [*lines, Line(_few(sorted(foes, key=lambda foe: not foe.wounds), fight, is_crew=False) + down, "Foes")]


# The selects, which all the crew share.


@remembered
def _footing(game: Campaign) -> str:
    """Sum up what the crew's odds rest on and their own attacks cannot change, so that two can tap one card at once."""
    fight = sides.require_fight(game)
    return stamp_of(fight.turn_opened, fight.range, game.house.edition, *map(_sheet_stamp, sides.crew(game)))


@remembered
def _sheet_stamp(member: Character) -> str:
    return stamp_of(member.scores, member.skills, member.gear)


@remembered
def _quoted(game: Campaign) -> Sequence[Character]:
    """List those of the crew whose odds the selects state, with the players' characters first."""
    return sorted(sides.yet_to_act(game), key=lambda member: member.player is None)[:QUOTED]


def _record(game: Campaign, about: object, actor: Character | None = None) -> str:
    """Return the record of a select's line. Anyone whose odds it had no room for is shown them first."""
    unquoted = actor.id if actor and all(actor.id != each.id for each in _quoted(game)) else ""
    return f"{_footing(game)} {about} {unquoted}"


def _odds_against(game: Campaign, defence: Defence) -> str:
    stances, told, quoted = sides.stances(sides.require_fight(game)), [], _quoted(game)
    for member in quoted:
        arm = attacks.best_arm(attacks.arms_of(game, member, is_crew=True), stances[member.id], defence)
        odds = formatting.percent(attacks.chance_to_hit(arm, stances[member.id], defence)) if arm else "too far"
        weapon = f" ({formatting.shorten(arm.item.name, 13)})" if arm and len(quoted) <= IN_FULL else ""
        told.append(f"{formatting.shorten(member.name, 10 if len(quoted) < QUOTED else 7)} {odds}{weapon}")
    return ", ".join(told)


def _about(foe: Character, defence: Defence) -> str:
    return f"{foe.id} {defence.in_cover} {defence.dodge} {defence.parry} {defence.protection} {defence.against_lasers}"


def _targets(game: Campaign, turn: CrewsTurn) -> list[Control]:
    odds: dict[Defence, str] = {}
    items = []
    for foe in turn.fight.foes:
        defence = attacks.defence_of(game, foe)
        detail = odds.get(defence) or odds.setdefault(defence, _odds_against(game, defence))
        state = f" ({FOES_IN_WORDS[foe.condition]})" if foe.wounds else ""
        items.append(Item(str(foe.id), foe.name + state, detail, foe.conscious, _record(game, _about(foe, defence))))
    return [Control.select(items)]


def _attack(game: Campaign, scene: Scene, tap: Tap[CrewsTurn]) -> Terms:
    """Attack a foe, with your weapon that would do the most on average."""
    attacker, target = deeds.fighter(game, scene, None), sides.with_id(game, int(tap.require_pick().value))
    deeds.require_standing(target)
    defence, stance = attacks.defence_of(game, target), sides.stances(tap.about.fight)[attacker.id]
    if not (arm := attacks.best_arm(attacks.arms_of(game, attacker, is_crew=True), stance, defence)):
        raise deeds.out_of_reach(game, f"{attacker.name} holds nothing that reaches")
    return deeds.Attack(_record(game, _about(target, defence), attacker), Blow(attacker, target, arm))


def _patients(game: Campaign, turn: CrewsTurn) -> list[Control]:
    items = []
    for patient in filter(treatment.needs_aid, sides.crew(game)):
        chances = (
            (each, chance.of_2d(treatment.TARGET - treatment.bonus(game, each, patient))) for each in _quoted(game)
        )
        odds = ", ".join(f"{formatting.shorten(each.name, 10)} {formatting.percent(odds)}" for each, odds in chances)
        items.append(Item(str(patient.id), patient.name, odds, record=_record(game, patient.id)))
    return [Control.select(items)] if items else []


def _aid(game: Campaign, scene: Scene, tap: Tap[CrewsTurn]) -> Terms:
    """Spend your turn on first aid."""
    medic, patient = deeds.fighter(game, scene, None), game.character(int(tap.require_pick().value))
    return deeds.Aid(_record(game, patient.id, medic), treatment.plan(game, scene, patient, medic))


# The buttons.


def _deed(deed: Deed, label: str, description: str, takes_a_turn: bool = True) -> Action[FightTurn]:
    def act(game: Campaign, scene: Scene, tap: Tap[FightTurn]) -> Campaign:
        return deeds.act(game, scene, deed)

    def controls(game: Campaign, turn: FightTurn) -> list[Control]:
        return [Control(shown=not deeds.why_not(game, deed))]

    act.__doc__ = description
    return Action(deed, label, TALK, plain(act), controls, CrewsTurn if takes_a_turn else FightTurn)


def _play_the_foes(game: Campaign, scene: Scene, tap: Tap[FightTurn]) -> Campaign:
    """Play the foes' turn. Any of the crew who have not acted pass."""
    scene.facts.is_minor = True
    return turns.play_the_foes(game, scene)


def _foes_button(game: Campaign, turn: FightTurn) -> list[Control]:
    return [Control("Foes act", style="usual") if turn.side == "foes" else Control("Foes act now (referee)")]


def _hurry(game: Campaign, scene: Scene, tap: Tap[CrewsTurn]) -> Campaign:
    """Attack for all of the crew who have yet to act, and then play the foes."""
    scene.facts.is_minor = True
    return turns.play_a_round(game, scene)


def _end(game: Campaign, scene: Scene, tap: Tap[FightTurn]) -> Campaign:
    """End the fight where it stands."""
    return aftermath.end(game, scene)


ATTACK = Action("attack", "Attack…", TALK, _attack, _targets, CrewsTurn)
AID = Action("aid", "Give first aid to…", TALK, _aid, _patients, CrewsTurn)
FOES = Action("foes", "Foes act", REFEREE, plain(_play_the_foes), _foes_button, FightTurn)
ROUND = Action("round", "Play the whole round (referee)", REFEREE, plain(_hurry), decision=CrewsTurn)
END = Action("end", "End the fight", REFEREE, plain(_end), decision=FightTurn)
ACTIONS = (
    ATTACK,
    AID,
    _deed("aim", "Aim", "Aim, for +3 on a ranged attack in your next turn."),
    _deed("close", "Close in", "Close the range by one band."),
    _deed("cover", "Take cover", "Take cover, for -2 on ranged attacks at you."),
    _deed("open", "Back off", "Open the range by one band."),
    _deed("pass", "Pass, or do something else", "Use your turn for anything else, which the table tells."),
    FOES,
    ROUND,
    END,
    _deed("dodge", "Dodge, on or off", "Switch dodging on or off, which takes no turn.", takes_a_turn=False),
)
