import pytest


@pytest.fixture
async def crew(game):
    await game("""
        /campaign start name:Marigold ship:A cash:300000
        /world add name:Tessaly uwp:B564779-9 hex:0405
        /world add name:Halcyon uwp:A788895-C hex:0505
        /crew add name:Ilse player:ann role:pilot upp:7A8B96 skills:"Pilot-2, Admin 2, Gun Combat (slug) 1"
        /crew add name:Dov player:sam role:captain upp:5479C2 skills:"JoT-2, Carousing 0"
    """)
    return game
