"""The kinds of value that the state holds, with their bounds."""

from typing import Annotated

from annotated_types import Interval, Len, MaxLen

from rules.core import formatting, limits
from rules.core.state.world import EHEX

Name = Annotated[str, Len(1, limits.NAME)]
Serial = Annotated[int, Interval(ge=0, le=limits.IDS)]
Day = Annotated[int, Interval(ge=0, le=2 * limits.YEAR * formatting.DAYS_A_YEAR)]
Law = Annotated[int, Interval(ge=0, le=len(EHEX))]
Skill = Annotated[int, Interval(ge=0, le=limits.SKILL)]
Mood = Annotated[int, Interval(ge=2, le=12)]
Mass = Annotated[int, Interval(ge=1, le=limits.MASS)]
Tons = Annotated[int, Interval(ge=0, le=limits.TONS)]
Credits = Annotated[int, Interval(ge=-limits.CREDITS, le=limits.CREDITS)]
Memo = Annotated[str, MaxLen(limits.MEMO)]
