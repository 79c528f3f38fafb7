"""Take points off a character's STR, DEX and END, and give them back."""

from rules.basics import formatting
from rules.basics.records import replace
from rules.state.people import BODY, Character, Condition, Wounds

IN_WORDS: dict[Condition, str] = {
    "unhurt": "unhurt",
    "hurt": "hurt",
    "serious": "seriously hurt",
    "unconscious": "unconscious",
    "dead": "dead",
}


def _lost(member: Character) -> dict[str, int]:
    return {name: getattr(member.characteristics, name) - getattr(member.scores, name) for name in BODY}


def points_lost(member: Character) -> int:
    return sum(_lost(member).values())


def _with_lost(member: Character, lost: dict[str, int]) -> Character:
    return replace(member, wounds=replace(member.wounds or Wounds(), **lost) if any(lost.values()) else None)  # type: ignore[arg-type]


def damaged(member: Character, points: int, allows_aid: bool = True) -> Character:
    """Take damage off END, then off the higher of STR and DEX, and then off the other. All three at 0 is death."""
    if not points:
        return member
    lost, now = _lost(member), member.scores
    for name in ("END", *(("STR", "DEX") if now.STR >= now.DEX else ("DEX", "STR"))):
        taken = min(points, getattr(now, name))
        lost[name], points = lost[name] + taken, points - taken
    member = _with_lost(member, lost)
    if member.wounds and allows_aid:
        member = replace(member, wounds=replace(member.wounds, aided=False))
    return member if any(getattr(member.scores, name) for name in BODY) else replace(member, case=None).moved("dead")


def least_lacking(member: Character) -> int:
    """Return the points that would fill the score that lacks the fewest."""
    return min(filter(None, _lost(member).values()), default=0)


def healed(member: Character, points: int) -> Character:
    """Give points to the score that lacks the fewest until it is full, and then to the next."""
    lost = _lost(member)
    for name in sorted(BODY, key=lambda name: lost[name]):
        given = min(points, lost[name])
        lost[name], points = lost[name] - given, points - given
    return _with_lost(member, lost)


def woken(member: Character) -> Character:
    """Raise a living character's STR or DEX of 0 to 1, as they wake within minutes."""
    if member.conscious or member.dead:
        return member
    lost = _lost(member)
    return _with_lost(
        member, lost | {name: lost[name] - 1 for name in BODY[:2] if lost[name] and not getattr(member.scores, name)}
    )


def as_imported(member: Character, given: Wounds) -> Character:
    """Give a character the wounds of an imported sheet. An import kills nobody, so they are at least awake."""
    lost = {name: min(getattr(given, name), getattr(member.characteristics, name)) for name in BODY}
    return woken(_with_lost(member, lost))


def now(member: Character) -> list[int]:
    """List STR, DEX and END as they are now."""
    return [0 if member.dead else getattr(member.scores, name) for name in BODY]


def in_words(member: Character) -> str:
    """Give a character's condition with their lowered scores, as in "hurt, with END 2 of 8"."""
    scores = (
        f"{name} {getattr(member.scores, name)} of {getattr(member.characteristics, name)}" for name in member.lowered
    )
    return IN_WORDS[member.condition] + (
        f", with {formatting.listing(scores)}" if member.lowered and not member.dead else ""
    )
