"""Check how a fight ends, and the loot and the police that follow."""

import pytest

from tests.fights.test_attacks import ambush


@pytest.mark.wording
async def test_the_last_card_counts_the_rounds_the_fallen_and_the_hurt(crew):
    await crew(ambush("6 Bystander", "range:long") + "press foes\n/crew hurt name:Dov damage:1")
    for number in range(1, 6):
        await crew(f'/crew hurt name:"Bystander {number}" damage:12')
    await crew("""
        /crew hurt name:"Bystander 6" damage:18
        = title The crew win the fight, after 2 rounds
        = says Foes dead: Bystander 6
        = says Foes down: Bystander 1, Bystander 2, Bystander 3, Bystander 4 and 1 more
        = hides Crew hurt
    """)


async def test_foes_who_have_given_up_are_beaten_and_others_are_not(crew):
    await crew(f"{ambush('2 Guard')}press end\n= tone plain\n= no-buttons loot\n= shows nobody")
    await crew(f"{ambush('2 Guard')}/crew hurt name:Guard1 damage:30\ndice 3 3\npress foes\npress end\n= tone good")


async def test_each_spoil_is_taken_once_and_only_by_someone_who_is_there(crew):
    await crew(f"{ambush('Gangster')}/crew hurt name:Gangster damage:30")
    before = [spoil.item.name for spoil in (await crew.state())[0].visit.aftermath.spoils]
    await crew("press loot\nfill item:Dagger to:Dov")
    after = [spoil.item.name for spoil in (await crew.state())[0].visit.aftermath.spoils]
    assert after == [name for name in before if name != "Dagger"] != []
    await crew("""
        press loot
        /crew edit name:Dov where:frozen
        fill item:Revolver to:Dov
        = refused
    """)


@pytest.mark.parametrize(("damage", "total"), [(12, 12), (18, 10)])
async def test_a_death_counts_with_the_police_though_the_body_has_gone(crew, damage, total):
    await crew(f"""
        {ambush("2 Bystander")}
        /crew hurt name:Bystander1 damage:{damage}
        /fight remove Bystander1
        = fight.foes {{"Bystander 2": [6, 6, 6]}}
        press end
        dice 6 6
        press police
        = totals {total}
    """)
