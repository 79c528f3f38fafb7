"""Test what a request says of the days that it would take."""

import pytest

pytestmark = pytest.mark.wording


@pytest.mark.parametrize(("days", "check"), [(5, "hides"), (6, "says")])
async def test_a_request_warns_of_a_job_that_would_be_late(books, days, check):
    await books(f"/job add name:Heir pays:5 due:5 taken:true\nas kim\n/wait days:{days}\n= {check} would be late")


@pytest.mark.parametrize(("spent", "check"), [(1, "hides"), (999_999, "says")])
async def test_a_request_warns_of_bills_that_the_purse_does_not_cover(books, spent, check):
    await books(f"/money add -{spent}\nas kim\n/wait days:28\n= {check} some would be owed")
