import pytest

HELD = "dice 3 4  4 4\n/arrest who:Dov\n"  # 16 days, and the judge will hear an offer
GUILTY = f"{HELD}dice 2 2  3 4\npress trial\n"  # a sentence of 9


@pytest.mark.parametrize(("admin", "date"), [(0, "017"), (1, "017"), (2, "009"), (3, "007")])
async def test_custody_divides_by_admin_and_rounds_up(trader, admin, date):
    reply = await trader(f"/crew edit name:Dov admin:{admin}\n{HELD}")
    assert f"{date}-1105" in reply.text
    assert reply.summary["weekly"] == 1


async def test_a_judge_hears_an_offer_on_8(trader):
    await trader("""
        dice 3 4  3 4
        /arrest who:Dov
        = no-buttons bribe:1
        = pings sam
        /bribe
        = refused judge_closed
    """)


async def test_a_bought_judge_leaves_no_record(trader):
    await trader(f"""
        {HELD}
        = shows 92%
        = shows Cr200-1,200
        = buttons bribe:1 bribe:2
        as kim
        /bribe
        = refused not_your_character
        as sam
        dice 5 6
        press bribe:2
        = crew.Dov "aboard"
        = cash 139000
        = records {{}}
        press trial
        = refused choice_settled
    """)


async def test_an_acquittal_still_leaves_a_record(trader):
    await trader(f"""
        {HELD}
        dice 4 5
        press trial
        = throws [[9, 9, true]]
        = date "017-1105"
        = crew.Dov "aboard"
        = records.Dov ["Korvath"]
        = cash 150000
    """)


async def test_a_refused_bribe_counts_even_after_an_acquittal(trader):
    await trader(f"""
        {HELD}
        dice 6 6
        /bribe
        = no-buttons bribe:1
        dice 6 6  1 2
        press trial
        = throws [[12, 9, true], [5, null, null]]
        = state.crew.1.case.sentence 5
        = shows Cr50,000
        = pings referee sam
    """)


async def test_no_count_is_below_0(trader):
    await trader(f"""
        /world edit law:4
        {HELD}
        dice 6 6
        /bribe
        dice 1 2  1 1  2 2
        press trial
        = throws [[3, 4, false], [-1, null, null], [1, null, null]]
        = state.crew.1.case.sentence 1
        = shows Cr10,000
        /undo
        dice 1 2  1 1  1 2
        press trial
        = throws.0.passed false
        = crew.Dov "aboard"
    """)


async def test_admin_and_a_lawyer_help_at_the_trial_and_on_each_count(trader):
    await trader("""
        dice 3 4  4 4
        /arrest who:Ilse
        = shows 009-1105
        = shows 58%
        = shows Cr120,000
        /campaign purser user:kim
        as sam
        /arrest who:Ilse lawyer:3
        = refused not_your_character
        as kim
        press lawyer:1
        press lawyer:1
        = refused has_lawyer
        /arrest lawyer:3
        dice 1 2  5 5
        press trial
        = throws [[8, 9, false], [7, null, null]]
        = shows Cr70,000
        = shows Cr21,000
        as referee
        press prison
        = crew.Ilse "prison"
        = cash 129000
        = shows 009-1112
    """)


async def test_a_fine_is_never_half_paid(trader):
    await trader(f"""
        /money add amount:-60001
        {GUILTY}
        press fine
        = cash 89999
        = crew.Dov "custody"
        = buttons confirm prison
        as sam
        press confirm
        = refused referee_only
        as referee
        press confirm
        = cash -1
        = crew.Dov "aboard"
    """)


async def test_a_fine_that_just_fits_is_paid(trader):
    await trader(f"/money add amount:-60000\n{GUILTY}press fine\n= cash 0")


async def test_a_term_ends_on_its_day_and_life_support_starts_again(trader):
    await trader(f"""
        /crew remove name:Ilse
        {GUILTY}
        press prison
        = date "017-1105"
        /wait days:3292
        = shows 017-1114
        = crew.Dov "aboard"
        = lsu 479
    """)


async def test_the_clock_stops_once_for_each_trial_but_a_jump_does_not(trader):
    await trader(f"""
        {HELD}
        /jump to:Brisk
        press confirm
        = date "008-1105"
        = state.crew.1.case.stage "custody"
        = shows Dov
        dice 3 3  3 3
        /arrest who:Ilse
        /status
        = buttons trial
        = shows 013-1105
        = shows 017-1105
        = shows Korvath
        /arrest
        = refused ambiguous_case
        /lsu week weeks:10
        = date "013-1105"
        = buttons trial
        = pings kim
        /jump to:Korvath
        press confirm
        = date "020-1105"
        = pings sam
        /lsu week
        = date "027-1105"
        /arrest who:Ilse
        dice 6 6
        press trial
        = date "027-1105"
        = crew.Ilse "ashore"
        = records {{"Ilse": ["Brisk"]}}
    """)


