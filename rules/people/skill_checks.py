"""Make skill checks from the characters' sheets, and give their odds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from rules.basics import formatting, limits, parsing, skill_names
from rules.basics.records import remembered
from rules.basics.refusal import Refusal
from rules.basics.skill_names import SkillName
from rules.dice import chance
from rules.dice.formulas import EDGES, Group
from rules.dice.sources import Dice
from rules.dice.throws import Modifier, Throw
from rules.engine import editions
from rules.engine.editions import Edition
from rules.engine.scene import Audience, Scene
from rules.engine.steps import Line
from rules.engine.terms import Terms
from rules.people import characteristics, characters, skills
from rules.state.campaign import Campaign
from rules.state.people import Character

DIFFICULTIES = {
    "simple": 2, "easy": 4, "routine": 6, "average": 8,
    "difficult": 10, "very difficult": 12, "formidable": 14, "impossible": 16,
}  # fmt: skip
UNSKILLED = -3
JACK = "Jack-of-all-Trades"


@dataclass(frozen=True)
class Check:
    """Describe a check, for whoever may come to make it."""

    skill: str  # as `skill_names.read` takes it; empty for a characteristic alone
    characteristic: str = ""  # its short name; empty for none
    target: int = DIFFICULTIES["average"]
    dm: int = 0
    edge: str = ""  # boon or bane

    @property
    def name(self) -> str:
        return self.skill or self.characteristic

    @property
    def difficulty(self) -> str:
        """Name the difficulty, as in "routine, 6+, with a boon"."""
        named = [name for name, target in DIFFICULTIES.items() if target == self.target]
        return ", ".join([*named, f"{self.target}+", *([f"with a {self.edge}"] if self.edge else [])])


def read(
    game: Campaign, skill: str, with_: str | None = None, difficulty: str | None = None, dm: str | None = None
) -> Check:
    """Parse a check from the options of `/check`."""
    (target, for_difficulty), (number, edge) = _read_difficulty(difficulty or "average"), _read_dm(dm or "0")
    typed = None if with_ is None else _read_characteristic(with_)
    skill = _without_a_level(game, skill)
    if (alone := characteristics.named(skill)) and not _is_on_a_sheet(game, SkillName(skill)):
        if typed and typed != alone:
            raise Refusal(
                f"A check takes one characteristic. Leave `with` out to check {alone}, or name a skill.",
                code="conflicting_options",
            )
        return Check("", alone, target, number + for_difficulty, edge)
    named = _known_skill(game, skill)
    if typed is None and editions.of(game).people.checks_use_characteristics:
        typed = named.characteristic
    return Check(str(named), typed or "", target, number + for_difficulty, edge)


def _without_a_level(game: Campaign, text: str) -> str:
    """Take the level off a line of autocomplete, such as "Pilot 2", which a phone can send in place of its value."""
    labels = {f"{name} {level}": name for member in game.crew for name, level in skills.levels(member).items()}
    return next((name for label, name in labels.items() if parsing.fold(label) == parsing.fold(text)), text)


def _is_on_a_sheet(game: Campaign, skill: SkillName) -> bool:
    return any(skill.is_same_skill(entry.skill) for member in game.crew for entry in member.skills)


def is_known(game: Campaign, skill: SkillName) -> bool:
    """Tell whether a skill is in the table, or on any sheet of the campaign."""
    return skill.is_in_the_table or _is_on_a_sheet(game, skill)


def known_names(game: Campaign) -> list[str]:
    """List everything that can be checked: the characteristics, the crew's skills and the table's."""
    on_sheets = [name for member in game.crew for name in skills.levels(member)]
    return list(dict.fromkeys([*characteristics.SIX, *on_sheets, *skill_names.USUAL_CHARACTERISTIC]))


def _known_skill(game: Campaign, text: str) -> SkillName:
    """Parse a skill's name, and spell it as a sheet does. Refuse one that nobody has heard of."""
    skill = skill_names.read(text)
    if not is_known(game, skill):
        raise Refusal(
            f"No skill is called {parsing.quote(skill.name)}.{parsing.did_you_mean(skill.name, known_names(game))} "
            "Pick one from the list, or add it to a sheet with `/crew edit skills:`.",
            code="unknown_skill",
        )
    on_sheets = (entry.skill for member in game.crew for entry in member.skills)
    spelled = next((each for each in on_sheets if each.is_same_skill(skill) and each.is_exactly(skill)), skill)
    return spelled.filed_in(game.house.edition)


