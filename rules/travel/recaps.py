"""Tell a stretch of the log as a paragraph for each port call."""

from collections import Counter
from dataclasses import dataclass, field

from rules.basics import formatting
from rules.engine.reports import Report
from rules.engine.steps import Line
from rules.engine.sums import Posting
from rules.money import reports

DEEDS = 4  # the most that are told for one port call
GOODS = 4  # the most sales or purchases that are named, before "and 3 more"


@dataclass
class Call:
    """Collect what happened during one port call."""

    world: int | None  # None if the recap starts partway through the call
    day: int
    entries: int = 0  # how many log entries it covers
    postings: list[Posting] = field(default_factory=list)  # those that count towards the profit
    deeds: list[tuple[int, int, str]] = field(default_factory=list)  # weight, order and text

    @property
    def profit(self) -> int:
        return sum(posting.amount for posting in self.postings)

    def note(self, weight: int, text: str) -> None:
        """Add a deed, and keep only the few with the most weight."""
        if all(text != told for _, _, told in self.deeds):
            self.deeds = sorted([*self.deeds, (weight, self.entries, text)], reverse=True)[:DEEDS]

    @property
    def paragraph(self) -> str:
        """Tell who did what and what went wrong, then all that was sold and bought, and the other money."""
        sentences = [text.rstrip(".") for _, _, text in sorted(self.deeds, key=lambda each: each[1])]
        sentences += [self._goods("Sold", "sales"), self._goods("Bought, to sell later:", "purchases")]
        others: Counter[str] = Counter()
        for posting in self.postings:
            if posting.category not in ("sales", "purchases"):
                others[posting.category] += posting.amount
        for verb, sign in (("Earned", 1), ("Spent", -1)):
            sums = [f"{formatting.credits(sign * sum_)} ({kind})" for kind, sum_ in others.items() if sign * sum_ > 0]
            sentences.append(f"{verb} {formatting.listing(sums)}" if sums else "")
        return " ".join(f"{sentence}." for sentence in sentences if sentence)

    def _goods(self, verb: str, category: str) -> str:
        """List the sales or the purchases. A long list is cut, but its sum is not."""
        deals = [posting for posting in self.postings if posting.category == category]
        named = [
            f"{deal.memo.removeprefix('Sold ')} for {formatting.credits(abs(deal.amount))}" for deal in deals[:GOODS]
        ]
        if rest := deals[GOODS:]:
            named.append(f"{len(rest)} more for {formatting.credits(abs(sum(deal.amount for deal in rest)))}")
        return f"{verb} {formatting.listing(named)}" if deals else ""


def add(calls: list[Call], report: Report, day: int, remark: str) -> None:
    """Add a log entry to the latest port call, or start a new call if the entry is an arrival.

    `remark` is what a user typed, such as a note or a memo.
    """
    if report.mark and report.is_arrival:
        calls.append(Call(report.mark[0], day))
    elif not calls:
        calls.append(Call(None, day))
    call = calls[-1]
    call.entries += 1
    for posting in filter(reports.is_business, report.postings):
        # A jump pays the berthing of the port that it leaves.
        is_last_ports_fee = report.is_arrival and len(calls) > 1 and posting.category == "berthing"
        (calls[-2] if is_last_ports_fee else call).postings.append(posting)
    if any(isinstance(step, Line) and (step.style, step.label) == ("ruling", "arrears") for step in report.steps):
        call.note(3, "Bills went unpaid")
    for news in report.news:
        call.note(3 if report.tone == "bad" else 2, news)
    went_wrong = report.tone == "bad" or (report.tone == "warning" and bool(report.throws))
    weight = 3 if went_wrong else 2 if remark else 1 if report.postings and not report.is_arrival else 0
    if weight:
        call.note(weight, ": ".join(filter(None, (report.title, remark))))
