import pytest

from tests.harness import cited

STOPPED = "dice 2 2  4 4\n/customs\n"  # the general check fails, and the officer will hear an offer
RECORD = "dice 1 2  1 2\n/arrest who:Ilse\ndice 6 6\npress trial\n"


def warnings_on(reply):
    return " ".join(step.text for step in reply.card.steps if getattr(step, "style", "") == "warning")


async def test_the_general_check_passes_on_the_law_level(trader):
    reply = await trader("""
        /cargo add name:Rifles banned_at:2
        dice 4 5
        /customs
        = throws [[9, 9, true]]
        = tone good
        = cargo {"Textiles": "landed", "Liquor": "landed", "Rifles": "landed"}
    """)
    assert "Rifles" in warnings_on(reply)
    await trader("/customs\n= refused no_lots_waiting")


@pytest.mark.parametrize(("rule", "dice", "fate"), [("on", "3 4", "landed"), ("off", "3 4  4 4", "aboard")])
async def test_house_rule_general_admin(trader, rule, dice, fate):
    reply = await trader(f"/campaign rule name:general_admin value:{rule}\ndice {dice}\n/customs")
    assert reply.summary["cargo"]["Textiles"] == fate
    assert ("general_admin" in cited(reply)) == (rule == "on")


async def test_a_natural_2_on_the_general_check_is_no_critical(trader):
    await trader("""
        dice 1 1  3 3  6 6  6 6
        /customs
        = throws.0.faces [1, 1]
        = tone good
        = crew.Ilse "aboard"
        = no-buttons inspect
    """)


async def test_the_pause_gives_odds_and_pings_only_the_decider(trader):
    await trader("""
        dice 2 2  3 4
        /customs who:Dov
        = pings sam
        = buttons inspect bribe:1 bribe:2
        = no-buttons bribe:3
        = shows 8%
        = shows 5%
        = shows 92%
        = shows 97%
        = shows Cr200
        = shows 1,200
        /customs
        = pings
        /status
        = pings
        = buttons inspect bribe:2
    """)


async def test_a_taken_bribe_clears_even_contraband(trader):
    await trader(f"""
        /cargo add name:Rifles banned_at:2
        {STOPPED}
        as sam
        dice 5 6
        /bribe level:2
        = throws [[9, 9, true]]
        = cargo.Rifles "landed"
        = cash 148900
    """)


async def test_a_bribe_beyond_the_skill_is_at_plus_5(trader):
    await trader(f"""
        {STOPPED}
        dice 1 3
        /bribe level:3 who:Dov
        = throws [[9, 9, true]]
        = cash 146000
    """)


@pytest.mark.parametrize(("officer", "taken"), [("6 6", True), ("5 6", False)])
async def test_a_friendly_officer_takes_2_off(trader, officer, taken):
    await trader(f"dice 2 2 {officer}\n/customs\ndice 3 3 {'' if taken else '6 6 6 6 6 6'}")
    reply = await trader("press bribe:1")
    assert reply.summary["cash"] == (149_940 if taken else 150_000)


@pytest.mark.parametrize(("report", "where"), [("1 2", "custody"), ("2 2", "aboard")])
async def test_a_refused_bribe_is_reported_on_3_or_less(trader, report, where):
    arrest = "3 3 3 3" if where == "custody" else ""
    reply = await trader(f"{STOPPED}dice 6 6  {report}  4 4  4 4  {arrest}\n/bribe who:Dov")
    assert [[value for _, value in lot.modifiers] for lot in reply.card.throws[2:4]] == [[2, -1], [2, -1]]
    assert reply.summary["cargo"] == {"Textiles": "landed", "Liquor": "landed"}
    assert reply.summary["crew"] == {"Ilse": "aboard", "Dov": where}


@pytest.mark.parametrize(("rule", "where"), [("arrest", "custody"), ("block", "aboard")])
async def test_house_rule_refused_bribe(trader, rule, where):
    arrest = "3 3 3 3" if where == "custody" else ""
    reply = await trader(f"""
        /campaign rule name:refused_bribe value:{rule}
        {STOPPED}
        dice 6 6  4 4  4 4  5 5  {arrest}
        /bribe who:Dov level:2
        = cites refused_bribe
    """)
    assert reply.summary["cargo"] == {"Textiles": "blocked", "Liquor": "landed"}
    assert reply.summary["crew"]["Dov"] == where


