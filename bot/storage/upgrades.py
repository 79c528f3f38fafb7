"""Upgrade a document of any release to the present version. States, undo copies and exports share the same steps.

A step works on plain JSON, and is never changed once it is released.
"""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

Json = dict[str, Any]

VERSION = 4
FIRST_DAY = 1105 * 365  # of a campaign that names none
# Written out, so that a later change to the state or the tables cannot change what these steps do.
VESSEL_KEYS = ("name", "ship", "visit", "passengers", "cargo", "inspection", "departed")

DESIGN_KEYS = (
    "tons", "staterooms", "low_berths", "hold", "jump", "g", "streamlined", "service", "tech", "refiner", "value",
    "tank", "plant", "plant_tons",
)  # fmt: skip
PARTS = {"Hull": "hull", "Manoeuvre drive": "manoeuvre", "Jump drive": "jump", "Power plant": "plant"}
ARMOUR = {
    4: ("Scout/Courier", "Courier", "Mercenary Cruiser", "Patrol Cruiser", "Patrol Corvette"),
    2: ("Free Trader", "Far Trader", "Merchant Trader", "Frontier Trader"),
}
UNIT_TONS = {"Aircraft": 10, "Air/Raft": 4, "Computers": 2, "ATVs": 10, "Armored Vehicles": 10, "Farm Machinery": 4}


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


def upgrade_export(state: Json, version: int) -> Json:
    """Upgrade the state of an export. Up to version 3, that has the keys of version 1 as well as its own."""
    if version in (2, 3):
        state.pop("doomed", None)
        state = _with_vessel(state)
    for member in state.get("crew", []) if version == 3 else ():
        _take_copied_figures(member)
    return upgrade_state(state, version)


def _take_copied_figures(member: Json) -> None:
    """Write to a sheet the figures that export 3 has beside it, since a program may have edited those."""
    if "endurance" in member:
        member.setdefault("characteristics", {})["END"] = member.pop("endurance")
    levels = [([name], member.pop(name.lower(), None)) for name in ("Admin", "Bribery")]
    for post in member.pop("posts", []):
        names = ["Navigation", "Astrogation"] if post["role"] == "navigator" else [post["role"].capitalize()]
        levels.append((names, post.get("skill", 1)))
        member["roles"] = list(dict.fromkeys([*member.get("roles", []), post["role"]]))
    for names, level in levels:
        held = [skill for skill in member.setdefault("skills", []) if skill["name"] in names]
        if held and level is not None:
            max(held, key=lambda skill: skill["level"])["level"] = level
        elif level:
            member["skills"].append({"name": names[0], "level": level})


def opens_the_books(title: str) -> bool:
    """Tell by its title whether an entry opened the books, which versions before 4 did not always note."""
    return title.startswith("The ") and title.endswith("'s books are open")


def _with_vessel(flat: Json) -> Json:
    """Move the vessel's keys under "vessel". Older forms have them beside the campaign's own keys."""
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
    return _with_vessel(state)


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
    return _with_deals_in_full(_with_a_design(_with_places(_with_safe_defaults(state))))


def _with_safe_defaults(state: Json) -> Json:
    """Give a stored campaign the safe defaults, and withdraw its offers of jobs that are past their deadlines."""
    state["access"] = "players"
    state.setdefault("house", {})["damage"] = "enforced"
    today = state.get("day", FIRST_DAY)
    state["jobs"] = [job for job in state.get("jobs", []) if job.get("taken") or (job.get("due") or today) >= today]
    if (books := state.get("books")) and not books["open"]:  # earlier releases began both periods anew at an opening
        books |= {"closed_on": today, "due": today + int(state["house"].get("month", 28)), "overhaul": today + 365}
    return state


def _with_places(state: Json) -> Json:
    """Make one value of the fields that together said where each character is."""
    for member in state.get("crew", []):
        ashore, left_at, frozen, dead = (member.pop(key, None) for key in ("ashore", "left_at", "frozen", "dead"))
        if (case := member.get("case")) and case["stage"] != "closed":
            kind = "custody" if case["stage"] == "sentencing" else case["stage"]
            member["place"], case["taken_ashore"] = {"kind": kind, "world": case["world"]}, bool(ashore)
        elif dead or frozen:
            member["place"] = {"kind": "dead" if dead else "seized" if frozen == "patrol" else "frozen"}
        elif ashore:
            member["place"] = {"kind": "ashore", "world": left_at}
    return state


def _with_a_design(state: Json) -> Json:
    """Part the ship's design from its condition, keep its damage by part, and give it the books' mortgage."""
    books = state.get("books") or {}
    mortgage = {key: books.pop(key) for key in ("payments", "payment", "subsidized") if key in books}
    if not (ship := state.get("vessel", {}).get("ship")):
        if mortgage.get("payment") and mortgage.get("payments") and not mortgage.get("subsidized"):
            owed = {"memo": "Mortgage", "amount": mortgage["payment"], "category": "mortgage"}
            books.setdefault("bills", []).append(owed | {"payments": mortgage["payments"]})
        return state
    ship["design"] = {"name": ship["design"]} | {key: ship.pop(key) for key in DESIGN_KEYS if key in ship}
    ship["design"]["armour"] = next((points for points, names in ARMOUR.items() if ship["design"]["name"] in names), 0)
    ship["design"]["turrets"] = [{"weapon": "pulse"}] if ship.pop("armed", False) else []
    ship["damage"] = {PARTS[name]: how for how in ("rigged", "failed") for name in ship.pop(how, [])}
    ship["mortgage"] = mortgage
    return state


def _with_deals_in_full(state: Json) -> Json:
    """Fill in what version 2 did not keep: a lot's units, an offer's percent, and how a jump was ordered."""
    tons_of = UNIT_TONS if state["house"].get("edition", "classic") == "classic" else {}
    tons_of = {row["name"]: row["tons"] for row in state.get("own_tables", {}).get("goods", [])} or tons_of
    for lot in state.get("vessel", {}).get("cargo", []):
        if lot.get("purchase") and not lot.get("units") and (each := tons_of.get(re.sub(r" \d+$", "", lot["name"]))):
            lot["units"] = round(lot.get("tons", 0) / each) if each != 1 else None
        if (sale := lot.get("sale")) and sale["stage"] == "offered" and not sale.get("percent"):
            sale["percent"] = round(100 * sale["price"] / (lot.get("value") or 1))
    for question in state.get("questions", []):
        if question["kind"] == "leaving-goods":
            question["about"] = json.dumps([*[*json.loads(question["about"]), False][:3], None], ensure_ascii=False)
    if books := state.get("books"):
        books["opened"] = books.get("opened") or 0
    return state


_STATE_STEPS = [_state_1_to_2, _state_2_to_3, _state_3_to_4]
_LOG_STEPS = [_log_1_to_2]
