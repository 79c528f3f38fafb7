"""Tell a stretch of the log as a paragraph for each port call."""

from collections import Counter
from dataclasses import dataclass, field
from enum import IntEnum

from rules.basics import formatting
from rules.engine.reports import Fate, Report
from rules.engine.steps import Line
from rules.engine.sums import Posting
from rules.money import reports

DEEDS = 5  # the most that are told for one port call, besides its fates
GOODS = 4  # the most sales or purchases that are named, before "and 3 more"
TOLD_BY_THEIR_SUMS = ("sales", "purchases", "fares", "freight", "fuel", "life support", "broker")


class Weight(IntEnum):
    """Rank what happens, so that a paragraph tells the weightiest first and leaves out the lightest."""

    MONEY = 1
    REMARK = 2
    NEWS = 3


@dataclass
class Call:
    """Collect what happened during one port call."""

    world: int | None  # None if the recap starts partway through the call
    day: int
    entries: int = 0  # how many log entries it covers
    postings: list[Posting] = field(default_factory=list)  # those that count towards the profit
    fates: list[Fate] = field(default_factory=list)
    deeds: dict[str, Weight] = field(default_factory=dict)  # in the order in which they happened
    checks: list[str] = field(default_factory=list)  # the titles of plain checks and rolls

    @property
    def profit(self) -> int:
        return sum(posting.amount for posting in self.postings)

    @property
    def paragraph(self) -> str:
        """Tell what befell the crew and what they did, then all that was sold and bought, and last the checks."""
        deeds = sorted(self.deeds, key=lambda deed: -self.deeds[deed])
        sentences = [*(fate.text for fate in self.fates), *deeds[:DEEDS]]
        sentences += [self._goods("Sold", "sales"), self._goods("Bought, to sell later:", "purchases")]
        others: Counter[str] = Counter()
        for posting in self.postings:
            if posting.category not in ("sales", "purchases"):
                others[posting.category] += posting.amount
        for verb, sign in (("Earned", 1), ("Spent", -1)):
            sums = [f"{formatting.credits(sign * sum_)} ({kind})" for kind, sum_ in others.items() if sign * sum_ > 0]
            sentences.append(f"{verb} {formatting.listing(sums)}" if sums else "")
        sentences += [f"The log has {len(deeds) - DEEDS} more"] if deeds[DEEDS:] else []
        sentences += [f"There were {len(self.checks)} checks and rolls"] if self.checks[1:] else self.checks
        return " ".join(f"{sentence.rstrip('.')}." for sentence in sentences if sentence)

    def _goods(self, verb: str, category: str) -> str:
        """List the sales or the purchases. A long list is cut, but its sum is not."""
        deals = [posting for posting in self.postings if posting.category == category]
        named = [
            f"{deal.memo.removeprefix('Sold ')} for {formatting.credits(abs(deal.amount))}" for deal in deals[:GOODS]
        ]
        if rest := deals[GOODS:]:
            named.append(f"{len(rest)} more for {formatting.credits(abs(sum(deal.amount for deal in rest)))}")
        return f"{verb} {formatting.listing(named)}" if deals else ""


def add(calls: list[Call], report: Report, day: int, remark: str, is_a_roll: bool) -> None:
    """Add a log entry to the latest port call, or start a new call if the entry is an arrival.

    `remark` is what a user typed, such as a note or a memo.
    """
    if report.mark and report.is_arrival:
        calls.append(Call(report.mark[0], day))
    elif not calls:
        calls.append(Call(None, day))
    call = calls[-1]
    call.entries += 1
    call.fates += report.fates
    is_plunder = any(fate.kind == "plunder" for fate in report.fates)  # which is told as that, and is no loss in trade
    for posting in filter(reports.is_business, report.postings):
        # A jump pays the berthing of the port that it leaves.
        is_last_ports_fee = report.is_arrival and len(calls) > 1 and posting.category == "berthing"
        if not (is_plunder and posting.category == "losses"):
            (calls[-2] if is_last_ports_fee else call).postings.append(posting)
    if any(isinstance(step, Line) and (step.style, step.label) == ("ruling", "arrears") for step in report.steps):
        call.deeds["Bills went unpaid"] = Weight.NEWS
    call.deeds |= dict.fromkeys(report.news, Weight.NEWS)
    if is_a_roll or report.is_minor:
        call.checks += [report.title] if report.throws else []
    elif not report.fates and (weight := _weight(report, remark)):
        call.deeds.setdefault(": ".join(filter(None, (report.title, remark))), weight)


def _weight(report: Report, remark: str) -> Weight | None:
    """Weigh an entry by how it went and whether money moved. Return None for one that is not worth telling."""
    if report.tone == "bad" or (report.tone == "warning" and report.throws):
        return Weight.NEWS
    if remark:
        return Weight.REMARK
    is_trade = all(posting.category in TOLD_BY_THEIR_SUMS for posting in report.postings)
    return None if is_trade or report.is_arrival else Weight.MONEY