def _read_characteristic(text: str) -> str:
    """Parse the name of a characteristic. Return "" for none."""
    if parsing.means_none(text):
        return ""
    return characteristics.named(text) or parsing.choice(text, characteristics.NAMES, "`with`")


def _read_difficulty(text: str) -> tuple[int, int]:
    """Parse a name such as "routine", a target such as 9+, or a modifier such as -2. Return the target and modifier."""
    typed = parsing.fold(text)
    if re.fullmatch(r"[-+] ?\d+", typed):
        return DIFFICULTIES["average"], parsing.whole(typed, "A modifier", -limits.TARGET, limits.TARGET)
    labels = {f"{name} ({target}+)": name for name, target in DIFFICULTIES.items()}  # as autocomplete shows them
    if re.search(r"\d", typed) and typed not in labels:
        return parsing.whole(typed.removesuffix("+"), "A difficulty", 0, limits.TARGET), 0
    return DIFFICULTIES[labels.get(typed) or parsing.choice(text, list(DIFFICULTIES), "a difficulty")], 0


def _read_dm(text: str) -> tuple[int, str]:
    """Parse modifiers such as "+2 -1 boon". Return their sum, and whichever of boon and bane is not cancelled."""
    typed = parsing.fold(text)
    figures = re.sub(r"(\+ ?)?(boon|bane)|\bdm|\b(with|and|a)\b|,(?!\d)", " ", typed)
    if not re.fullmatch(r" *(?:\d+ *)?(?:[-+] ?\d+ *)*", figures):
        raise Refusal(
            f"{parsing.quote(text)} is not a modifier. Give numbers, a boon or a bane, as in -2, boon or +2 -1 bane.",
            code="bad_modifier",
        )
    total = sum(int(each.replace(" ", "")) for each in re.findall(r"(?:[-+] ?)?\d+", figures))
    edges = set(re.findall("boon|bane", typed))
    edge = edges.pop() if len(edges) == 1 else ""
    return parsing.whole(str(total), "A modifier", -limits.TARGET, limits.TARGET), edge


def skill_modifier(member: Character, *any_of: SkillName) -> Modifier:
    """Return a character's best level in these skills, or else the penalty for lacking them all."""
    levels = [(str(skill), level) for skill in any_of if (level := member.level_in(skill)) is not None]
    if levels:
        return max(levels, key=lambda modifier: modifier[1])
    jack = member.level_in(JACK) or 0
    return f"unskilled, with {JACK} {jack}" if jack else "unskilled", min(UNSKILLED + jack, 0)


def characteristic_modifier(edition: Edition, member: Character, *any_of: str) -> Modifier:
    """Return the modifier of a character's best of these characteristics."""
    best = max(any_of, key=lambda name: getattr(member.scores, name))
    return best, edition.people.modifier(getattr(member.scores, best))


@remembered
def crews_best(game: Campaign, any_skill: tuple[str, ...], any_score: tuple[str, ...] = ()) -> Modifier:
    """Return the highest sum, among those aboard, of one's best of these skills and best of these characteristics.

    The modifier names whose it is. With nobody aboard, it is the penalty for being unskilled.
    """
    sums = (best_of(member, editions.of(game), any_skill, any_score) for member in game.hands)
    return max(sums, key=lambda modifier: modifier[1], default=("nobody aboard", UNSKILLED))


@remembered
def best_of(member: Character, edition: Edition, any_skill: tuple[str, ...], any_score: tuple[str, ...]) -> Modifier:
    """Return the sum of a character's best of these skills and best of these characteristics, named as theirs."""
    parts = [skill_modifier(member, *map(skill_names.read, any_skill))]
    if any_score:
        parts.append(characteristic_modifier(edition, member, *any_score))
    whose = member.name + (", " if parts[0][0].startswith("unskilled") else "'s ")
    return whose + " and ".join(name for name, _ in parts), sum(value for _, value in parts)