async def test_waiting_for_a_trial_needs_stores_and_a_free_clock(trader):
    await trader(f"""
        {HELD}
        dice 2 2  4 4
        /customs
        /arrest
        press trial
        = refused inspection_open
        dice 6 6 6 6
        press inspect
        /lsu set units:1
        press trial
        = refused not_enough_stores
    """)


@pytest.mark.parametrize("after", ["", "press fine", "press prison"])
async def test_overrule_dismisses_a_sentence_and_keeps_the_dice(trader, after):
    await trader(f"""
        {GUILTY}
        {after}
        as sam
        press overrule
        = refused referee_only
        as referee
        press overrule
        = crew.Dov "aboard"
        = records {{}}
        = cash 150000
        /log show entry:9
        = shows [2][2]
        = shows [3][4]
        press overrule
        = refused choice_settled
    """)


async def test_overrule_leaves_an_older_record(trader):
    await trader(f"""
        {GUILTY}
        press fine
        {GUILTY}
        press overrule
        = records.Dov ["Korvath"]
        = cash 60000
    """)


async def test_players_neither_arrest_nor_walk_out(trader):
    await trader(f"""
        as sam
        /arrest
        = refused referee_only
        as referee
        {HELD}
        as sam
        /arrest
        = buttons trial
        /crew edit name:Dov where:aboard
        = refused referee_only
        /crew remove name:Dov
        = refused referee_only
        /customs who:Dov
        = refused not_aboard
    """)


async def test_an_arrest_in_an_empty_channel(game):
    await game("""
        /arrest
        = refused law_unknown
        dice 3 4  4 4
        /arrest who:Bob law:5 admin:2
        = crew.Bob "custody"
        = shows 007-1105
        dice 1 1
        /bribe skill:1
        = crew {}
        dice 3 3
        /arrest naval:true
        = crew.Traveller "brig"
    """)


async def test_the_lawyers_fee_counts_toward_what_the_purse_must_cover(trader):
    await trader(f"""
        /money add amount:-62001
        {HELD}
        press lawyer:1
        = state.crew.1.case.lawyer 1
        dice 2 2  3 4
        press trial
        = shows Cr80,000
        = shows Cr8,000
        = records.Dov ["Korvath"]
        press fine
        = buttons confirm
        press confirm
        = cash -1
    """)


async def test_a_trial_waits_even_one_day_and_one_that_is_due_needs_no_clock(trader):
    await trader(f"""
        {HELD}
        = shows 017-1105
        = cites custody
        /wait days:15
        dice 6 6
        press trial
        = date "017-1105"
        /undo
        /wait days:1
        = pings sam
        = buttons trial
        /wait days:1
        /undo
        dice 2 2  4 4
        /customs
        /arrest
        dice 6 6
        press trial
        = date "017-1105"
        = crew.Dov "aboard"
    """)


async def test_an_overruled_fine_that_was_never_charged_refunds_nothing(game):
    await game("dice 3 4  4 4\n/arrest law:9\ndice 2 2  3 4\npress trial\npress fine\npress overrule\n= cash null")


async def test_overrule_puts_someone_who_was_ashore_back_on_that_world(trader):
    await trader(f"""
        /crew edit name:Dov where:ashore
        {HELD}
        /jump to:Brisk
        press overrule
        = crew.Dov "ashore"
        /crew list
        = shows Korvath
    """)


async def test_a_case_from_before_the_first_world_stays_on_it(game):
    await game("""
        /crew add name:Dov
        dice 3 4  4 4
        /arrest law:9
        /world add name:First
        /world add name:Second
        /jump to:Second
        press confirm
        dice 6 6
        press trial
        = crew.Dov "ashore"
        = records.Dov ["First"]
    """)


async def test_a_sure_acquittal_offers_no_lawyer_and_shows_what_a_bribe_risks(trader):
    await trader("""
        dice 3 4  4 4
        /arrest who:Ilse law:4
        = shows 100%
        = shows 28%
        = no-buttons lawyer:1
    """)


@pytest.mark.wording
async def test_what_the_cards_say_from_arrest_to_fine(trader):
    await trader(f"""
        /money add amount:-62001
        {HELD}
        = says Trial in 16 days: 28% walk free; at worst 14 years
        press lawyer:1
        /wait days:20
        = title stopped early for a trial
        dice 2 2  3 4
        press trial
        = title Cr80,000 or 8 years
        = hides Waited
        = says Dov has a record at Korvath
        = says Cr80,000, and Cr8,000 to the lawyer; a debt of Cr1
        press fine
        press confirm
        /money show
        = says in debt
    """)