@pytest.mark.parametrize(
    ("rule", "check", "fate"),
    [("always", "6 6", "blocked"), ("on_failure", "6 6", "landed"), ("on_failure", "2 2", "blocked")],
)
async def test_house_rule_contraband(trader, rule, check, fate):
    arrest = "3 3 3 3" if fate == "blocked" else ""
    reply = await trader(f"""
        /campaign rule name:contraband value:{rule}
        /cargo edit name:Liquor banned_at:9
        dice 2 2  3 3  6 6  {check}  {arrest}
        /customs
    """)
    assert reply.summary["cargo"]["Liquor"] == fate
    assert reply.summary["crew"]["Ilse"] == ("custody" if arrest else "aboard")


async def test_what_is_plainly_illegal(trader):
    await trader("""
        /cargo edit name:Liquor banned_at:A
        /cargo add name:"Fine silk"
        /cargo add name:Silkworms
        /world edit name:Korvath ban:SILK
        /world show
        = shows Fine silk
        = omits Silkworms
        = omits Liquor
        /world edit unban:silk
        /world show
        = omits Fine silk
    """)


@pytest.mark.parametrize(("law", "where", "fate"), [(3, "custody", "blocked"), (2, "aboard", "landed")])
async def test_a_critical_needs_law_3(trader, law, where, fate):
    reply = await trader(f"""
        dice 1 2
        /encounter ship:T
        dice 2 2
        press board
        /world edit law:{law}
        dice 3 3  1 1  6 6  {"3 3 3 3" if where == "custody" else ""}
        /customs
        = throws.1.faces [1, 1]
    """)
    assert (reply.summary["crew"]["Ilse"], reply.summary["cargo"]["Textiles"]) == (where, fate)


@pytest.mark.parametrize(("lot", "where"), [("3 3  3 3 3 3", "custody"), ("3 4", "aboard")])
async def test_forged_papers_make_a_failed_lot_an_arrest(trader, lot, where):
    reply = await trader(f"dice 2 2  3 3  6 6  {lot}\n/customs forged:true")
    assert reply.summary["crew"]["Ilse"] == where


async def test_a_record_and_a_failed_general_check_is_an_arrest_with_no_offer(trader):
    await trader(f"""
        {RECORD}
        dice 4 4  6 6  6 6  3 3  3 3
        /customs
        = throws.0.passed false
        = no-buttons inspect
        = crew.Ilse "custody"
        = cargo.Liquor "landed"
    """)


@pytest.mark.parametrize(("lot", "where"), [("3 3  3 3 3 3", "custody"), ("3 4", "aboard")])
async def test_with_a_flag_a_record_counts_only_on_a_failed_lot(trader, lot, where):
    reply = await trader(f"""
        {RECORD}
        dice 1 2
        /encounter ship:T
        dice 2 2
        press board
        dice 4 4
        /customs
        dice 6 6  {lot}
        press inspect
    """)
    assert reply.summary["crew"]["Ilse"] == where


async def test_a_record_belongs_to_one_world_and_can_be_pardoned(trader):
    assert "Ilse" not in warnings_on(await trader(f"{RECORD}/jump to:Brisk"))
    back = await trader("/cargo edit name:Liquor banned_at:9\n/jump to:Korvath")
    assert "Ilse" in warnings_on(back)
    assert "Liquor" in warnings_on(back)
    await trader("""
        /world show
        = records {"Ilse": ["Korvath"]}
        = shows Ilse
        = shows 007-1105
        /world pardon who:Dov
        = refused no_record
        /world pardon
        = records {}
    """)


