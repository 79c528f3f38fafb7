"""Remember which stretch of the log each user's latest recap told."""

from bot.storage.database import Database


async def latest(db: Database, campaign: int, person: str) -> tuple[int, int]:
    """Return the log positions after which that recap began and at which it ended, or zeros if there was none."""
    query = "SELECT since, until FROM recaps WHERE campaign = ? AND person = ?"
    return next(((since, until) for since, until in await db.rows(query, (campaign, person))), (0, 0))


async def note(db: Database, campaign: int, person: str, since: int, until: int) -> None:
    query = """INSERT OR REPLACE INTO recaps (campaign, person, since, until)
               SELECT id, ?, ?, ? FROM campaigns WHERE id = ?"""
    await db.write(query, (person, since, until, campaign))


async def forget(db: Database, campaign: int, person: str) -> None:
    await db.write("DELETE FROM recaps WHERE campaign = ? AND person = ?", (campaign, person))
