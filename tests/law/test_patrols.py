import pytest

FRIENDLY = "dice 2 2\n/encounter ship:T\n"  # 4, +2 naval base, +1 port B: hears an offer
OFFER = f"{FRIENDLY}dice 3 3\npress board\n"


async def test_a_pass_is_the_end(trader):
    await trader(f"""
        {FRIENDLY}
        = pings kim
        = shows 58%
        = shows 39%
        = shows 3%
        /bribe
        = refused patrol_not_aboard
        /customs
        = buttons board
        /wait days:1
        = refused inspection_open
        dice 3 4
        press board
        = flagged false
        = buttons customs
    """)


async def test_an_unreceptive_patrol_flags_the_ship(trader):
    await trader("""
        dice 1 2
        /encounter ship:T
        dice 3 3
        press board
        = flagged true
        = no-buttons accept
        /jump to:Brisk
        = flagged false
    """)


async def test_a_taken_bribe_leaves_no_flag(trader):
    await trader(f"""
        {OFFER}
        = buttons accept bribe:1
        press board
        = refused choice_settled
        dice 5 5
        /bribe who:Dov
        = flagged false
        = cash 149900
    """)


async def test_a_refused_bribe_sends_the_briber_to_the_brig(trader):
    await trader(f"""
        {OFFER}
        dice 5 6  1 2
        /bribe who:Dov
        = flagged true
        = crew {{"Ilse": "aboard", "Dov": "brig"}}
        = shows 001-1110
        = records {{}}
        = cash 150000
        = no-buttons trial
        /crew remove name:Ilse
        /wait days:1824
        = crew.Dov "brig"
        /wait days:1
        = crew.Dov "aboard"
    """)


@pytest.mark.parametrize(("law", "where"), [(3, "brig"), (2, "aboard")])
async def test_a_critical_is_a_naval_arrest_from_law_3(trader, law, where):
    reply = await trader(f"/world edit law:{law}\n{FRIENDLY}dice 1 1 {'3 3' * (where == 'brig')}\npress board")
    assert (reply.summary["crew"]["Ilse"], reply.summary["flagged"]) == (where, where == "brig")


async def test_the_closest_navy_base_is_named_and_the_term_ends_there(trader):
    await trader("""
        /world add name:Faraway port:A bases:N hex:0110
        /world edit name:Brisk here:true
        dice 1 1
        /arrest who:Ilse naval:true
        = throws [[2, null, null]]
        = shows Korvath
        = omits Faraway
        /wait days:730
        = crew.Ilse "ashore"
        = shows Korvath
        /jump to:Korvath
        = shows Ilse
        = shows /crew edit
        as kim
        /crew edit name:Ilse where:aboard
        = weekly 2
    """)


async def test_a_term_of_no_years_frees_at_once(trader):
    await trader("""
        /crew edit name:Ilse admin:5
        dice 1 1
        /arrest who:Ilse naval:true
        = throws [[-1, null, null]]
        = crew.Ilse "aboard"
    """)


async def test_a_rolled_patrol_waits_for_an_unknown_law_level(game):
    await game("""
        /encounter ship:T
        = refused law_unknown
        dice 5 6  4 4
        /encounter port:C
        = buttons board
        press board
        = refused law_unknown
        /encounter law:9
        dice 2 2
        press board
        press accept
        dice 3 3  6 6
        /customs law:9
        = throws [[6, null, null], [12, 9, true]]
        = cites flag
        = flagged false
    """)


async def test_a_wanted_ship_gets_no_check(trader):
    await trader(f"""
        /ship edit wanted:true value:30MCr
        {FRIENDLY}
        = tone bad
        = state.vessel.inspection null
        = shows 60%
        = shows Cr18,000,000
        = no-buttons board
    """)


async def test_a_port_call_by_buttons_alone(trader):
    await trader("""
        /jump to:Brisk
        as kim
        dice 5 6  3 3
        press encounter
        press encounter
        = refused encounter_rolled
        dice 6 6
        press board
        dice 6 6
        press customs
        = cargo.Liquor "landed"
        press customs
        = refused no_lots_waiting
        as referee
        /jump to:Korvath
        press customs
        = refused choice_closed
    """)


async def test_a_modified_reaction_is_held_to_12_and_counts_as_friendly(trader):
    reply = await trader("""
        dice 5 6
        /encounter ship:T
        = state.vessel.inspection.mood 12
        dice 3 3
        press board
        dice 3 3
        press bribe:1
        = throws [[9, 9, true]]
    """)
    assert [value for _, value in reply.card.throws[0].modifiers] == [5, -2]


@pytest.mark.wording
async def test_what_the_cards_say_of_a_patrol(trader):
    await trader(f"""
        {OFFER}
        press accept
        /world show
        = says 001-1105: Flagged by a patrol
        /world edit bases:S
        dice 3 3
        /arrest who:Dov naval:true
        = says the closest navy base
        /ship edit wanted:true
        {FRIENDLY}
        = says low berths
    """)
