"""Tell a stretch of the log as a paragraph for each port call."""

from collections import Counter
from dataclasses import dataclass, field
from enum import IntEnum

from rules.basics import formatting
from rules.engine.reports import Fate, Report
from rules.engine.steps import Line
from rules.engine.sums import Posting
from rules.money import ledger, reports

LESSER_DEEDS = 4  # the most that are told for one port call, besides its news
GOODS = 4  # the most sales or purchases that are named, before "and 3 more"
TOLD_BY_THEIR_SUMS = ("sales", "purchases", "fares", "freight", "fuel", "life support", "broker")


class Weight(IntEnum):
    """Rank what happens, so that a paragraph tells the weightiest first and leaves out the lightest."""

    MONEY = 1
    REMARK = 2
    NEWS = 3  # never left out


@dataclass
class Call:
    """Collect what happened during one port call."""

    world: int | None  # None if the recap starts partway through the call
    day: int
    entries: int = 0  # how many log entries it covers
    postings: list[Posting] = field(default_factory=list)  # those that count towards the profit
    fates: list[Fate] = field(default_factory=list)
    deeds: list[tuple[str, Weight]] = field(default_factory=list)  # in the order in which they happened
    stolen: int = 0  # from the purse, which is no loss in business
    checks: list[str] = field(default_factory=list)  # the titles of plain checks and rolls

    @property
    def profit(self) -> int:
        return sum(posting.amount for posting in self.postings)

    def note(self, text: str, weight: Weight) -> None:
        if not self.deeds or self.deeds[-1][0] != text:
            self.deeds.append((text, weight))

    @property
    def paragraph(self) -> str:
        """Tell what befell the crew and what they did, then all that was sold and bought, and last the checks."""
        lesser = [text for text, weight in sorted(self.deeds, key=lambda deed: -deed[1]) if weight < Weight.NEWS]
        sentences = [*(text for text, weight in self.deeds if weight == Weight.NEWS), *lesser[:LESSER_DEEDS]]
        sentences += [self._goods("Sold", "sales"), self._goods("Bought, to sell later:", "purchases")]
        others: Counter[str] = Counter()
        for posting in self.postings:
            if posting.category not in ("sales", "purchases"):
                others[posting.category] += posting.amount
        for verb, sign in (("Earned", 1), ("Spent", -1)):
            sums = [f"{formatting.credits(sign * sum_)} ({kind})" for kind, sum_ in others.items() if sign * sum_ > 0]
            sentences.append(f"{verb} {formatting.listing(sums)}" if sums else "")
        sentences += [f"The log has {len(lesser) - LESSER_DEEDS} more"] if lesser[LESSER_DEEDS:] else []
        sentences += [f"The log has {len(self.checks)} checks and rolls"] if self.checks[1:] else self.checks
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
    is_plunder = any(fate.kind == "plunder" for fate in report.fates)
    for posting in filter(reports.is_business, report.postings):
        # A jump pays the berthing of the port that it leaves.
        is_last_ports_fee = report.is_arrival and len(calls) > 1 and posting.category == "berthing"
        if is_plunder and posting.category == "losses":
            call.stolen -= posting.amount
        else:
            (calls[-2] if is_last_ports_fee else call).postings.append(posting)
    if any(isinstance(step, Line) and (step.style, step.label) == ("ruling", "arrears") for step in report.steps):
        call.note("Bills went unpaid", Weight.NEWS)
    for news in (*report.news, *(fate.text for fate in report.fates)):
        call.note(news, Weight.NEWS)
    if is_a_roll or report.is_minor:
        call.checks += [report.title] if report.throws else []
    elif not report.fates and (weight := _weight(report, remark)):
        net = ledger.net_in_words(report.postings) if remark else ""
        call.note(": ".join(filter(None, (report.title, remark))) + net, weight)


def _weight(report: Report, remark: str) -> Weight | None:
    """Weigh an entry by how it went and whether money moved. Return None for one that is not worth telling."""
    if report.tone == "bad" or (report.tone == "warning" and report.throws):
        return Weight.NEWS
    if remark:
        return Weight.REMARK
    is_trade = all(posting.category in TOLD_BY_THEIR_SUMS for posting in report.postings)
    return None if is_trade or report.is_arrival else Weight.MONEY
