"""End a fight, and offer what follows: first aid, the foes' gear and the police."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Self

from rules.basics import formatting
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.dice import chance, checks
from rules.dice.sources import Dice
from rules.dice.throws import Throw
from rules.engine import situations
from rules.engine.actions import Action, Control, Tap, plain
from rules.engine.controls import SELECT_LINES, Field, Item
from rules.engine.decisions import Decision, Prompt
from rules.engine.rights import BUSINESS, REFEREE
from rules.engine.scene import Scene
from rules.engine.steps import Tone
from rules.engine.terms import Terms
from rules.fights import sides
from rules.gear import holdings
from rules.health import treatment
from rules.law import arrest
from rules.people import characters, wounds
from rules.state.campaign import Campaign
from rules.state.fight import Aftermath, Spoil
from rules.state.people import Character

FOR_A_DEATH = FOR_A_BANNED_WEAPON = -2
NAMED = 4  # of the hurt or the fallen, on the last card
_ENDINGS: dict[str, tuple[str, str, Tone]] = {  # a title, the words for a recap, and a colour
    "won": ("The crew win the fight", "The crew won a fight", "good"),
    "lost": ("The crew lose the fight", "The crew lost a fight", "bad"),
    "open": ("The fight breaks off", "The crew broke off a fight", "plain"),
}


def _names(fighters: Sequence[Character]) -> str:
    rest = [f"{len(fighters) - NAMED} more"] if fighters[NAMED:] else []
    return formatting.listing([*(each.name for each in fighters[:NAMED]), *rest])


def end(game: Campaign, scene: Scene) -> Campaign:
    """Tell how the fight went, wake the crew who were knocked out, and open its aftermath."""
    fight, crew = sides.require_fight(game), sides.crew(game)
    won, lost = fight.foes_gave_up or not sides.standing_foes(fight), not sides.standing_crew(game)
    if scene.title:
        scene.explain(f"{scene.title}.")
    scene.reach("battle")
    rounds = formatting.count(fight.foes_turns + 1, "round")
    title, news, tone = _ENDINGS["lost" if lost else "won" if won else "open"]
    scene.headline(f"{title}, after {rounds}", tone)
    scene.facts.news.append(f"{news} with {_names(fight.foes)}")
    for label, condition in (("Foes dead", "dead"), ("Foes down", "unconscious")):
        if fallen := [foe for foe in fight.foes if foe.condition == condition]:
            scene.say(_names(fallen), label)
    hurt = [wounds.woken(member) for member in crew if member.wounds]
    for member in hurt:
        game = game.with_character(member)
        (scene.say if len(hurt) <= NAMED else scene.detail)(wounds.in_words(member), member.name)
    if len(hurt) > NAMED or not hurt:
        scene.say(_names(hurt) if hurt else "nobody", "Crew hurt")
    after = Aftermath(
        opened=scene.position,
        crew=tuple(member.id for member in sorted(crew, key=lambda member: -sides.stances(fight)[member.id].dealt)),
        spoils=tuple(Spoil(foe.name, item) for foe in fight.foes if not foe.conscious for item in foe.gear),
        anyone_died=fight.anyone_died or any(each.dead for each in (*crew, *fight.foes)),
        used_a_banned_weapon=fight.used_a_banned_weapon,
    )
    return replace(_with_aftermath(game, after), fight=None)


@dataclass(frozen=True)
class AfterAFight(Decision):
    """Offer what can be done after a fight, until the ship leaves."""

    after: Aftermath

    waits = False

    @classmethod
    def open_in(cls, game: Campaign) -> Sequence[Self]:
        return [cls(after.opened, after)] if (after := game.visit.aftermath) else []

    def is_news_at(self, position: int) -> bool:
        return position == self.opened

    def prompt(self, game: Campaign) -> Prompt:
        return Prompt("")


def _with_aftermath(game: Campaign, after: Aftermath) -> Campaign:
    return game.with_visit(replace(game.visit, aftermath=after))


def _present(game: Campaign, after: Aftermath) -> list[Character]:
    """List the living crew of the fight who are still here and free, with those who did the most damage first."""
    members = {
        member.id: member for member in game.crew if member.where in ("aboard", "ashore") and game.is_here(member)
    }
    return [members[id] for id in after.crew if id in members]


def _patients(game: Campaign, decision: AfterAFight) -> list[Control]:
    hurt = filter(treatment.needs_aid, _present(game, decision.after))
    items = [Item(str(member.id), member.name, wounds.in_words(member)) for member in hurt]
    return [Control.select(items, shown=any(characters.at_hand(game, each) for each in game.crew))] if items else []


def _aid(game: Campaign, scene: Scene, tap: Tap[AfterAFight]) -> Terms:
    """Have the best medic there give first aid, after a fight."""
    return treatment.plan(game, scene, game.character(int(tap.require_pick().value)))


def _loot_form(game: Campaign, decision: AfterAFight) -> list[Control]:
    kinds = {spoil.item.name: spoil for spoil in reversed(decision.after.spoils)}
    items = tuple(Item(name, name, f"{spoil.foe}'s") for name, spoil in reversed(kinds.items()))[:SELECT_LINES]
    takers = tuple(Item(str(member.id), member.name) for member in _present(game, decision.after))
    form = (Field("item", "Which item?", items=items), Field("to", "Who takes it?", items=takers))
    return [Control(form=form)] if items and takers else []


def _loot(game: Campaign, scene: Scene, tap: Tap[AfterAFight]) -> Campaign:
    """Give a fallen foe's item to a character."""
    after, name, to = tap.about.after, tap.answer.field("item"), tap.answer.field("to")
    place = next((at for at, spoil in enumerate(after.spoils) if spoil.item.name == name), None)
    taker = next((member for member in _present(game, after) if str(member.id) == to), None)
    if place is None or not taker:
        raise Refusal("That item or that character is no longer there. Press Loot again.", code="no_longer_offered")
    spoil = after.spoils[place]
    scene.headline(f"{taker.name} takes {spoil.foe}'s {holdings.in_words(spoil.item)}")
    scene.say(holdings.describe(spoil.item, game.world), "Gear")
    game = game.with_character(holdings.given(taker, spoil.item))
    return _with_aftermath(game, replace(after, spoils=(*after.spoils[:place], *after.spoils[place + 1 :])))