def modifiers(game: Campaign, member: Character, check: Check) -> tuple[Modifier, ...]:
    """List each part of a character's check. A skill or a characteristic is named even if it adds 0."""
    parts = [skill_modifier(member, skill_names.read(check.skill))] if check.skill else []
    parts += [characteristic_modifier(editions.of(game), member, check.characteristic)] if check.characteristic else []
    return (*parts, ("DM", check.dm)) if check.dm else tuple(parts)


def throw_check(dice: Dice, label: str, check: Check, parts: tuple[Modifier, ...]) -> Throw:
    group = EDGES.get(check.edge, Group(2))
    faces = group.roll(dice)
    return Throw(label, faces, parts, worth=group.worth(faces) if check.edge else None).with_effect(check.target)


def odds(game: Campaign, member: Character, check: Check) -> Fraction:
    """Return the chance that a character passes a check."""
    parts = modifiers(game, member, check)
    return chance.chance(lambda dice: throw_check(dice, "", check, parts).passed)


@dataclass(frozen=True)
class Attempt(Terms):
    """State who is to make a check, and their chance of passing it."""

    who: int
    check: Check
    chance: Fraction
    # Who learns of it as a note. It is None for a change, such as a called check.
    audience: Audience | None = field(compare=False)

    def require(self, game: Campaign, scene: Scene) -> None:
        member = game.character(self.who)
        scene.act_for(member)
        characters.require_conscious(member)
        if member.frozen:
            raise Refusal(
                f"{member.name} is in cold sleep, and makes no checks. `/status` can wake them.", code="frozen"
            )

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        member, check = game.character(self.who), self.check
        if self.audience:
            scene.kind, scene.audience = "note", self.audience
        thrown = scene.show(throw_check(scene.dice, check.name, check, modifiers(game, member, check)))
        scene.facts.is_minor = True
        how = "passes" if thrown.passed else "fails"
        title = f"{member.name} {how} a check of {check.name}, with Effect {thrown.total - check.target:+}"
        scene.headline(title, "good" if thrown.passed else "bad")
        scene.explain(f"{check.difficulty.capitalize()}. The chance was {formatting.percent(self.chance)}.")
        return game

    def details(self, game: Campaign) -> Sequence[Line]:
        member = game.character(self.who)
        return [Line(chance_in_words(game, member, self.check), f"{member.name}'s {self.check.name}")]


def plan(game: Campaign, scene: Scene, member: Character, check: Check, audience: Audience | None = None) -> Attempt:
    """Plan one character's check."""
    return Attempt(member.id, check, odds(game, member, check), audience)


def everyone(game: Campaign) -> list[Character]:
    """List the characters who are aboard or ashore, or refuse if there are none."""
    if found := [
        member
        for member in game.crew
        if member.where in ("aboard", "ashore") and member.conscious and not member.stand_in
    ]:
        return found
    raise Refusal("Nobody is aboard or ashore to make a check. `/crew list` shows everyone.", code="nobody_aboard")


def make_for_everyone(game: Campaign, scene: Scene, check: Check, audience: Audience) -> Campaign:
    """Make a check for each character who is aboard or ashore, and log it as a note."""
    scene.kind, scene.audience = "note", audience
    members, passed = everyone(game), []
    for member in members:
        label = f"{member.name} ({formatting.percent(odds(game, member, check))} chance)"
        if scene.show(throw_check(scene.dice, label, check, modifiers(game, member, check))).passed:
            passed.append(member.name)
    scene.headline(f"Everyone makes a check of {check.name}: {len(passed)} of {len(members)} succeed")
    scene.explain(f"{check.difficulty.capitalize()}. Passed: {formatting.listing(passed) if passed else 'nobody'}.")
    return game


def chance_in_words(game: Campaign, member: Character, check: Check) -> str:
    """Give a character's chance with its parts, as in "83% for 8+, with +2 Pilot, +0 DEX"."""
    parts = ", ".join(f"{value:+} {name}" for name, value in modifiers(game, member, check))
    return f"{formatting.percent(odds(game, member, check))} for {check.target}+, with {parts}"
