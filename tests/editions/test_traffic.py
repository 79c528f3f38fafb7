"""Test the passengers, freight and mail of Mongoose and Cepheus."""

import pytest

from tests.editions.conftest import modifier, with_ones


@pytest.mark.parametrize("world", ["Here", "There"])
@pytest.mark.parametrize(
    ("edit", "passengers", "freight"),
    [
        *[(f"uwp:C777{digit}00-7", -4, -4) for digit in "01"],
        *[(f"uwp:C777{digit}00-7", 0, 0) for digit in "25?"],
        *[(f"uwp:C777{digit}00-7", 1, 2) for digit in "67"],
        *[(f"uwp:C777{digit}00-7", 3, 4) for digit in "8A"],
        *[(f"uwp:{port}777400-7", value, value) for port, value in zip("ABDEX?", (2, 1, 0, -1, -3, 0), strict=True)],
        *[(f"uwp:C777400-{tech}", 0, value) for tech, value in zip("0689?", (-1, -1, 0, 2, 0), strict=True)],
        ("zone:amber", 1, -2),
        ("zone:red", -4, -6),
    ],
)
async def test_each_world_modifies_the_traffic(mongoose, world, edit, passengers, freight):
    await mongoose(f"/world edit name:{world} {edit}")
    throws = await with_ones(mongoose, "/trade traffic There")
    rows = [modifier(throw) for label, throw in throws.items() if label.endswith(", row")]
    assert rows == [passengers - 4, passengers, passengers, passengers + 1, freight - 4, freight, freight + 2]


@pytest.mark.parametrize(("hex", "value", "fare"), [("hex:0407", -1, 10_000), ("", 0, 6_500)])
async def test_the_distance_lowers_the_traffic_and_raises_the_fare(mongoose, hex, value, fare):
    await mongoose(f"/ship edit type:A2\n/world add name:Far uwp:C777400-7 {hex}")
    throws = await with_ones(mongoose, "/trade load Far", first="1 1 6 6")
    assert modifier(throws["Middle passengers, row"]) == modifier(throws["Minor lots, row"]) == value
    assert (await mongoose.state())[0].passengers[0].fare == fare


@pytest.mark.parametrize(
    ("sheet", "passengers", "freight"),
    [
        ("skills:Steward-2", None, None),
        ("skills:Carouse-2,Steward-2 upp:77777C", 4, None),
        ("skills:Streetwise-0,Broker-1,Steward-2 upp:777774", 0, 0),
    ],
)
async def test_seeking_needs_a_skill_and_gives_its_effect(mongoose, sheet, passengers, freight):
    await mongoose(f"/crew edit name:Dov {sheet}\n/crew add name:Tam skills:Steward-1")
    throws = await with_ones(mongoose, "/trade traffic There")
    for what, skill, row, steward in (("passengers", passengers, "Middle", 2), ("freight", freight, "Minor", 0)):
        assert (modifier(throws[f"Seeking {what}"]) if f"Seeking {what}" in throws else None) == skill
        (thrown,) = [throw for label, throw in throws.items() if label.startswith(row) and label.endswith("row")]
        assert modifier(thrown) == steward + (0 if skill is None else 2 + skill - 8)


@pytest.mark.parametrize(
    ("lines", "value"),
    [
        ("/status", 0),
        ("/ship edit armed:true", 2),
        ("/world edit uwp:C777400-5", -4),
        ("/world edit name:There uwp:C777400-5", 0),
        ("/crew add name:Duke upp:77777C", 2),
        ("/world edit name:There uwp:C777000-7", 0),
        ("/world edit name:There uwp:E777000-7", -1),
        ("/world edit name:There uwp:X777400-7 zone:red", -1),
        ("/world edit name:There uwp:C777000-7 zone:red", -2),
        ("/world edit name:There uwp:C777800-7", 0),
        ("/world edit name:There uwp:B777800-7", 1),
        ("/world edit name:There uwp:A777800-9\n/world edit uwp:B777400-7", 1),
        ("/world edit name:There uwp:A777800-9\n/world edit uwp:A777400-7", 2),
    ],
)
async def test_the_modifiers_for_mail(mongoose, lines, value):
    await mongoose(lines)
    mail = (await with_ones(mongoose, "/trade traffic There"))["Mail"]
    assert (modifier(mail), mail["target"]) == (value, 12)


