"""A stretch of the log, summed up by port call."""

from dataclasses import dataclass, field

from rules.core import formatting
from rules.core.reports import Report
from rules.core.steps import Line
from rules.money import ledger, reports
from rules.travel import visits

HIGHLIGHTS = 3  # of one call


@dataclass
class Call:
    arrival: str  # empty for the call that was under way
    day: int
    profit: int = 0
    entries: int = 0
    highlights: list[tuple[int, int, str]] = field(default_factory=list)  # weight, order and text

    def note(self, weight: int, text: str) -> None:
        self.highlights = sorted([*self.highlights, (weight, self.entries, text)], reverse=True)[:HIGHLIGHTS]

    @property
    def told(self) -> list[str]:
        """The weightiest, in their order."""
        return [text for _, _, text in sorted(self.highlights, key=lambda each: each[1])]


def add(calls: list[Call], report: Report, began: int, day: int, remark: str) -> None:
    """Add an entry that ran from `began` to `day`. `remark` is what a user typed, such as a note or a memo."""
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
        left_behind = arrives and len(calls) > 1 and posting.category == "berthing"
        (calls[-2] if left_behind else call).profit += posting.amount
    if bills := -sum(posting.amount for posting in business if posting.category in ("salaries", "mortgage")):
        call.note(2, f"Salaries and mortgage: {formatting.credits(bills)} paid")
    if any(isinstance(step, Line) and (step.style, step.label) == ("ruling", "arrears") for step in report.steps):
        call.note(3, "Bills went unpaid")
    eventful = report.postings or (report.throws and report.tone == "warning")
    weight = 3 if report.tone == "bad" else 2 if remark else 1 if eventful else 0
    if weight and not arrives:
        moved = sum(posting.amount for posting in business if ledger.is_part_of_the_action(posting, began))
        text = ": ".join(filter(None, (report.title, remark)))
        text += f" ({'+' if moved > 0 else ''}{formatting.credits(moved)})" if moved and not remark else ""
        call.note(weight, text)
