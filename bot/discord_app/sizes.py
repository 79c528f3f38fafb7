"""Measure and shorten text as Discord counts it."""


def size(words: str) -> int:
    """Return the length in UTF-16 units, the stricter of the two ways to count."""
    return len(words) if words.isascii() else len(words.encode("utf-16-le")) // 2


def cut(words: str, limit: int) -> str:
    """Shorten text to `limit` with an ellipsis, leaving no half of a character or of an escape."""
    if 2 * len(words) <= limit or size(words) <= limit:
        return words
    return words.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore").rstrip("\\") + "…"
