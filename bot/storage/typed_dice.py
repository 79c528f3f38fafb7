"""Store the faces that users give with `/dice`. The save of the action that uses them removes them; see saves.sql."""

from collections.abc import Sequence

from bot.storage.database import Database


async def waiting(db: Database, campaign: int, person: str) -> list[int]:
    """Return the faces that wait for a user's next throw."""
    faces = await db.value("SELECT faces FROM typed_dice WHERE campaign = ? AND person = ?", (campaign, person))
    return [int(face) for face in faces or ""]


async def put(db: Database, campaign: int, person: str, faces: Sequence[int]) -> None:
    """Keep these faces for a user, in place of any earlier ones."""
    query = "INSERT OR REPLACE INTO typed_dice (campaign, person, faces) VALUES (?, ?, ?)"
    await db.write(query, (campaign, person, "".join(map(str, faces))))


async def clear(db: Database, campaign: int, person: str | None = None) -> None:
    """Drop one user's faces, or everyone's."""
    await db.write("DELETE FROM typed_dice WHERE campaign = ? AND person = coalesce(?, person)", (campaign, person))
