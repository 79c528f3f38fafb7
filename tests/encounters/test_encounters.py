import gzip
from unittest.mock import Mock

import pytest

from rules import ScriptedDice
from rules.campaign import rulebook
from rules.dice.chance import outcomes
from rules.dice.throws import Throw
from rules.encounters import conduct, local_ships, meetings
from rules.encounters.local_ships import LocalShip
from rules.engine.scene import Scene
from rules.state.campaign import Campaign
from rules.state.people import Person
from tests.harness import contents


@pytest.mark.parametrize(
    ("port", "any_ship", "pirates"),
    [("A", 72, 0), ("B", 72, 0), ("C", 58, 8.3), ("D", 42, 11.1), ("E", 28, 8.3), ("X", 28, 13.9)],
)
def test_the_table_with_no_bases(monkeypatch, port, any_ship, pirates):
    of_pirate = Mock(wraps=conduct.of_pirate)
    monkeypatch.setattr(conduct, "of_pirate", of_pirate)

    def met(dice):
        of_pirate.reset_mock()
        scene = Scene(rulebook.whole(), dice, Person("1", "kim"), 1)
        meetings.plan(Campaign(), scene, meetings.Circumstances(port=port)).carry_out(Campaign(), scene)
        reacts = sum(isinstance(step, Throw) for step in scene.steps) > 1
        return "pirate" if of_pirate.called else "ship" if reacts else "nothing"

    shares = outcomes(met)
    assert round(100 * (1 - shares["nothing"])) == any_ship
    assert round(float(100 * shares.get("pirate", 0)), 1) == pirates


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
    reply = await game("""
        /world add name:Haven uwp:A788895-C bases:NS
        dice 3 3  3  1 2
        /encounter
        = throws [[9, null, null], [3, null, null], [8, null, null]]
        = shows Subsidized Liner
        = shows pinnace
    """)
    assert [[value for _, value in throw.modifiers] for throw in reply.card.throws] == [[2, 1], [1, -1], [2, 1, 2]]
    await game("""
        dice 1 1
        /encounter
        = throws [[5, null, null]]
    """)


@pytest.mark.wording
async def test_what_the_card_says_of_a_ship(game):
    await game("""
        /world add name:Haven uwp:A788895-C bases:NS
        /crew add name:Ilse
        dice 5 6
        /encounter ship:M
        = title friendly
        = says 600 tons, jump 3
        dice 3 5 5 4 6 3  4 4
        /encounter ship:local
        = title Local Cruiser
        = says 400 tons, jump 3, 4G, computer model 4, 4 hardpoints, streamlined
        dice 4 4
        /encounter ship:TP leg:to-gas-giant
        = says Pirate Patrol Cruiser
        = says waiting at the gas giant
        = says Aboard to lose: 1 crew member
        dice 1 1
        /encounter
        = title meets nobody
    """)