async def test_what_stays_behind_stays_on_that_world(trader):
    await trader("""
        /cargo add name:Gems where:dockside
        dice 2 2  3 3  2 2
        /customs direction:export
        = cargo.Gems "impounded"
        as kim
        /cargo edit name:Gems where:aboard
        = refused referee_only
        as referee
        /cargo add name:Bauxite where:dockside
        /jump to:Brisk
        = shows Bauxite
        /customs direction:export
        = refused no_lots_waiting
        /world show name:Korvath
        = shows Gems
        /jump to:Korvath
        dice 6 6
        /customs direction:export
        = cargo.Bauxite "aboard"
        dice 6 6
        /customs
        = cargo.Textiles "landed"
        = cargo.Liquor "landed"
        = cargo.Bauxite "aboard"
    """)


async def test_an_open_inspection_holds_the_ship(trader):
    await trader(f"""
        {STOPPED}
        /lsu week
        = refused inspection_open
        /jump to:Brisk
        = refused inspection_open
        /world edit name:Brisk here:true
        = refused inspection_open
        /cargo remove name:Liquor
        = refused inspection_open
        /crew remove name:Ilse
        = refused inspection_open
        /encounter
        = refused inspection_open
        /wait days:1 force:true
        /status
        = buttons inspect
        /jump to:Brisk force:true
        = cargo.Liquor "aboard"
        press inspect
        = refused choice_settled
    """)


async def test_a_level_is_offered_only_if_the_purse_covers_its_highest_price(trader):
    await trader("""
        /money add amount:-148801
        dice 2 2  4 4
        /customs who:Dov
        = buttons bribe:1
        = no-buttons bribe:2
        /bribe level:2 who:Dov
        = refused not_enough_cash
        /money add amount:1
        /status
        = buttons bribe:2
    """)


async def test_who_may_decide(trader):
    await trader(f"""
        {STOPPED}
        as stranger
        press bribe:1
        = refused not_a_player
        /bribe
        = refused not_a_player
        as sam
        /bribe who:Ilse
        = refused not_your_character
        press bribe:1
        = refused not_your_character
        dice 4 4
        press briber:1
        = throws [[7, 9, true]]
        = shows Dov
        as referee
        /undo
        dice 6 6 6 6
        press inspect
    """)
    turn = await trader.turn()
    assert (await turn.log.at(turn.stored.position)).report.acting_for == "Ilse"


async def test_only_the_referee_overrides_what_the_campaign_knows(trader):
    await trader("""
        as kim
        /customs law:2
        = refused referee_only
        /customs admin:5
        = refused referee_only
        /customs lots:1
        = refused referee_only
        /customs who:Dov
        = buttons approve
        as referee
        dice 1 2  3 3  2 2  2 2
        /customs law:8 admin:4
        = throws [[3, 8, false], [6, null, null], [8, 8, true], [8, 8, true]]
        = cargo {"Textiles": "landed", "Liquor": "landed"}
    """)


async def test_the_whole_flow_works_in_an_empty_channel(game):
    await game("""
        as kim
        dice 2 2  4 4
        /customs law:9 lots:2 admin:1
        = pings kim
        dice 6 6  4 4  4 4  6 6  3 3  4 4
        /bribe skill:1
        = throws.2.total 8
        = throws.2.passed false
        = crew.Traveller "custody"
        dice 3 3  3 3
        press trial
        = state.crew.0.case.sentence 7
        = shows Cr70,000
        press fine
        = cash null
        = posted []
        dice 6 6
        /customs law:9
        = shows Lot 1
        = omits Lot 2
    """)


async def test_a_bribe_on_its_own(game):
    await game("""
        /bribe
        = refused law_unknown
        dice 3 3
        /bribe law:7
        = throws [[6, null, null]]
        dice 3 4  4 5
        /bribe law:7 skill:2 level:2
        = throws [[7, null, null], [7, 7, true]]
        = tone good
        = shows Cr900
        dice 3 4  1 2
        /bribe law:7
        = throws [[7, null, null], [8, 7, false]]
        = tone bad
        = crew {}
    """)


@pytest.mark.wording
async def test_what_the_card_says_of_each_lot(trader):
    await trader("""
        dice 2 2  3 3  6 6  2 2
        /customs
        = title Ilse has Liquor blocked
        = hides natural 2
        = says Officer: [3][3] = 6 → unreceptive, will hear no offer
        /world show
        = hides Impounded
        /undo
        dice 2 2  3 4
        /customs
        = says non-committal, will hear an offer
        /customs
        = title Customs is waiting
        dice 6 6  1 1  3 3  3 3
        press inspect
        = title Ilse is arrested by customs at Korvath (law 9) on a natural 2
        = says Liquor: [1][1], +2 for Admin: 4, and it needs 9 → blocked on a natural 2
    """)


