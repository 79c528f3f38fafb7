"""Store each user's character in the making, and count the lives that they have begun."""

from bot import real_time
from bot.storage.database import Database
from bot.storage.documents import checked_json, form_of
from rules.basics import limits
from rules.state.life import Life

KEPT = limits.DRAFT_DAYS * 86_400


async def of(db: Database, campaign: int, person: str) -> tuple[Life | None, int]:
    """Return a user's draft, unless it has lapsed, and how many lives they have begun."""
    query = "SELECT iif(touched > ?, document, NULL), begun FROM drafts WHERE campaign = ? AND person = ?"
    for document, begun in await db.rows(query, (real_time.now() - KEPT, campaign, person)):
        return form_of(Life).validate_json(document) if document else None, begun
    return None, 0


async def put(db: Database, campaign: int, person: str, life: Life | None, begun: int) -> None:
    query = """INSERT OR REPLACE INTO drafts (campaign, person, document, begun, touched)
               SELECT id, ?, ?, ?, ? FROM campaigns WHERE id = ?"""
    await db.write(query, (person, life and checked_json(form_of(Life), life), begun, real_time.now(), campaign))


async def forget(db: Database, campaign: int, person: str) -> None:
    await db.write("DELETE FROM drafts WHERE campaign = ? AND person = ?", (campaign, person))


async def sweep(db: Database, now: float) -> None:
    await db.write("UPDATE drafts SET document = NULL WHERE touched <= ? AND document IS NOT NULL", (now - KEPT,))
