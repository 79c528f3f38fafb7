"""Sum up a stretch of the log, one port call at a time."""

from dataclasses import dataclass, field

from rules.core import formatting
from rules.core.reports import Report
from rules.core.steps import Line
from rules.money import ledger, reports
from rules.travel import visits

HIGHLIGHTS = 3  # the most that are kept for one port call


@dataclass
class Call:
    """Collect the profit and the highlights of one port call."""

    arrival: str  # the arrival's headline; empty if the recap starts partway through the call
    day: int
    profit: int = 0
    entries: int = 0  # how many log entries it covers
    highlights: list[tuple[int, int, str]] = field(default_factory=list)  # weight, order and text

    def note(self, weight: int, text: str) -> None:
        """Add a highlight, and keep only the few with the most weight."""
        self.highlights = sorted([*self.highlights, (weight, self.entries, text)], reverse=True)[:HIGHLIGHTS]

    @property
    def told(self) -> list[str]:
        """Return the texts of the highlights, in the order in which they happened."""
        return [text for _, _, text in sorted(self.highlights, key=lambda each: each[1])]


def add(calls: list[Call], report: Report, began: int, day: int, remark: str) -> None:
    """Add a log entry to the latest port call, or start a new call if the entry is an arrival.

    The entry ran from day `began` to `day`. `remark` is what a user typed, such as a note or a memo.
    """
    arrives = report.mark is not None and report.mark[1] == visits.VISITED
    if arrives:
        calls.append(Call(report.title, day))
    elif not calls:
        calls.append(Call("", day))
    call = calls[-1]
    call.entries += 1
    business = [posting for posting in report.postings if reports.is_business(posting)]
    for posting in business:
        # A jump pays the berthing of the port that it leaves.
        is_last_ports_fee = arrives and len(calls) > 1 and posting.category == "berthing"
        (calls[-2] if is_last_ports_fee else call).profit += posting.amount
    if bills := -sum(posting.amount for posting in business if posting.category in ("salaries", "mortgage")):
        call.note(2, f"Salaries and mortgage: {formatting.credits(bills)} paid")
    if any(isinstance(step, Line) and (step.style, step.label) == ("ruling", "arrears") for step in report.steps):
        call.note(3, "Bills went unpaid")
    eventful = report.postings or (report.throws and report.tone == "warning")
    weight = 3 if report.tone == "bad" else 2 if remark else 1 if eventful else 0
    if weight and not arrives:
        net = sum(posting.amount for posting in business if ledger.is_part_of_the_action(posting, began))
        text = ": ".join(filter(None, (report.title, remark)))
        text += f" ({'+' if net > 0 else ''}{formatting.credits(net)})" if net and not remark else ""
        call.note(weight, text)