async def test_exports_are_loaded_and_impoundings_join_the_worlds_history(trader):
    await trader("""
        /customs direction:export
        = refused no_lots_waiting
        /cargo add name:Gems where:dockside
        dice 6 6
        /customs direction:export
        = cargo.Gems "aboard"
        /cargo add name:Bauxite where:dockside
        dice 2 2  3 3  2 2
        /customs direction:export
        /cargo remove name:Bauxite
        /world show
        = shows Bauxite
        = omits Gems
    """)


async def test_a_started_campaign_with_no_cargo_has_nothing_to_present(game):
    await game("""
        /campaign start name:Empty
        /customs law:5
        = refused no_lots_waiting
        dice 6 6
        /customs law:5 lots:2
        = throws [[12, 5, true]]
        = shows Lot 1
        = shows Lot 2
    """)


@pytest.mark.parametrize(("briber", "trial"), [("Ilse", "005-1105"), ("Dov", "017-1105")])
async def test_an_overridden_admin_follows_only_the_presenter_into_custody(trader, briber, trial):
    await trader(f"""
        dice 2 2  4 4
        /customs admin:4
        dice 6 6  1 1  6 6  6 6  3 4  3 3
        /bribe who:{briber}
        = crew.{briber} "custody"
        = shows {trial}
    """)


async def test_a_presenter_ashore_is_warned_of_their_record(trader):
    reply = await trader(f"{RECORD}/crew edit name:Ilse where:ashore\ndice 6 6\n/customs who:Ilse")
    assert "Ilse" in warnings_on(reply)


async def test_through_cargo_stays_in_the_hold(trader):
    status = await trader("""
        /cargo add name:Rifles banned_at:2 through:true
        dice 2 2  3 3  6 6  6 6
        /customs
        = cargo.Rifles "aboard"
        = cites through
        /cargo edit name:Rifles through:false
        /status
        = buttons customs
    """)
    assert "Rifles" in warnings_on(status)
    await trader("""
        /jump to:Brisk
        = cargo {"Rifles": "aboard"}
        = shows Textiles
        = shows Liquor
    """)


async def test_a_bribe_is_offered_only_by_the_character_whom_its_button_names(trader):
    await trader("dice 2 2  4 4\n/customs who:Dov\nas kim\npress bribe:2\n= refused not_your_character")


async def test_the_player_of_a_better_briber_is_named_and_pinged(trader):
    await trader("as kim\ndice 2 2  4 4\n/customs\n= buttons briber:2\n= pings kim sam\n= shows for sam")


async def test_players_cannot_wipe_a_record_or_an_impounding(trader):
    await trader(f"""
        {RECORD}
        /cargo add name:Gems where:dockside
        dice 2 2  3 3  2 2
        /customs direction:export who:Dov
        as kim
        /crew remove name:Ilse
        = refused referee_only
        /cargo remove name:Gems
        = refused referee_only
    """)


async def test_starting_a_campaign_closes_a_trial_run(game):
    await game("dice 2 2  4 4\n/customs law:9 lots:3\n/campaign start name:M\n= crew {}\n/wait days:1")


@pytest.mark.wording
async def test_what_the_card_says_of_overrides_warnings_and_odds(trader):
    await trader(f"""
        dice 1 1  3 4
        /customs who:Dov
        = title natural 2
        = says Submit: 8% all clear, 92% cargo blocked, 5% arrest
        = says Bribe 1: 92% taken, for Cr20-120
        /undo
        {RECORD}
        /cargo add name:Rifles banned_at:2
        dice 4 4
        /customs law:8 admin:4
        = title Ilse gets 3 lots in
        = says the law level 8 in place of 9
        = says Ilse's Admin 4 in place of 2
        = says Ilse has a record here
        = says Plainly illegal here: Rifles
        /log show
        = says referee for Ilse
        /world show
        = says arrested on the referee's word (acquitted)
    """)
