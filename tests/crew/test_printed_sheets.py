"""Write random characters in each known layout, break the lines anywhere, and read them back."""

import random
import textwrap

import pytest

from bot.files import printed_sheets
from rules.basics.refusal import Refusal

NAMES = ["Odalys", "Nerys Calloway", "Bo", "Mel Ashgrove-Tane", "Éowyn de la Cruz", "Art", "Corvane Hale Junior"]
SKILLS = ["Admin", "Broker", "Vacc Suit", "Zero-G", "Jack-of-all-Trades", "Heavy Weapons", "Gun Combat (Slug Rifle)"]
SKILLS += ["Pilot (Small Craft)", "Athletics (Strength)", "Medic", "Xeno Cookery", "Social", "Cutlass", "Steward"]
SIX = ("STR", "DEX", "END", "INT", "EDU", "SOC")
LAYOUTS = {
    "one line": "{name} {upp} Age 34 Cr{cash:,} {dashed}",
    "classic": "{name}  {upp}  Age 42\nMerchant (6 terms)  Cr{cash:,}\n{dashed}",
    "labelled": "Name: {name}\nUPP: {upp}\nHomeworld: Regina A788899-C\nSkills: {spaced}\nDebt: Cr900\nCash: {cash}",
    "named scores": "{name}\n{named}\nSkills: {spaced}\nCredits: {cash}\nEquipment: Cloth (5), Rifle 2, Blade",
    "table of scores": "{name}\nSTR DEX END INT EDU SOC\n{figures}\n{spaced}\nCr{cash:,}",
    "stacked": "{name}\n{stacked}\nSkills: {dashed}\nCash: Cr{cash:,}\nModifiers:\nSTR: 0\nDEX: 1",
    "markdown": "# {name}\n\n**UPP:** {upp}\n**Cash:** Cr{cash:,}\n\n## Skills\n{bullets}",
}


def character(rng, name):
    scores = {each: rng.randint(2, 15) for each in SIX}
    return (
        name,
        scores,
        {each: rng.randint(0, 4) for each in rng.sample(SKILLS, rng.randint(3, 8))},
        rng.randint(1, 99) * 500,
    )


def written(layout, name, scores, skills, cash):
    return LAYOUTS[layout].format(
        name=name,
        cash=cash,
        upp="".join(f"{score:X}" for score in scores.values()),
        named=" ".join(f"{each} {score}" for each, score in scores.items()),
        stacked="\n".join(f"{each}\n{score}" for each, score in scores.items()),
        figures=" ".join(map(str, scores.values())),
        dashed=", ".join(f"{skill}-{level}" for skill, level in skills.items()),
        spaced=", ".join(f"{skill} {level}" for skill, level in skills.items()),
        bullets="\n".join(f"- {skill} {level}" for skill, level in skills.items()),
    )


def read_back(text):
    return [
        (each.details.name, each.details.scores, {str(it.skill): it.level for it in each.details.skills}, each.cash)
        for each in printed_sheets.read(text).sheets
    ]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_sheet_is_read_exactly_or_refused(layout):
    rng, refused, tries = random.Random(layout), 0, 150
    for _ in range(tries):
        crew = [character(rng, name) for name in rng.sample(NAMES, rng.randint(1, 3))]
        text = "\n\n".join(written(layout, *each) for each in crew)
        assert read_back(text) == crew, text
        width = rng.randint(14, 70)
        lines = text.replace("\n\n", rng.choice(["\n", "\n\n"])).split("\n")
        wrapped = "\n".join(textwrap.fill(line, width, break_long_words=False) for line in lines)
        try:
            assert read_back(wrapped) == crew, wrapped
        except Refusal:
            refused += 1
    assert refused < tries / 2