def _police_check(dice: Dice, law: int, after: Aftermath) -> Throw:
    death, weapon = FOR_A_DEATH * after.anyone_died, FOR_A_BANNED_WEAPON * after.used_a_banned_weapon
    return checks.law_check(dice, "Police", law, ("a death", death), ("a banned weapon", weapon))


@dataclass(frozen=True)
class Police(Terms):
    """State whom the police would arrest, and the chance of that."""

    suspect: int
    law: int
    chance: Fraction
    after: Aftermath = field(compare=False)

    def require(self, game: Campaign, scene: Scene) -> None:
        situations.require_over(game, situations.BOARDING, situations.INSPECTION)

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        game, suspect = _with_aftermath(game, replace(self.after, police_thrown=True)), game.character(self.suspect)
        scene.cite("police")
        if scene.show(_police_check(scene.dice, self.law, self.after)).passed:
            scene.headline(f"The police{game.at_this_world()} let the matter rest", "good")
            return game
        scene.headline(f"The police{game.at_this_world()} arrest {suspect.name} for the fight", "bad")
        return arrest.take_into_custody(
            game, scene, suspect, "a killing" if self.after.anyone_died else "affray", self.law, None
        )

    def prospect(self, game: Campaign) -> str:
        return f"{formatting.percent(self.chance)} that they arrest {game.character(self.suspect).name}"


def _police_button(game: Campaign, decision: AfterAFight) -> list[Control]:
    is_open = game.world and game.world.law and not decision.after.police_thrown and _present(game, decision.after)
    return [Control(style="grave")] if is_open else []


def _call_the_police(game: Campaign, scene: Scene, tap: Tap[AfterAFight]) -> Terms:
    """Throw for whether the police arrest whoever did the most damage."""
    after, law = tap.about.after, (game.world and game.world.law) or 0
    odds = chance.chance(lambda dice: not _police_check(dice, law, after).passed)
    return Police(_present(game, after)[0].id, law, odds, after)


ACTIONS = (
    Action("aid", "Give first aid to…", BUSINESS, _aid, _patients, AfterAFight),
    Action("loot", "Loot", REFEREE, plain(_loot), _loot_form, AfterAFight),
    Action("police", "Police", REFEREE, _call_the_police, _police_button, AfterAFight),
)
