import gzip
from fractions import Fraction

import pytest

from rules.campaign.rulebook import RULEBOOK
from rules.core.chance import outcomes
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.people import Person
from rules.encounters import meetings
from rules.encounters.local_ships import Design
from tests.harness import contents


@pytest.mark.parametrize(
    ("port", "any_ship", "pirates"),
    [("A", 72, 0), ("B", 72, 0), ("C", 58, 8.3), ("D", 42, 11.1), ("E", 28, 8.3), ("X", 28, 13.9)],
)
def test_the_table_with_no_bases(port, any_ship, pirates):
    def title(dice):
        scene = Scene(RULEBOOK, dice, Person("1", "kim"), 1)
        meetings.encounter(Campaign(), scene, meetings.Circumstances(port=port))
        return scene.title

    titles = outcomes(title).items()
    share = lambda word: 100 * sum((chance for title, chance in titles if word in title), Fraction(0))  # noqa: E731
    assert round(100 - share("No encounter")) == any_ship
    assert round(float(share("Pirate")), 1) == pirates


async def test_the_handout_is_the_book_table(game):
    rows = [line.split(",") for line in contents(await game("/campaign table")).decode("utf-8-sig").splitlines()[1:]]
    columns = {port: " ".join(row[2] for row in rows if row[0] == port).replace("none", "-") for port in "ABCDEX"}
    assert columns == {
        "A": "S A R M* Y T R* M* C* T*",
        "B": "A S A R* M R C* Y* T* C*",
        "C": "- R A R* TP T Y A - -",
        "D": "- - S SP A R M Y - -",
        "E": "- - - S A TP CP - - -",
        "X": "- - - T TP CP C - - -",
    }


async def test_bases_and_port_add_up(game):
    await game("""
        /world add name:Haven uwp:A788895-C bases:NS
        dice 3 3  3  1 2
        /encounter
        = says [3][3] +2 naval base +1 scout base = 9
        = says [3] +1 naval base -1 scout base = 3 → pinnace
        = says [1][2] +2 naval base +1 scout base +2 port A = 8 → interested
        = says 600 tons, jump 3
        dice 5 6
        /encounter ship:Y
        = title friendly
        dice 1 1
        /encounter
        = title No encounter
    """)


@pytest.mark.parametrize(
    ("ship", "port", "dice", "said"),
    [
        ("A", "C", "1 2  2 3", "hostile, attacks"),
        ("A", "C", "1 2  2 2", "holds its fire"),
        ("A", "C", "2 2  4 4", "may board and plunder"),
        ("R", "C", "2 2  3 4", "holds its fire"),
        ("M", "C", "2 3", "It may attack. It tries to disable"),
        ("Y", "C", "3 3", "ignores your hails"),
        ("R", "B", "1 1", "legal trouble in port"),
        ("S", "C", "1 1", "calls for help"),
        ("C", "C", "2 3", "requisitions cargo"),
        ("pirate", "C", "1 2", "opens fire"),
        ("TP", "C", "3 3", "opens fire"),
        ("TP", "C", "3 4", "demands surrender"),
    ],
)
async def test_conduct(game, ship, port, dice, said):
    reply = await game(f"dice {dice}\n/encounter ship:{ship} port:{port}")
    assert said in reply.text
    assert "board" not in reply.buttons


async def test_a_pirates_card_says_what_is_aboard_to_lose(trader):
    await trader("""
        /cargo edit name:Liquor value:Cr5,000
        /passengers add name:Them class:high count:3
        dice 4 4
        /encounter ship:pirate leg:to-gas-giant
        = says Cr150,000 in the locker, cargo (Textiles, Liquor) worth Cr5,000, 3 passengers and 2 crew members
        = says waiting at the gas giant
        as kim
        /encounter ship:pirate
        = refused referee_only
    """)


async def test_house_rule_sparse_space(trader):
    await trader("""
        /campaign rule name:sparse_space value:on
        dice 4 4
        /encounter
        = title No encounter
        dice 3 4  3 3  4 4
        /encounter
        = title Free Trader
        /campaign rule name:sparse_space value:off
        dice 3 3  4 4
        /encounter
    """)


