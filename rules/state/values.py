"""Define the kinds of value that the state holds, with their bounds."""

from typing import Annotated

from annotated_types import Interval, Len, MaxLen

from rules.basics import formatting, limits
from rules.state.world import EHEX

Name = Annotated[str, Len(1, limits.NAME)]
Serial = Annotated[int, Interval(ge=0, le=limits.IDS)]  # an id, or a position in the log
Day = Annotated[int, Interval(ge=0, le=2 * limits.YEAR * formatting.DAYS_A_YEAR)]  # counted from 001-0000
Law = Annotated[int, Interval(ge=0, le=len(EHEX))]
Skill = Annotated[int, Interval(ge=0, le=limits.SKILL)]
Mood = Annotated[int, Interval(ge=2, le=12)]  # the result of a reaction throw
Mass = Annotated[int, Interval(ge=1, le=limits.MASS)]
Tons = Annotated[int, Interval(ge=0, le=limits.TONS)]
# Far above what can be typed, so that what the dice earn is never refused.
Credits = Annotated[int, Interval(ge=-1_000 * limits.CREDITS, le=1_000 * limits.CREDITS)]
Count = Annotated[int, Interval(ge=0, le=limits.UNITS)]
Memo = Annotated[str, MaxLen(limits.MEMO)]
