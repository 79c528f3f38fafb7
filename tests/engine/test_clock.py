import pytest


async def test_stores_keep_the_day_they_ran_out_until_they_are_refilled(trader):
    await trader("""
        /lsu set units:2
        /lsu week weeks:3 force:true
        /lsu week force:true
        = tone warning
        = shows 008-1105
        /lsu status
        = shows 008-1105
        press chart
        /lsu set units:2
        = state.vessel.ship.ran_out null
        = shows 036-1105
    """)


@pytest.mark.wording
async def test_empty_stores_say_how_far_short_they_fell(trader):
    await trader("""
        /lsu set units:2
        /lsu week weeks:3 force:true
        /lsu week force:true
        = says ran out after 008-1105, 2 LSU short
    """)


@pytest.mark.parametrize(
    ("lines", "code"),
    [
        ("/arrest who:Dov naval:true lawyer:1", "no_trial_ahead"),
        (
            "/world raid name:Brisk\nin bare\n/world add name:W port:C\n/world raid\n"
            "/campaign start name:M ship:A used:true date:1-1",
            "date_is_tied",
        ),
        (
            "in late\n/campaign start name:M ship:A date:360-9999\n/world add name:A\n/world add name:B\n"
            "/jump to:B inside:100",
            "calendar_ends",
        ),
    ],
)
async def test_what_can_be_refused_is_refused_before_any_die(trader, lines, code):
    await trader(f"{lines}\n= refused {code}")


async def test_a_plan_cannot_draw_dice(trader):
    with pytest.raises(RuntimeError):
        (await trader.turn()).scene().throw("Anything")


async def test_a_release_on_the_way_counts_against_the_stores(game):
    await game("""
        /campaign start name:M ship:S
        /crew add name:Dov admin:3
        dice 1 1
        /arrest naval:true
        /lsu set units:1
        /wait days:400
        = date "008-1106"
        = crew.Dov "aboard"
        = lsu 0
    """)
