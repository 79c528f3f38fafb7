"""Discord's way of measuring text."""


def size(words: str) -> int:
    """In UTF-16 units, the stricter of the two ways to count."""
    return len(words) if words.isascii() else len(words.encode("utf-16-le")) // 2


def cut(words: str, limit: int) -> str:
    if size(words) <= limit:
        return words
    return words.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore").rstrip("\\") + "…"