@pytest.mark.parametrize(
    ("design", "name"),
    [
        (Design(100, 2, 6, 2, 1, False), "Courier"),
        (Design(200, 1, 1, 1, 0, True), "Free Trader"),
        (Design(200, 1, 3, 1, 0, True), "Runner"),
        (Design(200, 1, 1, 1, 0, False), "Packet"),
        (Design(1200, 3, 3, 3, 12, False), "Cruiser"),
        (Design(400, 3, 4, 3, 2, True), "Escort"),
        (Design(800, 1, 4, 1, 4, True), "Corsair"),
        (Design(1200, 1, 4, 1, 0, True), "Clipper"),
        (Design(600, 3, 1, 3, 6, False), "Liner"),
        (Design(600, 2, 2, 3, 6, False), "Freighter"),
    ],
)
def test_a_local_design_is_named_by_its_lines(design, name):
    assert design.name == name


async def test_rolling_up_a_local_ship(game):
    await game("""
        dice 3 5 5 4 6 3  4 4
        /encounter ship:local
        = title Local Cruiser
        = says 400 tons, jump 3, 4G, computer model 4, 4 hardpoints, streamlined
    """)


async def test_a_raid_runs_on_the_clock(trader):
    await trader("""
        /world raid
        = refused port_too_good_to_raid
        /world raid name:Brisk
        /world raid name:Brisk
        = refused already_raided
        /jump to:Brisk
        = says 008-1105: Raid on Brisk: news reaches the neighbours
        dice 2
        /encounter
        = title Warned
        dice 3  3 3
        /encounter
        = says catch you on approach
        = title opens fire
        /wait days:5
        = says start to leave
        /wait days:1
        /status
        = says Pirate raid: day 13
        /wait days:1
        = says navy can be there
        dice 1 2
        /encounter
        = title No encounter
        /world raid
        dice 4 4
        /encounter
        = says in orbit or on the ground
        /world raid end:true
        /status
        = state.raids []
    """)


async def test_a_distress_call(trader):
    await trader("""
        /ship distress
        = title about an hour
        /jump to:Brisk
        dice 4
        /ship distress
        = title 4 days
        = date "008-1105"
    """)


TABLE = 'Port,Roll,Ship,Name,Notes\nB,9,TP,Señora Grim,"Flies false colours, badly"\nB,10,,Ore barge,\n'


@pytest.mark.parametrize(
    "saved",
    [
        TABLE.encode(),
        TABLE.encode("utf-8-sig"),
        TABLE.encode("utf-16"),
        TABLE.replace("\n", "\r\n").encode("cp1252"),
        (
            "My lanes;;\n\nPORT; roll ;ship;name;notes;Mine\n;;;;\n"
            "b;9,0;tp;Señora Grim;Flies false colours, badly\n b ;10;-;Ore barge\n"
        ).encode(),
    ],
)
async def test_a_referees_table_as_spreadsheets_save_it(trader, saved):
    await trader(f"""
        /campaign table file:{trader.file("table.csv", saved)}
        = private
        dice 3 4  3 3
        /encounter
        = title Señora Grim
        = says Pirate Patrol Cruiser
        = says Notes: Flies false colours, badly
        dice 4 4  3 3
        /encounter
        = title Ore barge
        dice 3 3
        /encounter
        = title No encounter
    """)


async def test_a_worlds_table_comes_before_the_campaigns(trader):
    own = trader.file("own.csv", "Roll,Ship,Name\n9,Y,=Duchess\n")
    handout = await trader(f"""
        /campaign table file:{trader.file("table.csv", TABLE)}
        /campaign table world:Korvath file:{own}
        /campaign table world:Korvath
    """)
    assert b"B,9,Y,'=Duchess" in contents(handout)
    await trader(f"""
        /campaign table world:Korvath file:"{handout.files[0]}"
        dice 3 4  3 3
        /encounter
        = title =Duchess
        = says =Duchess, Yacht
        = hides '=Duchess
        /campaign table world:Korvath reset:true
        dice 3 4  3 3
        /encounter
        = title Señora Grim
    """)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Q,9,A", "port"),
        ("B,16,A", "2 to 15"),
        ("B,x,A", "not a number"),
        ("B,8,ZZ", "not a ship"),
        ("B,9,A", "line 2"),
    ],
)
async def test_a_bad_row_is_named_by_its_line(trader, row, cause):
    file = trader.file("table.csv", f"Port,Roll,Ship\nB,9,S\n\n{row}\n")
    await trader(f"/campaign table file:{file}\n= refused Line 4\n= says {cause}")


