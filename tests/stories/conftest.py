import pytest

HEADER = "When,Where,Title,Text,Choice,Check,Success,Failure,Other choice,Other"


@pytest.fixture
def own_table(books):
    """Return a function that gives the campaign a table of one event or twist."""

    async def own_table(name, row):
        await books(f"/books table {name} file:{books.file(f'{name}.csv', HEADER + chr(10) + row)}")

    return own_table
