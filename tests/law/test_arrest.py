import pytest

HELD = "dice 3 4  4 4\n/arrest who:Dov\n"  # 16 days, and the judge will hear an offer
GUILTY = f"{HELD}dice 2 2  3 4\npress trial\n"  # a sentence of 9


@pytest.mark.parametrize(("admin", "date"), [(0, "017"), (1, "017"), (2, "009"), (3, "007")])
async def test_custody_divides_by_admin_and_rounds_up(trader, admin, date):
    reply = await trader(f"/crew edit name:Dov admin:{admin}\n{HELD}")
    assert f"trial on {date}-1105" in reply.text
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
        = says Bribe 2: 97% taken, for Cr2,000-12,000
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
        = title walks free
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
        = title Cr50,000 or 5 years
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
        = title Cr10,000 or 1 year
        /undo
        dice 1 2  1 1  1 2
        press trial
        = title walks free
    """)


async def test_admin_and_a_lawyer_help_at_the_trial_and_on_each_count(trader):
    await trader("""
        dice 3 4  4 4
        /arrest who:Ilse
        = says Trial in 8 days: 58% walk free; at worst 12 years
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
        = says [1][2] +2 Admin +3 lawyer = 8
        = says Cr70,000, and Cr21,000 to the lawyer
        as referee
        press prison
        = crew.Ilse "prison"
        = cash 129000
        = says until 009-1112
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
        /money show
        = says in debt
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
        = says free on 017-1114
        = crew.Dov "aboard"
        = lsu 479
    """)


async def test_the_clock_stops_once_for_each_trial_but_a_jump_does_not(trader):
    await trader(f"""
        {HELD}
        /jump to:Brisk
        = says Left behind at Korvath: Dov
        dice 3 3  3 3
        /arrest who:Ilse
        /status
        = title 2 decisions
        = says in custody at Korvath, trial on 017-1105: Dov
        /arrest
        = refused ambiguous_case
        /lsu week weeks:10
        = date "013-1105"
        = title stopped early for a trial
        = pings kim
        /jump to:Korvath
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
        = says [2][2]
        = says [3][4]
        press overrule
        = refused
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
        = refused in custody
        /crew remove name:Dov
        = refused in custody
        /customs who:Dov
        = refused in custody
    """)


async def test_an_arrest_in_an_empty_channel(game):
    await game("""
        /arrest
        = refused law_unknown
        dice 3 4  4 4
        /arrest who:Bob law:5 admin:2
        = crew.Bob "custody"
        = says 6 days
        dice 1 1
        /bribe skill:1
        = crew {}
        dice 3 3
        /arrest naval:true
        = says the closest navy base
    """)


async def test_the_lawyers_fee_counts_toward_what_the_purse_must_cover(trader):
    await trader(f"""
        /money add amount:-62001
        {HELD}
        press lawyer:1
        = title Dov now has a lawyer of skill 1
        dice 2 2  3 4
        press trial
        = says a debt of Cr1
        = says Dov is persona non grata at Korvath
        press fine
        = buttons confirm
    """)


async def test_a_trial_waits_even_one_day_and_one_that_is_due_needs_no_clock(trader):
    await trader(f"""
        {HELD}
        = says → 16 days
        = says trial on 017-1105
        = cites custody
        /wait days:15
        dice 6 6
        press trial
        = date "017-1105"
        /undo
        /wait days:1
        = title and a trial is due
        /wait days:1
        /undo
        dice 2 2  4 4
        /customs
        /arrest
        dice 6 6
        press trial
        = hides Waited
    """)


async def test_an_overruled_fine_that_was_never_charged_refunds_nothing(game):
    await game("dice 3 4  4 4\n/arrest law:9\ndice 2 2  3 4\npress trial\npress fine\npress overrule\n= cash null")


async def test_overrule_puts_someone_who_was_ashore_back_on_that_world(trader):
    await trader(
        f"/crew edit name:Dov where:ashore\n{HELD}/jump to:Brisk\npress overrule\n/crew list\n= says ashore at Korvath"
    )


async def test_a_case_from_before_the_first_world_stays_on_it(game):
    await game("""
        /crew add name:Dov
        dice 3 4  4 4
        /arrest law:9
        /world add name:First
        /world add name:Second
        /jump to:Second
        dice 6 6
        press trial
        = crew.Dov "ashore"
        = records.Dov ["First"]
    """)


async def test_a_sure_acquittal_offers_no_lawyer_and_shows_what_a_bribe_risks(trader):
    await trader("""
        dice 3 4  4 4
        /arrest who:Ilse law:4
        = says 100% walk free
        = says Refused: 28% free
        = no-buttons lawyer:1
    """)
