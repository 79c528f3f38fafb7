"""Read a character as Foundry VTT exports one, from Mongoose's system or from twodsix."""

import json
import re
from dataclasses import replace

from bot.files import foundry_gear
from bot.files.foundry_gear import Json
from bot.storage.documents import MISSHAPEN
from rules.basics import formatting, limits, parsing, skill_names
from rules.basics.refusal import Refusal
from rules.people import characteristics, skill_lists
from rules.people.characteristics import Scores
from rules.people.skill_checks import JACK, UNSKILLED
from rules.people.skill_lists import TypedSkill
from rules.ship import crew
from rules.ship.crew_imports import ReadSheet, Roster

_CHARACTERS = ("traveller", "npc", "character", "robot")  # the types of actor that have a sheet
_TWODSIX_NAMES = {"socialStanding": "SOC", "psionicStrength": "PSI"}
_TWODSIX_PSI = 7  # which every actor there has, in a game with psionics or without
# Parts of a sheet that hold what a player wrote or owes, and that Purser has no place for.
_OTHER_PARTS = ("description", "bio", "notes", "contacts", "sophont", "age", "species", "homeWorld")


def is_json(text: str) -> bool:
    return bool(re.match(r'\s*(\[\s*)?\{\s*["}]', text))


def read(text: str) -> Roster:
    """Read one exported actor, or a list of them."""
    try:
        exported = json.loads(text, object_hook=lambda found: found)  # a call in Python lets other channels run
        actors = exported if isinstance(exported, list) else [exported]
        limits.require_room(len(actors), limits.CREW, "characters", "Send fewer.")
        passed_over: list[str] = []
        sheets = tuple(_actor(actor, passed_over) for actor in actors)
        effects = list(dict.fromkeys(name for actor in actors for name in _effects(actor)))
    except json.JSONDecodeError as error:
        raise Refusal(
            f"That JSON is cut short or damaged, on line {error.lineno:,}. Export it again, and attach the file.",
            code="not_a_character",
        ) from None
    except MISSHAPEN:
        raise _not_a_character("its characteristics or skills are not where either system keeps them") from None
    shortened = (formatting.shorten(parsing.tidy(each), limits.MEMO) for each in passed_over)
    notice = f"Active effects are left out, so a figure may differ from Foundry's: {formatting.listing(effects)}."
    return Roster(
        sheets, tuple(dict.fromkeys(shortened)), (formatting.shorten(notice, limits.MEMO),) if effects else ()
    )


def _effects(actor: Json) -> list[str]:
    """Name the active effects of an actor and of their items, which Foundry applies but does not export as figures."""
    effects = [effect for holder in (actor, *(actor.get("items") or ())) for effect in holder.get("effects") or ()]
    names = [effect.get("name") or effect.get("label") or "unnamed" for effect in effects if not effect.get("disabled")]
    return [parsing.tidy(str(name)) for name in names]


def _not_a_character(why: str) -> Refusal:
    return Refusal(
        f"That is not a Traveller character: {why}. In Foundry, right-click the actor and choose Export Data.",
        code="not_a_character",
    )


def _actor(actor: Json, passed_over: list[str]) -> ReadSheet:
    """Read one actor, and add to `passed_over` the names of what is left out."""
    system, items = actor.get("system") or actor["data"], actor.get("items") or []  # "data" until Foundry 10
    if actor.get("type", _CHARACTERS[0]) not in _CHARACTERS:
        raise _not_a_character(f"its type is {parsing.quote(str(actor['type']))}")
    if len(items) + len(system.get("skills") or ()) > limits.SHEET_ITEMS:
        raise Refusal(
            f"That sheet has more than {limits.SHEET_ITEMS:,} items. Take some out, and export it again.",
            code="too_many_items",
        )
    gear = foundry_gear.gear(items, passed_over)
    scores = _scores(system["characteristics"], passed_over)
    if system.get("skills"):
        trained, untrained = _mongoose_skills(system["skills"])
    else:
        trained, untrained = _twodsix_skills(items, system.get("untrainedSkill"))
    cash = _cash(system, passed_over)
    passed_over += [f"the {part.lower()}" for part in _OTHER_PARTS if system.get(part) and part != "sophont"]
    passed_over += ["the age, species and homeworld"] if system.get("sophont") else []
    passed_over += [f"{name} (untrained)" for name in untrained]
    details = crew.Details(parsing.name(actor["name"]), scores=scores, skills=_best_of_each(trained), gear=gear)
    return ReadSheet(replace(details, wounds=foundry_gear.wounds(system)), cash)