# No high, 1 middle, 3 basic and 1 low; one minor lot of 30 tons and two incidental of 1; and two containers.
SOME = "dice 1 1  1 1 1  1 1 3  1 1 1  1 1  1 1 1  1 1 1 1  6 1 1  6 6 2"


@pytest.mark.parametrize(
    ("ship", "options", "lots"),
    [
        ("hold:80", "", {"Mail for There": 10, "Freight for There": 32}),
        ("hold:39", "", {"Mail for There": 10, "Freight for There": 2}),
        ("hold:9", "", {"Freight for There": 2}),
        ("hold:39", "mail:false", {"Freight for There": 32}),
        ("hold:80", "tons:0", {"Mail for There": 10}),
    ],
)
async def test_mail_is_loaded_first_and_whole(mongoose, ship, options, lots):
    await mongoose(f"/ship edit {ship}\n{SOME}\n/trade load There {options}")
    assert {lot.name: lot.tons for lot in (await mongoose.state())[0].cargo} == lots


async def test_basic_passengers_share_and_fill_a_spare_bed(mongoose):
    await mongoose(f"""
        /ship edit staterooms:3
        {SOME}
        /trade load There basic:1
        = passengers {{"high": 0, "middle": 1, "basic": 1, "low": 1, "rider": 0}}
        = weekly 8
        /trade load There
        = passengers.basic 2
        = posted [["purse", 2000, "fares"]]
    """)


@pytest.mark.parametrize(
    ("edition", "skills", "high"),
    [("mongoose", 0, 0), ("mongoose", 1, 20), ("cepheus", "none", 0), ("cepheus", 0, 4), ("cepheus", 2, 12)],
)
async def test_the_steward_skill_limits_high_passengers(mongoose, edition, skills, high):
    await mongoose(f"""
        /campaign rule name:edition value:{edition}
        /ship edit staterooms:99
        /world edit uwp:A777900-7
        /crew edit name:Dov skills:Steward {skills}
        /crew add name:Tam role:pilot skills:Steward {skills}
        dice {"6 " * 300}
    """)
    assert (await mongoose.line("/trade load There")).summary["passengers"]["high"] == high


@pytest.mark.parametrize(
    ("port", "offered"),
    [("A", (30, 3, 3, 9)), ("B", (15, 2, 3, 9)), ("C", (6, 0, 2, 3)), ("D", (3, 0, 0, 2)), ("E", (1, 0, 0, 0))],
)
async def test_cepheus_goes_by_this_port(cepheus, port, offered):
    await cepheus(f"/world edit uwp:{port}777400-7")
    await with_ones(cepheus, "/trade traffic There")
    (traffic,) = (await cepheus.state())[0].visit.traffic
    assert (traffic.bulk, traffic.high, traffic.middle, traffic.low) == offered


async def test_cepheus_freight_goes_by_the_ton_and_port_x_has_none(cepheus):
    await cepheus("""
        dice 3 3 3  1  1 1  1 1 1
        /trade load There tons:7
        = hold 7
        = state.vessel.visit.traffic.0.bulk 11
        /wait days:7
        /world edit uwp:X777400-7
        /trade load There
        = hold 7
    """)


@pytest.mark.parametrize("edition", ["classic", "cepheus"])
@pytest.mark.parametrize(("armed", "gunner", "mail"), [(True, 0, 1), (True, "none", 0), (False, 1, 0)])
async def test_an_armed_ship_with_a_gunner_gets_mail(cepheus, edition, armed, gunner, mail):
    await cepheus(f"/campaign rule edition value:{edition}\n/ship edit armed:{armed}")
    await cepheus(f"/crew edit name:Dov skills:Gunner {gunner}")
    await with_ones(cepheus, "/trade load There tons:0")
    assert [(lot.tons, lot.pays) for lot in (await cepheus.state())[0].cargo] == [(5, 25_000)] * mail


async def test_a_second_button_takes_only_what_the_stores_can_carry(mongoose):
    # Two weeks for three basic passengers is 6 LSU. Dov needs 2 to get there, and 4 to go on from a port C.
    await mongoose(f"""
        {SOME}
        /trade traffic There
        = no-buttons lighter
        /lsu set units:12
        /trade traffic There
        = buttons load lighter
        press lighter
        = passengers {{"high": 0, "middle": 0, "basic": 3, "low": 1, "rider": 0}}
    """)
