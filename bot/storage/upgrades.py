"""One chain of steps brings a document of any release to the present version: states, undo copies and exports alike.

A step works on plain JSON, and is never changed once it is released.
"""

from typing import Any

Json = dict[str, Any]

VERSION = 2
VESSEL_KEYS = ("name", "ship", "visit", "passengers", "cargo", "inspection")


def upgrade_state(state: Json, version: int) -> Json:
    for step in _STATE_STEPS[version - 1 :]:
        state = step(state)
    return state


def with_vessel(flat: Json) -> Json:
    """Gathers the vessel's keys, which exports and version 1 have beside the campaign's."""
    state = {key: value for key, value in flat.items() if key not in VESSEL_KEYS}
    return state | {"vessel": {key: flat[key] for key in VESSEL_KEYS if key in flat}}


def _state_1_to_2(state: Json) -> Json:
    state["started"] = state.get("name") is not None
    world = state.get("visit", {}).get("world")
    for member in state.get("crew", []):
        case = member.get("case")
        if world and case and case["stage"] != "closed" and case["world"] is None:
            case["world"] = world["id"]
    return with_vessel(state)


_STATE_STEPS = [_state_1_to_2]