async def everything_a_player_sees(game):
    await game("as kim")
    seen = []
    asked = ["/status", "/log show", "/log search text:a", "/log search text:grim", "/log export", "/log dice"]
    asked += ["/log show secret:true", "/log export secret:true", "/campaign export", "/campaign table", "/undo"]
    asked += ["/world show", "/world export", "/world list", "/odds", "/money show", "/lsu status", "/crew list"]
    for line in [*asked, *(f"/log show entry:{number}" for number in range(1, 14))]:
        reply = await game.line(line)
        files = [file.alt or file.data.decode() for file in reply.card.files]
        seen.append((line, reply.text, reply.summary, reply.buttons, files))
    turn = await game.session.dispatcher.turn(game.session.caller)
    for command in game.session.registry.commands.values():
        seen += [await suggest(turn, "", {}) for suggest in command.extras["suggest"].values()]
    await game("as referee")
    return seen


async def test_a_player_can_tell_nothing_of_a_secret(trader):
    await trader(f"/campaign table file:{trader.file('table.csv', TABLE)}\ndice 3 4\n/roll 2D")
    before = await everything_a_player_sees(trader)
    await trader("""
        dice 3 4  6 6
        /encounter secret:true
        = private
        = says Señora Grim
        dice 1 1
        /roll dice:"2D the grim reaper" secret:true
        = private
        dice 4 4
        /encounter ship:T secret:true
        = no-buttons board
        /undo
        = private
        = says Patrol Cruiser
        press reveal
        = refused secret_undone
    """)
    after = await everything_a_player_sees(trader)
    assert after == before
    assert "Señora" not in str(after)
    assert "Señora Grim" in gzip.decompress(contents(await trader("/campaign export\n= private"))).decode()
    assert "reaper" in contents(await trader("/log export secret:true\n= private")).decode()


async def test_revealing(trader):
    await trader("""
        dice 4 4
        /encounter ship:T who:Dov secret:true
        dice 6 6
        /roll 2D secret:true
        as kim
        /encounter secret:true
        = refused referee_only
        press reveal
        = refused referee_only
        as referee
        press reveal
        = title Rolled 12
        = public
        press reveal
        = refused revealed already
        /log show secret:true
        = private
        = hides Rolled 12
        press reveal
        = pings sam
        = buttons board
        /undo
        /status
        = no-buttons board
        /jump to:Brisk
        press reveal
        = says moved on
        = no-buttons board
    """)


async def test_a_players_undo_passes_over_a_secret(trader):
    await trader("""
        as kim
        /cargo add name:Gems
        as referee
        dice 4 4
        /encounter ship:pirate secret:true
        as kim
        /undo
        = title Added Gems
        as referee
        /undo
        = private
        = cargo.Gems null
    """)


async def test_a_players_override_is_refused_before_any_die(trader):
    await trader("as kim\ndice 1 1\n/encounter law:0\n= refused referee_only")


async def test_an_old_secret_leaves_the_new_visit_alone(trader):
    await trader("dice 4 4\n/encounter ship:Y secret:true\n/jump to:Brisk\npress reveal\ndice 1 2\npress encounter")
    assert (await trader.state())[0].visit.encountered


async def test_the_way_out_does_not_lead_to_customs(trader):
    await trader("dice 4 4\n/encounter leg:outbound ship:T\ndice 6 6\npress board\n= no-buttons customs")


async def test_a_violent_ship_attacks_unless_it_is_a_merchant_at_a_main_port(game):
    await game("dice 1 1\n/encounter ship:A port:C\n= title violent, attacks")
    assert (await game("dice 1 1\n/encounter ship:A port:A")).card.title == "Free Trader: violent (natural 2)"


async def test_a_raids_days_are_told_even_when_a_wait_passes_over_them(trader):
    await trader("""
        /world raid name:Brisk
        = says 015-1105: the raid is over
        /wait days:7
        /status
        = says On 013-1105 the raiders start to leave
        /wait days:30
        = says 013-1105: Raid on Brisk
    """)


@pytest.mark.parametrize(
    ("face", "figures"),
    [
        (1, "100 tons, jump 1, 1G, computer model 1, 0 hardpoints, unstreamlined"),
        (2, "200 tons, jump 1, 1G, computer model 1, 0 hardpoints, unstreamlined"),
        (3, "400 tons, jump 2, 2G, computer model 2, 2 hardpoints, streamlined"),
        (4, "600 tons, jump 2, 3G, computer model 3, 6 hardpoints, streamlined"),
        (5, "800 tons, jump 3, 4G, computer model 4, 8 hardpoints, streamlined"),
        (6, "1,200 tons, jump 4, 6G, computer model 6, 12 hardpoints, streamlined"),
    ],
)
async def test_each_row_of_the_local_tables(game, face, figures):
    assert figures in (await game(f"dice {f'{face} ' * 6} 4 4\n/encounter ship:local")).text
