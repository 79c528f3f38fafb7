"""Set up a small crew with weapons, in any edition."""

import pytest

CREW = """
    /world add name:Tessaly uwp:B564777-9 hex:0405
    /world add name:Halcyon uwp:A788895-C hex:0505
    /crew add name:Ilse player:kim upp:7A7C77 skills:"Gun Combat (slug) 1, Athletics 2"
    /crew add name:Dov player:sam upp:C77777 skills:"Melee (blade) 3, Medic 1"
    /gear add item:Rifle who:Ilse
    /gear add item:Cutlass who:Dov
"""


@pytest.fixture
def crew_of(game):
    async def begin(edition):
        await game(f"/campaign start name:Marigold ship:A cash:100000 edition:{edition}\n{CREW}")
        return game

    return begin


@pytest.fixture
async def crew(crew_of):
    return await crew_of("cepheus")
