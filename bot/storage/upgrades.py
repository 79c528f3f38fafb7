"""Upgrade a document of any release to the present version. States, undo copies and exports share the same steps.

A step works on plain JSON, and is never changed once it is released.
"""

from collections.abc import Iterator, Mapping
from typing import Any

Json = dict[str, Any]

VERSION = 4
FIRST_DAY = 1105 * 365  # of a campaign that names none
# Written out, so that a later change to the Vessel class cannot change what these steps do.
VESSEL_KEYS = ("name", "ship", "visit", "passengers", "cargo", "inspection", "departed")


def upgrade_state(state: Json, version: int) -> Json:
    """Upgrade a campaign's state from `version` to the present one."""
    for step in _STATE_STEPS[version - 1 :]:
        state = step(state)
    return state


def upgrade_log(entries: Iterator[Json], version: int, worlds: Mapping[str, int]) -> Iterator[Json]:
    """Upgrade log entries from `version` to the present one.

    `entries` must be in order, each with at least its number, day, undone and report. `worlds` has ids by name.
    """
    for step in _LOG_STEPS[version - 1 :]:
        entries = step(entries, worlds)
    return entries


def with_vessel(flat: Json) -> Json:
    """Move the vessel's keys under "vessel". Exports and version 1 have them beside the campaign's own keys."""
    state = {key: value for key, value in flat.items() if key not in VESSEL_KEYS}
    return state | {"vessel": {key: flat[key] for key in VESSEL_KEYS if key in flat}}


def _state_1_to_2(state: Json) -> Json:
    state["started"] = state.get("name") is not None
    world = state.get("visit", {}).get("world")
    for member in state.get("crew", []):
        case = member.get("case")
        if world and case and case["stage"] != "closed" and case["world"] is None:
            case["world"] = world["id"]
    if lost_at := state.pop("doomed", None):
        state["questions"] = [{"kind": "lost-ship", "opened": lost_at, "number": 1}]
    return with_vessel(state)


def _log_1_to_2(entries: Iterator[Json], worlds: Mapping[str, int]) -> Iterator[Json]:
    """Give each posting an account key, a category, a day and a world, and mark hostile secrets.

    Version 1 knew an account only by its name, so this follows the log to learn which world had that name.
    """
    keys = {"Purse": "purse", "In transit": "transit"}
    keys |= {f"Account at {name}": f"world:{id}" for name, id in worlds.items()}
    here = None
    for entry in entries:
        report = entry["report"]
        report["hostile"] = entry["number"] is None and report.get("tone") == "bad"
        for posting in report.get("postings", []):
            name, memo = posting["account"], posting["memo"]
            if here and name != "Purse" and (memo == "Deposit" or (memo == "Withdrawal" and name not in keys)):
                keys[name] = f"world:{here}"
            category = _category_1(report["title"], memo)
            posting |= {"key": keys.get(name, f"name:{name}"), "category": category, "day": entry["day"], "world": here}
        if report.get("mark") and report["mark"][1] == "Visited" and not entry.get("undone"):
            here = report["mark"][0]
        yield entry


def _category_1(title: str, memo: str) -> str:
    """Work out the category of a version 1 posting from its wording."""
    if title.endswith((" paid out", " added to the purse")) or memo == "Travellers' Aid Society":
        return "other"
    if memo.endswith(("'s bribe", "'s fine", "'s lawyer", "'s case")):
        return "law"
    if title.startswith("Took on "):
        return "fuel"
    if " LSU at " in memo or " ELS module" in memo:
        return "life support"
    return "transfer"


def _state_2_to_3(state: Json) -> Json:
    """Move each character's Admin, Bribery, Endurance and the skills of their roles onto a sheet."""
    for member in state.get("crew", []):
        posts = member.pop("posts", [])
        levels = {skill: level for skill in ("Admin", "Bribery") if (level := member.pop(skill.lower(), 0))}
        for post in posts:
            levels["Navigation" if post["role"] == "navigator" else post["role"].capitalize()] = post.get("skill", 1)
        member["roles"] = [post["role"] for post in posts]
        member["skills"] = [{"name": name, "level": level} for name, level in levels.items()]
        member["characteristics"] = {"END": member.pop("endurance", 7)}
    return state


def _state_3_to_4(state: Json) -> Json:
    """Give a stored campaign the safe defaults, and withdraw its offers of jobs that are past their deadlines."""
    state["access"] = "players"
    state.setdefault("house", {})["damage"] = "enforced"
    today = state.get("day", FIRST_DAY)
    state["jobs"] = [job for job in state.get("jobs", []) if job.get("taken") or (job.get("due") or today) >= today]
    if (books := state.get("books")) and not books["open"]:  # earlier releases began both periods anew at an opening
        books |= {"closed_on": today, "due": today + int(state["house"].get("month", 28)), "overhaul": today + 365}
    return state


_STATE_STEPS = [_state_1_to_2, _state_2_to_3, _state_3_to_4]
_LOG_STEPS = [_log_1_to_2]