@pytest.mark.wording
@pytest.mark.parametrize(
    ("ship", "port", "dice", "said"),
    [
        ("A", "C", "1 2  2 3", "a hostile Free Trader, which attacks"),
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
        /passengers add name:Them class:low count:17
        dice 4 4
        /encounter ship:pirate leg:to-gas-giant
        = shows Cr150,000
        = shows Textiles
        = shows Liquor
        = shows Cr5,000
        = shows 17
        as kim
        /encounter ship:pirate
        = refused referee_only
    """)


async def test_house_rule_sparse_space(trader):
    await trader("""
        /campaign rule name:sparse_space value:on
        dice 4 4
        /encounter
        = throws [[8, 7, false]]
        dice 3 4  3 3  4 4
        /encounter
        = throws.0.passed true
        = shows Free Trader
        /campaign rule name:sparse_space value:off
        dice 3 3  4 4
        /encounter
    """)


@pytest.mark.parametrize(
    ("design", "name"),
    [
        (LocalShip(100, 2, 6, 2, 1, False), "Courier"),
        (LocalShip(200, 1, 1, 1, 0, True), "Free Trader"),
        (LocalShip(200, 1, 3, 1, 0, True), "Runner"),
        (LocalShip(200, 1, 1, 1, 0, False), "Packet"),
        (LocalShip(1200, 3, 3, 3, 12, False), "Cruiser"),
        (LocalShip(400, 3, 4, 3, 2, True), "Escort"),
        (LocalShip(800, 1, 4, 1, 4, True), "Corsair"),
        (LocalShip(1200, 1, 4, 1, 0, True), "Clipper"),
        (LocalShip(600, 3, 1, 3, 6, False), "Liner"),
        (LocalShip(600, 2, 2, 3, 6, False), "Freighter"),
    ],
)
def test_a_local_design_is_named_by_its_lines(design, name):
    assert design.name == name


async def test_rolling_up_a_local_ship(game):
    await game("""
        dice 3 5 5 4 6 3  4 4
        /encounter ship:local
        = shows Cruiser
        = shows 400
        = shows 4G
    """)


async def test_a_raid_runs_on_the_clock(trader):
    await trader("""
        /world raid
        = refused port_too_good_to_raid
        /world raid name:Brisk
        /world raid name:Brisk
        = refused already_raided
        /jump to:Brisk
        = shows 013-1105
        dice 2
        /encounter
        = throws [[2, 2, true]]
        = cites raid
        dice 3  3 3
        /encounter
        = throws [[3, 2, false], [6, null, null]]
        = shows Corsair
        = tone bad
        /wait days:6
        /status
        = shows 015-1105
        /wait days:1
        = state.raids []
        dice 1 2
        /encounter
        = throws [[3, null, null]]
        /world raid
        dice 4 4
        /encounter
        = throws [[8, null, null]]
        = shows Corsair
        /world raid end:true
        = state.raids []
    """)


@pytest.mark.wording
async def test_what_the_cards_say_of_a_raid(trader):
    await trader("""
        /world raid name:Brisk
        /jump to:Brisk
        = says 008-1105: Raid on Brisk: news reaches the neighbours
        dice 3  3 3
        /encounter
        = says catch you on approach
        /wait days:6
        = says start to leave
        /status
        = says Pirate raid: day 13
        /wait days:1
        = says navy can be there
        /world raid
        dice 4 4
        /encounter
        = says in orbit or on the ground
    """)


async def test_a_distress_call(trader):
    await trader("""
        /ship distress
        = throws []
        = tone good
        /jump to:Brisk
        dice 4
        /ship distress
        = shows 012-1105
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
        = shows Señora Grim
        = shows Patrol Cruiser
        = tone bad
        = no-buttons board
        = shows Flies false colours, badly
        dice 4 4  3 3
        /encounter
        = shows Ore barge
        dice 3 3
        /encounter
        = throws [[8, null, null]]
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
        = shows =Duchess
        = shows Yacht
        = omits '=Duchess
        /campaign table world:Korvath reset:true
        dice 3 4  3 3
        /encounter
        = shows Señora Grim
    """)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Q7,9,A", "Q7"),
        ("B,16,A", "16"),
        ("B,xyz,A", "xyz"),
        ("B,8,ZZ", "ZZ"),
        ("B,9,A", "23"),  # the line that has this roll already
    ],
)
async def test_a_bad_row_is_named_by_its_line(trader, row, cause):
    lines = {1: "Port,Roll,Ship", 23: "B,9,S", 47: row}
    file = trader.file("table.csv", "".join(f"{lines.get(number, '')}\n" for number in range(1, 48)))
    await trader(f"/campaign table file:{file}\n= refused bad_line\n= shows 47\n= shows {cause}")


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
        = shows Señora Grim
        dice 1 1
        /roll dice:"2D the grim reaper" secret:true
        = private
        dice 4 4
        /encounter ship:T secret:true
        = no-buttons board
        /undo
        = private
        = shows Patrol Cruiser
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
        /roll "2D ambush" secret:true
        as kim
        /encounter secret:true
        = refused referee_only
        press reveal
        = refused referee_only
        as referee
        press reveal
        = shows ambush
        = shows [6][6]
        = public
        press reveal
        = refused already_revealed
        /log show secret:true
        = private
        = shows Patrol Cruiser
        = omits ambush
        press reveal
        = pings sam
        = buttons board
        /undo
        /status
        = no-buttons board
        /jump to:Brisk
        press reveal
        = state.vessel.inspection null
        = state.vessel.visit.encountered false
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
        = public
        = cargo.Gems null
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


@pytest.mark.wording
async def test_a_violent_ship_attacks_unless_it_is_a_merchant_at_a_main_port(game):
    await game("dice 1 1\n/encounter ship:A port:C\n= title a violent Free Trader, which attacks")
    assert (
        await game("dice 1 1\n/encounter ship:A port:A")
    ).card.title == "The ship meets a violent Free Trader (natural 2)"


async def test_a_raids_days_are_told_even_when_a_wait_passes_over_them(trader):
    await trader("""
        /world raid name:Brisk
        = shows 015-1105
        /wait days:7
        /status
        = shows 013-1105
        /wait days:30
        = shows 013-1105
        = shows 015-1105
    """)


@pytest.mark.parametrize(
    ("face", "design"),
    [
        (1, LocalShip(100, jump=1, g=1, computer=1, hardpoints=0, streamlined=False)),
        (2, LocalShip(200, jump=1, g=1, computer=1, hardpoints=0, streamlined=False)),
        (3, LocalShip(400, jump=2, g=2, computer=2, hardpoints=2, streamlined=True)),
        (4, LocalShip(600, jump=2, g=3, computer=3, hardpoints=6, streamlined=True)),
        (5, LocalShip(800, jump=3, g=4, computer=4, hardpoints=8, streamlined=True)),
        (6, LocalShip(1200, jump=4, g=6, computer=6, hardpoints=12, streamlined=True)),
    ],
)
def test_each_row_of_the_local_tables(face, design):
    dice = ScriptedDice()
    dice.waiting.extend([face] * 6)
    assert local_ships.roll_up(Scene(rulebook.whole(), dice, Person("1", "kim"), 1)) == design
