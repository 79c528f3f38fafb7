import pytest


@pytest.fixture
async def laden(books):
    """Give the ship of `books` a Pilot-3, an Engineer-1, two lots and some money in the bank."""
    await books("""
        /books open payments:0
        /crew edit name:Dov skills:Engineer-1
        /cargo add name:Textiles tons:10 value:30000
        /cargo add name:Tea tons:1 where:dockside
        /money deposit 100000
        /money pay amount:500 who:Dov
    """)
    return books
