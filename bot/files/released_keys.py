"""Keep in an export the keys of earlier versions that the state no longer has, since other programs use them."""

from dataclasses import asdict, dataclass, replace

from pydantic import TypeAdapter

from bot.storage import upgrades
from bot.storage.upgrades import Json
from rules.people import roles, skills
from rules.state.campaign import Campaign
from rules.state.people import Character, Score
from rules.state.values import Name, Skill
from rules.travel.misjumps import LostShip


@dataclass(frozen=True)
class _Post:
    role: Name
    skill: Skill = 1


@dataclass(frozen=True)
class Copies:
    """Hold the figures that versions 1 and 2 have in place of a sheet. None stands for one that is left out."""

    admin: Skill | None = None
    bribery: Skill | None = None
    endurance: Score | None = None
    posts: tuple[_Post, ...] | None = None


_BY_PLACE = TypeAdapter(dict[str, list[Copies]])  # so that a fault is named as in crew.0.admin


def add_to(state: Json, game: Campaign) -> None:
    """Put each key of a written state where version 1 has it."""
    state |= state.pop("vessel")
    state["doomed"] = next((lost.opened for lost in LostShip.open_in(game)), None)
    for written, member in zip(state["crew"], game.crew, strict=True):
        written |= asdict(_copies(member))


def _copies(member: Character) -> Copies:
    posts = tuple(_Post(role, roles.level(member, role) or 0) for role in member.roles if role in roles.USUAL)
    return Copies(member.admin, member.level_in("Bribery") or 0, member.characteristics.END, posts)


def take_from(flat: Json, version: int) -> tuple[Json, list[Json]]:
    """Undo `add_to` for an export of this version. Return its state, and each character's copied figures."""
    if version == 1:
        return flat, []
    flat.pop("doomed", None)
    crew = flat.get("crew", []) if version > 2 else []
    copies = [{key: member.pop(key) for key in asdict(Copies()) if key in member} for member in crew]
    return upgrades.with_vessel(flat), copies


def with_edits(game: Campaign, copies: list[Json]) -> Campaign:
    """Write to the sheets any copied figure that differs from them, as it does if a program has edited the export."""
    for member, copied in zip(game.crew, _BY_PLACE.validate_python({"crew": copies})["crew"], strict=False):
        sheet = _copies(member)
        for name, level, was in (("Admin", copied.admin, sheet.admin), ("Bribery", copied.bribery, sheet.bribery)):
            member = member if level is None or level == was else skills.with_best(member, (name,), level)
        if copied.endurance is not None:
            member = replace(member, characteristics=replace(member.characteristics, END=copied.endurance))
        if copied.posts is not None and copied.posts != sheet.posts:
            member = roles.revised(game, member, ", ".join(f"{each.role} {each.skill}" for each in copied.posts), None)
        game = game.with_character(member)
    return game
