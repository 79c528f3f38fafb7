import pytest

# A Free Trader at port C, with a pilot and a gunner. Halcyon, one parsec away, has port A.
PRIVATEER = """
/campaign start name:Marigold ship:A cash:100000000
/world add name:Tessaly uwp:C564775-9 hex:0405 gas_giants:1
/world add name:Halcyon uwp:A788895-C hex:0505
/world add name:Quill uwp:B788895-C hex:0805
/crew add name:Ilse player:kim skills:"Pilot-2, Gunner-1"
/crew add name:Tam player:sam skills:"Pilot-1, Gunner-2"
/books open payments:0
"""


@pytest.fixture
async def ship(game):
    await game(PRIVATEER)
    return game


@pytest.fixture
async def in_port(ship):
    await ship("/world edit Halcyon here:true")
    return ship