def _scores(given: Json, passed_over: list[str]) -> Scores:
    """Read the characteristics, without any wounds."""
    scores = {}
    for key, figures in given.items():
        if name := _TWODSIX_NAMES.get(key) or characteristics.named(key):
            unset = (0, None, "", _TWODSIX_PSI) if key == "psionicStrength" else (0, None, "")
            is_no_psi = name == "PSI" and figures["value"] in unset
            scores[name] = 0 if is_no_psi else characteristics.score(str(figures["value"]), name)
        elif figures.get("value") and figures.get("show", True):
            passed_over.append(f"the characteristic {key}")
    if not scores.keys() >= set(characteristics.SIX[:-1]):  # some species have another in place of SOC
        raise _not_a_character("it lacks the six characteristics")
    return scores


def _mongoose_skills(given: Json) -> tuple[list[TypedSkill], list[str]]:
    """Return the trained skills of Mongoose's system, and the names of the others."""
    trained, untrained = [], []
    for id, skill in given.items():
        name = _name_of(id, skill)
        if skill.get("trained") not in (True, "true"):
            untrained.append(skill_names.read(name).name)
            continue
        specialities = skill.get("specialities") or {}
        if skill_names.read(name).name == skill_names.PROFESSION and specialities:
            specialities = {key: each for key, each in specialities.items() if _is_learned(each)}
        else:
            trained.append(_skill(name, skill.get("value")))
        for speciality_id, speciality in specialities.items():
            trained.append(_skill(f"{name} ({_name_of(speciality_id, speciality)})", speciality.get("value")))
    return trained, untrained


def _is_learned(profession: Json) -> bool:
    return profession.get("trained") in (True, "true") or profession.get("value") not in (None, "", 0, "0")


def _name_of(id: str, skill: Json) -> str:
    """Return the label that a user gave a skill, or else its id in words, as "Small Craft" for smallCraft."""
    return str(skill.get("label") or re.sub(r"(?<=[a-z])(?=[A-Z])", " ", id).title())


def _twodsix_skills(items: list[Json], untrained_id: str | None) -> tuple[list[TypedSkill], list[str]]:
    """Return the trained skills among twodsix's items, and the names of the others."""
    trained, untrained = [], []
    for item in [item for item in items if item["type"] == "skills"]:
        typed = (item.get("system") or item["data"])["value"]
        level = UNSKILLED if typed is None else parsing.number(str(typed))
        # Jack-of-all-Trades is kept as the lessened penalty of the item that stands for every untrained skill.
        if (untrained_id and item.get("_id") == untrained_id) or skill_names.key(item["name"]) == "untrained":
            trained += [_skill(JACK, level - UNSKILLED)] if level > UNSKILLED else []
        elif level < 0:
            untrained.append(item["name"])
        else:
            trained.append(_skill(item["name"], typed))
    return trained, untrained


def _skill(name: str, level: object) -> TypedSkill:
    skill = skill_names.read(name)
    return TypedSkill(skill, skill_lists.read_level(str(level or 0), skill))


def _best_of_each(found: list[TypedSkill]) -> tuple[TypedSkill, ...]:
    """Keep the highest level of each skill. A level of 0 is left out where the skill's other entries imply it."""
    best = {skill_names.key(str(each.skill)): each for each in sorted(found, key=lambda each: each.level or 0)}
    above_0 = [each for each in best.values() if each.level or each.skill.name == skill_names.PROFESSION]
    names = {skill_names.key(each.skill.name) for each in above_0}
    at_0 = [
        TypedSkill(skill_names.SkillName(each.skill.name), 0)
        for each in best.values()
        if skill_names.key(each.skill.name) not in names
    ]
    return skill_lists.without_repeats(above_0 + at_0)


def _cash(system: Json, passed_over: list[str]) -> int:
    """Read the character's cash, from the first part of the sheet that has any."""
    parts = [system.get(part) or {} for part in ("finance", "financeValues", "finances")]
    others = {key for part in parts for key, value in part.items() if key != "cash" and value not in (0, "0", "", None)}
    passed_over += [f"the finances' {key}" for key in sorted(others)]
    cash = next((part["cash"] for part in parts if part.get("cash")), 0)
    try:
        return parsing.price(f"{cash:.0f}" if isinstance(cash, float) else str(cash), "Cash")
    except Refusal:
        passed_over.append(f"the cash {parsing.quote(str(cash))}")
        return 0
