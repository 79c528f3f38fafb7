"""Test playing alone: a direct message, the oracle, and dice in place of a whim."""

import pytest

from tests.campaign.test_rights import GRANTED

SOLO = "/campaign rule solo value:on"


@pytest.mark.wording
@pytest.mark.parametrize(
    ("odds", "faces", "answer"),
    [
        ("even", "5 5 4", "Yes, and"),
        ("even", "5 5 1", "Yes, but"),
        ("even", "4 4 2", "No, but"),
        ("even", "4 2 1", "No, and"),
        ("very likely", "1 1 1", "No, and"),
        ("very unlikely", "6 6 6", "Yes, and"),
    ],
)
async def test_the_oracle_has_a_but_and_an_and_and_stays_in_the_log(game, odds, faces, answer):
    await game(f"dice {faces}\n/ask Is it locked? odds:{odds}\n= title {answer}\n/log search locked\n= shows {answer}")


@pytest.mark.parametrize(("face", "where"), [(5, "aboard"), (6, "prison")])
async def test_the_dice_choose_a_sentence_only_under_the_house_rule(trader, face, where):
    await trader(f"""
        dice 3 3 5 5
        /arrest who:Dov
        dice 1 1 6 6
        press trial
        = no-buttons dice
        {SOLO}
        /status
        dice {face}
        press dice
        = crew.Dov "{where}"
    """)


@pytest.mark.parametrize(("face", "cash"), [(3, 150000), (4, 0), (6, 0)])
async def test_the_dice_choose_what_pirates_take_and_never_wreck_the_ship(trader, face, cash):
    reply = await trader(f"{SOLO}\ndice 4 4\n/encounter ship:pirate\npress comply\ndice {face}\npress dice")
    assert (reply.summary["cash"], reply.summary["damage"]) == (cash, [])


@pytest.mark.parametrize(("face", "cash"), [(2, 150000), (3, 159000)])
async def test_the_dice_say_once_whether_a_task_is_done(trader, face, cash):
    await trader(f"{SOLO}\n/job add name:Heir pays:9k taken:true\ndice {face}\npress dice\n= cash {cash}\n= jobs {{}}")


async def test_a_direct_message_is_its_users_alone_and_forget_deletes_it(game):
    await game("""
        in @me
        /campaign sample
        = state.house.solo "on"
        /campaign link table
        = refused direct_message
        as kim
        /status
        = crew {}
        as referee
        /campaign forget
        press confirm
        = crew {}
    """)
    assert await game.db.value("SELECT count(*) FROM campaigns") == 0


async def test_a_user_who_is_the_whole_table_is_not_asked_for_opinions(game):
    await game("""
        in @me
        /campaign sample
        dice 3 3 5 5
        /arrest who:Dov
        = buttons trial
        = no-buttons nudge agree object
    """)


async def test_a_new_character_acts_for_their_player_from_then_on(books):
    await books("as kim")
    await books.line("/crew create Wren quick:true")
    await books("as referee\npress approve\nas kim\n/crew show\n= shows Wren\n= omits Ilse")


async def test_a_task_at_its_world_waits_on_the_referees_home_card(books):
    await books(
        f"{SOLO}\n/job add name:Heir pays:9k to:Halcyon taken:true\n/jump Halcyon\n/status\n= buttons done dice"
    )


@pytest.mark.parametrize(
    ("odds", "target"), [("very unlikely", 15), ("unlikely", 13), ("even", 11), ("likely", 9), ("very likely", 7)]
)
async def test_each_grade_of_the_oracle_has_its_target(game, odds, target):
    await game(f"dice 3 3 3\n/ask Is it locked? odds:{odds}\n= throws.0.target {target}")


@pytest.mark.wording
@pytest.mark.parametrize(("faces", "meaning"), [("5 5 1", "a catch"), ("4 4 2", "softens")])
async def test_a_but_says_which_way_it_leans(game, faces, meaning):
    await game(f"dice {faces}\n/ask Is it locked?\n= says {meaning}")


async def test_the_odds_of_a_whim_are_those_of_its_die(trader):
    await trader(f"{SOLO}\n/job add name:Heir pays:9k taken:true\n= shows 33%\n= shows 67%")
    await trader("dice 4 4\n/encounter ship:pirate\npress comply\n= shows 50% spared, 50% plundered")


HUNTED = "/ship edit wanted:true\ndice 4 4\n/encounter ship:T\npress comply"
CONVICTED = "dice 3 3 5 5\n/arrest who:Dov\ndice 1 1 6 6\npress trial"
LOST = "dice 6 6\n/jump Halcyon inside:10"
SKIPPED = "/money add amount:-1000000\n/wait days:84"


@pytest.mark.parametrize(
    ("setting", "odds"),
    [
        (HUNTED, "17% spared, 50% plundered, 33% seized"),
        (CONVICTED, "83% a fine, 17% prison"),
        (LOST, "17% lost, 83% spared"),
        (SKIPPED, "50% wanted, 50% the bank waits"),
    ],
    ids=["patrol", "sentence", "misjump", "bank"],
)
async def test_each_whim_shares_out_the_six_faces(books, setting, odds):
    await books(f"{SOLO}\n{setting}\n= shows {odds}")


@pytest.mark.parametrize(("face", "where"), [(4, "aboard"), (5, "frozen")])
async def test_a_patrol_seizes_the_ship_on_a_5_or_a_6(trader, face, where):
    await trader(f'{SOLO}\n{HUNTED}\ndice {face}\npress dice\n= crew.Dov "{where}"')


async def test_the_dice_grant_a_careers_ship_twice_in_three(books):
    await books(SOLO)
    for line in GRANTED.split("; "):
        reply = await books.line(line)
    assert "33% withheld, 67% granted" in (await books("/status")).text + reply.text
