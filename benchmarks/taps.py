"""Measure the CPU time of the taps of a real port call, against that of a bare reply."""

import random
import statistics
from collections import defaultdict
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Any

from benchmarks.measures import cpu_seconds
from rules.basics import skill_names
from tests.loopback import Discord, controls_of, open_discord, text_of

CALLS, WARMING_UP = 40, 5
PORT_CALL = ("market", "best", "export", "traffic", "load", "jump", "offer", "sell", "customs", "resupply", "home")
Message = dict[str, Any]


async def set_up(discord: Discord, channel: int, times: int) -> None:
    """Start a Mongoose campaign with six full sheets and 20 lots, or `times` as many. Its law stops nobody."""
    rng = random.Random(1)
    lines: list[tuple[str, dict[str, Any]]] = [
        ("campaign start", {"name": "Pipit", "ship": "R", "cash": "900MCr", "edition": "mongoose"}),
        ("ship edit", {"staterooms": 20 * times, "hold": 200 + 20 * times}),
        *(("world add", {"name": f"W{hex}", "uwp": "A788890-C", "hex": hex}) for hex in ("0405", "0505", "0404")),
        ("books open", {}),
    ]
    for number in range(6 * times):
        skills = [f"{name} {rng.randrange(4)}" for name in rng.sample(list(skill_names.USUAL_CHARACTERISTIC), 18)]
        lines.append(("crew add", {"name": f"Hand {number}", "upp": "789A98", "skills": ", ".join(skills)}))
    lots = min(20 * times, 190)  # the books hold 200, and the call adds some
    lines += [("cargo add", {"name": f"Lot {n}", "tons": 1.0, "value": "5000", "through": True}) for n in range(lots)]
    for line, options in lines:
        answer = await discord.slash(line, options, channel=channel)
        assert not answer.get("flags"), text_of(answer)


async def tap(discord: Discord, pid: int, card: Message, key: str, channel: int) -> tuple[Message, float]:
    """Use a card's control, or a line of a select. Return the answer, and the CPU time that it took."""
    control = controls_of(card)[key]
    if "options" in control:
        line = control["options"][-1 if key == "offer" else 0]  # so that what was bought last is sold
        interaction = discord.pick(card, key, line["value"], channel=channel)
    else:
        interaction = discord.tap(card, key, channel=channel)
    before = await cpu_seconds(pid)
    answer = await discord.ask(interaction)
    assert not answer.get("flags"), text_of(answer)
    return answer, await cpu_seconds(pid) - before


async def port_call(discord: Discord, pid: int, channel: int) -> dict[str, float]:
    """Tap through a port call, and return the CPU time of each tap."""
    card, spent = await discord.slash("status", channel=channel), {}
    for key in PORT_CALL:
        if key not in controls_of(card):
            card = await discord.slash("status", channel=channel)
        if key not in controls_of(card) and "port" in controls_of(card):
            card = await discord.ask(discord.tap(card, "port", channel=channel))
        if key in controls_of(card):
            card, spent[key] = await tap(discord, pid, card, key, channel)
    return spent


async def fight(discord: Discord, pid: int, channel: int) -> list[float]:
    """Attack by taps in a fight of 20 a side, and return the CPU time of each tap."""
    await discord.slash("campaign start", {"name": "Pipit", "ship": "R", "edition": "mongoose"}, channel=channel)
    for name in (f"Hand {number}" for number in range(20)):
        await discord.slash("crew add", {"name": name, "skills": "Gun Combat 1, Melee 1, Medic 0"}, channel=channel)
        for item in ("Auto Pistol", "Blade", "Mesh"):
            await discord.slash("gear add", {"item": item, "who": name}, channel=channel)
    spent = []
    for _ in range(10):
        card = await discord.slash("fight start", {"foes": "20 Guard", "ambush": "crew"}, channel=channel)
        for _ in range(15):
            card, seconds = await tap(discord, pid, card, "attack", channel)
            spent.append(seconds)
        await discord.slash("fight end", channel=channel)
    return spent


async def bare_reply(discord: Discord, pid: int) -> float:
    before = await cpu_seconds(pid)
    await discord.slash("roll")
    return await cpu_seconds(pid) - before


async def taps(folder: Path) -> None:
    """Print the median CPU time of each tap in bare replies, for a usual campaign and for one ten times its size."""
    async with AsyncExitStack() as stack:
        bare, ours = [await stack.enter_async_context(open_discord()) for _ in range(2)]
        yardstick = await stack.enter_async_context(bare.running(module="benchmarks.baseline", log=folder / "bare.log"))
        purser = await stack.enter_async_context(ours.running("serve", "--db", folder / "t.db", log=folder / "t.log"))
        sizes = {1: defaultdict[str, list[float]](list), 10: defaultdict[str, list[float]](list)}
        for times in sizes:
            await set_up(ours, times, times)
        replies = []
        for call in range(WARMING_UP + CALLS):
            replies += [await bare_reply(bare, yardstick.pid) for _ in range(10)]
            for times, samples in sizes.items():
                for key, seconds in (await port_call(ours, purser.pid, times)).items():
                    samples[key] += [seconds] if call >= WARMING_UP else []
        attacks = await fight(ours, purser.pid, 2)
        replies += [await bare_reply(bare, yardstick.pid) for _ in range(100)]
    reply = statistics.median(replies)
    print(f"A bare reply takes {1000 * reply:.2f} ms of CPU.\n")
    print("| Tap | Six sheets, 20 lots | Ten times that |\n|---|---|---|")
    medians = [{key: statistics.median(each) / reply for key, each in samples.items()} for samples in sizes.values()]
    for key in PORT_CALL:
        print(f"| {key} |", " | ".join(f"{each[key]:.1f}" if key in each else "" for each in medians), "|")
    print("| **Mean** |", " | ".join(f"{statistics.mean(each.values()):.1f}" for each in medians), "|")
    print(f"\nAn attack in a fight of 20 a side costs {statistics.median(attacks) / reply:.1f}.")
