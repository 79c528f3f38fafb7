"""Test what must hold of jobs, reversals and profit, whatever is played and undone."""

from collections import Counter

from hypothesis import strategies as st
from hypothesis.stateful import rule

from tests.random_play import JOBS, MONEY, Table


class Jobbing(Table):
    starts = ("/campaign sample books:true\n/crew edit name:Dov player:kim",)
    usual = (*JOBS, *JOBS, *MONEY, "/jump to:Halcyon", "/jump to:Tessaly", "/wait days:4", "/undo", "press take")

    @rule(back=st.integers(0, 5))
    def reverse_an_entry(self, back):
        self.loop.run(self.reverse(back))

    async def reverse(self, back):
        turn = await self.game.turn()
        number = max(turn.stored.entries - back, 1)
        if (await self.game.line(f"/log reverse {number}")).ok:
            turn, sums = await self.game.turn(), Counter()
            for entry in (*await turn.log.numbered(number, number), await turn.log.at(turn.stored.position)):
                for posting in entry.report.postings:
                    sums[posting.key, posting.category] += posting.amount
            assert set(sums.values()) == {0}
            assert not (await self.game.line(f"/log reverse {number}")).ok

    async def check(self, line, before, reply, after):
        """Assert that money for a job moves only as that job is taken or ends, and by no more than its terms."""
        if not reply.ok or after == before or line.startswith(("/undo", "/log reverse", "/money add", "/books")):
            return
        turn = await self.game.turn()
        postings = (await turn.log.at(turn.stored.position)).report.postings
        paid = sum(each.amount for each in postings if each.category == "jobs" and each.amount > 0)
        was_taken = {job.id: job for job in before[0].jobs if job.taken}
        is_taken = {job.id: job for job in after[0].jobs if job.taken}
        advances = sum(job.advance for id, job in is_taken.items() if id not in was_taken)
        ended = [job for id, job in was_taken.items() if id not in is_taken]
        if "pays:" not in line or not line.startswith("/job done"):
            assert advances <= paid <= advances + sum(job.pays - job.advance for job in ended), line
        if line.startswith(("/job drop", "press drop", "/cargo remove")):
            assert net_worth(before[0]) - net_worth(after[0]) == sum(job.advance for job in ended), line

    async def check_the_end(self):
        await super().check_the_end()
        reply = await self.game("/status")
        if reply.summary["profit"] is not None:
            rows = [row for row in await self.game.ledger() if row["Account"] == "Purse"]
            counted = [int(row["Credits"]) for row in rows if row["Category"] not in ("transfer", "capital")]
            assert reply.summary["profit"] == sum(counted)
            assert f"{abs(sum(counted)):,}" in (await self.game("/books show")).text

    def play(self, line, dice):
        if not line.startswith(("/books open", "/campaign")):  # they would start the profit afresh
            super().play(line, dice)


def net_worth(state):
    return state.cash - sum(bill.amount for bill in state.open_books.arrears)


def test_no_job_pays_twice_a_reversal_cancels_its_entry_and_the_profit_is_the_ledgers(run):
    run(Jobbing, 6)
