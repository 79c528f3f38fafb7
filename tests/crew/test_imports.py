"""Test importing characters from Foundry VTT, printed text and spreadsheets."""

import json

import pytest

from tests.harness import HERE

MONGOOSE, TWODSIX = (
    json.loads((HERE / "scenarios" / f"sheet-{name}.json").read_text()) for name in ("mongoose", "twodsix")
)
NERYS = {"upp": "7A9B96", "skills": {"Admin": 2, "Gun Combat (Slug)": 1, "Pilot": 2, "Vacc Suit": 0}}
SKILLS = "Admin-2, Gun Combat (slug)-1, Pilot-2, Vacc Suit-0"


@pytest.fixture
async def books(crew):
    await crew("/books open payments:0")
    return crew


def importing(game, content, name="sheet.txt"):
    return f"/crew import file:{game.file(name, content if isinstance(content, str | bytes) else json.dumps(content))}"


@pytest.mark.parametrize(
    "text",
    [
        "Name,UPP,Cash,Skill,Level\nNerys Calloway,7A9B96,4000,Admin,2\nNerys Calloway,,,Pilot,2\n"
        ",,,Gun Combat (slug),1\n,,,Vacc Suit,0\n,,,Medic,-",
        "Name,UPP,Cash (Cr),Profession,Admin,Pilot,Gun Combat (slug),Vacc Suit,Medic\n"
        "Nerys Calloway,7A9B96,4000,Diplomat,2,2,1,0,untrained",
        "Nerys Calloway 7A9B96\nCash: 4000\n| Skill | Level |\n|---|---|\n| Admin | 2 |\n| Pilot | 2 |\n| Medic | |\n"
        "| Gun Combat (slug) | 1 |\n| Vacc Suit | 0 |",
        "Nerys Calloway 7A9B96 Cr4,000\nAdmin 2 (from the navy), Pilot 2 (+3), Gun Combat 1 (slug), Vacc 0\n"
        "Contacts: Bo 888888, Medic-3",
        f"Nerys Calloway 7A9B96 Age 34 Cr4,000 {SKILLS}",
        f"Nerys Calloway\t7A9B96\tAge 34\r\nDiplomat (4 terms)\tCr4,000\r\n{SKILLS}\r\nCutlass, Low Passage x2",
        f"Our crew\n\n**Nerys Calloway** (7a9b96), age 34, 4 terms\n{SKILLS}\nCr 4 000, Cr6,000/yr pension",
        f"Crew of the Pipit\nNerys Calloway    UPP: 7A9B96    Rank 3\nSkills: {SKILLS}\nCash: 4000",
        f"Nerys Calloway 7A9B96 Age 34\n4 terms  Cr4,000\n\nSkills: {SKILLS}\n\nBenefits: Blade, Passage-2\n\n"
        "Service History:\nTerm 1 Age 22\nLearned Pilot-1\n\nGunnery-1 was not learned",
        "Name: Nerys Calloway\nHomeworld: Regina A788899-C\nSTR 7 (+0) DEX 10 (+1) END 9 (+1)\n"
        "INT 11 (+1) EDU 9 (+1) SOC 6 (+0)\nSkills:\n- Admin 2\n- Gun Combat (slug) 1\n- Pilot 2\n- Vacc Suit 0\n"
        "Equipment: Cloth (5), Cr4000",
        f"# Nerys Calloway\n| STR | DEX | END | INT | EDU | SOC |\n| 7 | 10 | 9 | 11 | 9 | 6 |\n\n{SKILLS}\n4,000 Cr",
        "```\nNerys Calloway\n7A9B96\nAdmin–2 Gun Combat (slug)–1\nPilot–2 Vacc Suit–0\nkCr4\n```".encode("utf-16"),
        f'Name,UPP,Skills,Cash,Age\nNerys Calloway,7A9B96,"{SKILLS}","Cr4,000",34',
        f"Our crew\n\nCHARACTER;Str;Dex;Endurance;INT;Edu;Soc;Psi;skills;Credits\n;;;\n"
        f"Nerys Calloway;7;A;9;11 (+1);9;6;0;{SKILLS};4000",
        f"| Name | UPP | Skill | Cash |\n|---|---|---|---|\n| **Nerys Calloway** | 7A9B96 | {SKILLS} | 4k |",
    ],
)
async def test_one_character_as_people_keep_her(books, text):
    reply = await books(importing(books, text))
    assert reply.summary["sheets"].keys() == {"Ilse", "Dov", "Nerys Calloway"}
    assert (reply.summary["sheets"]["Nerys Calloway"], reply.summary["wallets"]) == (NERYS, {"Nerys Calloway": 4000})


@pytest.mark.parametrize("between", ["\n", "\n\n", " | "])
async def test_several_characters(crew, between):
    reply = await crew(importing(crew, between.join(["Ana 777777 Pilot-1", "Bo 888888-5 Medic-2, Cutlass-1"])))
    assert reply.summary["sheets"]["Ana"] == {"upp": "777777", "skills": {"Pilot": 1}}
    assert reply.summary["sheets"]["Bo"] == {"upp": "888888-5", "skills": {"Cutlass": 1, "Medic": 2}}


async def test_a_character_needs_no_upp(crew):
    await crew(
        '/crew import text:"Ana Pilot-1, Recon"\n= sheets.Ana {"upp": "777777", "skills": {"Pilot": 1, "Recon": 1}}'
    )


@pytest.mark.parametrize(
    "save",
    [
        json.dumps,
        lambda actor: json.dumps(actor, indent=2).replace("\n", "\r\n").encode("utf-8-sig"),
        lambda actor: json.dumps([actor]).encode("utf-16"),
        lambda actor: json.dumps(actor).replace('"system"', '"data"'),
        lambda actor: f"```json\n{json.dumps(actor)}\n```",
    ],
)
async def test_foundry_exports_as_people_save_them(crew, save):
    await crew(f"""
        {importing(crew, save(MONGOOSE))}
        = sheets.Oren {{"upp": "68A9B7", "skills": {{"Astrogation": 1, "Pilot (Small Craft)": 2, "Vacc Suit": 0}}}}
        = shows Cr12,000
        = wallets {{}}
    """)
    await crew(f"""
        {importing(crew, save(TWODSIX))}
        = sheets.Yara {{"upp": "857C6A", "skills": {{"Medic": 2, "Zero-G": 0}}}}
        = shows Cutlass
        = shows Stealth
    """)


def changed(actor, items=(), **system):
    return actor | {"system": actor["system"] | system, "items": [*actor["items"], *items]}


def skill_item(name, level):
    return {"name": name, "type": "skills", "system": {"value": level}}


async def test_what_the_data_models_of_both_systems_allow(books):
    skills = {
        "jackofalltrades": {"trained": True, "value": 1},
        "telepathy": {"value": 0},
        "x1": {"label": "Xeno Cookery", "trained": True, "value": "2"},
        "engineer": {"trained": True, "value": 0, "specialities": {"jDrive": {"value": 0}, "mDrive": {"value": None}}},
    }
    reply = await books(importing(books, changed(MONGOOSE, skills=skills, finance={"cash": "1,500", "pension": 9})))
    assert reply.summary["sheets"]["Oren"]["skills"] == {"Engineer": 0, "Jack-of-all-Trades": 1, "Xeno Cookery": 2}
    assert "pension" in reply.text
    items = [skill_item("Gun Combat (Slug)", 1), skill_item("Gun Combat (Energy)", 0), skill_item("Medic", 1)]
    reply = await books(importing(books, changed(TWODSIX, items, finances={"cash": "2.5 kCr"})))
    assert reply.summary["sheets"]["Yara"]["skills"] == {"Gun Combat (Slug)": 1, "Medic": 2, "Zero-G": 0}
    assert reply.summary["wallets"] == {"Oren": 1500, "Yara": 2500}


async def test_a_short_name_in_brackets_is_no_speciality(books):
    names = ("Reconnaissance (Recon)", "Administration (Admin)", "Vacuum Suit (Vacc Suit)", "Electronics (Computers)")
    reply = await books(importing(books, changed(TWODSIX, [skill_item(name, 1) for name in names])))
    skills = {"Recon": 1, "Admin": 1, "Vacc Suit": 1, "Electronics (Computers)": 1, "Medic": 2, "Zero-G": 0}
    assert reply.summary["sheets"]["Yara"]["skills"] == skills


@pytest.mark.parametrize(
    ("content", "code"),
    [
        ("Dear Sam,\nsee you on Tuesday at 7.", "not_a_character"),
        ("", "not_a_character"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not_text"),
        ("Hex,UWP\n0101,A788899-C", "not_a_character"),
        ({"name": "Pipit", "type": "spacecraft", "system": {"hits": 80}}, "not_a_character"),
        ({"name": "Elf", "type": "character", "system": {"abilities": {}}}, "not_a_character"),
        ({"dependencies": {}}, "not_a_character"),
        (json.dumps(MONGOOSE)[:200], "not_a_character"),
        ('{"a":' * 50_000, "not_a_character"),
        ("Ana 7A8S96 Pilot-1", "bad_upp"),
        ("Ana ABZ9AB Pilot-1", "bad_upp"),
        ("Ana 7A896 Pilot-1", "bad_upp"),
        ("Ana 777777 Pilot-99", "out_of_range"),
        ("777777 Pilot-1", "no_name"),
        ("Ana\nSTR 7 DEX 8\nSkills: Pilot-1", "bad_upp"),
        ("Ana\nMerchant Captain\nUPP: 777777", "unclear_sheet"),
        ("Ana 777777 Pilot-1\n\nBo\nMedic-2", "unclear_sheet"),
        ("Ana 777777 Pilot-1\nBo Medic-2", "unclear_sheet"),
        ("Ana 777777 Cr100\nPilot-1\nCr200", "unclear_sheet"),
        ("Ana 777777\nPilot-1, Carouse, Medic (all 0)", "unclear_sheet"),
        ("Ana 777777\nBackground skills: Carouse, Medic", "unclear_sheet"),
        ("Ana 777777\nSkills: Pilot-1\nSTR 3 DEX 4", "unclear_sheet"),
        ("Role,UPP,Skills\npilot,777777,Pilot-1", "no_header"),
        ("Name,STR,DEX,END,INT,EDU,SOC\nAna,n/a,7,7,7,7,7", "bad_line"),
        ("Name,STR,DEX,END,INT,EDU,SOC\nAna,,7,7,7,7,7", "bad_line"),
        ("Ana 777777\n\nana 888888", "given_twice"),
        ("Name,UPP\nAna,777777\nBo,7.78E+10", "bad_line"),
        (changed(TWODSIX, [skill_item("Recon", 99)]), "out_of_range"),
        (changed(TWODSIX, [{"name": "Nail", "type": "junk"}] * 3000), "too_many_items"),
    ],
    ids=lambda value: str(value)[:20],
)
async def test_bad_input_is_refused_with_its_cause(books, content, code):
    await books(f"{importing(books, content)}\n= refused {code}")


async def test_all_that_is_passed_over_is_named_under_why(crew):
    gear = [{"name": f"Tool {number}", "type": "trait"} for number in range(40)]
    await crew(f"{importing(crew, changed(TWODSIX, gear))}\n= omits Tool 39\npress why\n= shows Tool 39")


async def test_an_update_keeps_the_player_the_wallet_and_the_other_skills(books):
    await books("""
        /money pay amount:100 who:Ilse
        /crew import text:"ILSE 888888 Cr9,000 Gun Combat (energy)-2" player:zed
        = sheets.Ilse {"upp": "888888", "skills": {"Admin": 2, "Gun Combat (Energy)": 2, "Pilot": 2}}
        = wallets {"Ilse": 100}
        = state.crew.0.player.name "ann"
        = shows Cr9,000
    """)


@pytest.mark.parametrize("access", ["open", "players"])
@pytest.mark.parametrize("route", ["{file}", '/crew import text:"{text}"', '/join\nfill name:"{text}"'])
async def test_no_route_fills_a_wallet_without_approval(books, access, route):
    text = "Rich 777777 Cr90,000"
    await books(f"""
        /campaign access {access}
        as kim
        {route.format(file=importing(books, text), text=text)}
        = buttons approve
        = sheets.Rich null
    """)
    (books.folder / "sheet.txt").unlink()
    await books('as referee\npress approve\n= wallets {"Rich": 90000}\n= state.crew.2.player.name "kim"')


async def test_no_route_raises_a_skill_without_approval(crew):
    await crew("""
        /campaign access players
        as ann
        /crew import text:"Dov 777777 Admin-9"
        = refused not_your_character
        /join
        fill name:"Ilse 7A8B96 Admin-8"
        = sheets.Ilse.skills.Admin 2
        /crew import text:"Ilse 7A8B96 Admin-9"
        = sheets.Ilse.skills.Admin 2
        = shows Admin 2 → 9
        press approve
        = refused referee_only
        as referee
        press approve
        = sheets.Ilse.skills.Admin 9
    """)


async def test_from_join_to_a_first_check(crew):
    await crew(f"""
        as kim
        /join
        fill name:"Nerys 7A9B96 {SKILLS}" role:pilot
        as referee
        press approve
        = sheets.Nerys {json.dumps(NERYS)}
        = state.crew.2.roles ["pilot"]
        as kim
        dice 3 4
        pick check Pilot
        = totals 9
    """)


async def test_a_name_or_a_salary_of_many_digits_is_no_upp(crew):
    await crew("""
        /setup
        press crew
        fill text:Nerys, pilot, 2, 0, 1, 7, 120000 | Unit 12345, medic
        = state.crew.2.salary 120000
        = state.crew.3.name "Unit 12345"
        as kim
        /join
        fill name:TK4215
        as referee
        press approve
        = sheets.TK4215.upp "777777"
        as kim
        fill name:Ana 7A8S96 Pilot-1
        = refused bad_upp
    """)


async def test_what_twodsix_keeps_in_its_own_way(crew):
    untrained = {"_id": "u1", **skill_item("Ungeübt", -1)}
    scores = TWODSIX["system"]["characteristics"] | {"psionicStrength": {"value": 7}}
    actor = changed(TWODSIX, [untrained], untrainedSkill="u1", characteristics=scores)
    effects = [{"name": "Muscle Graft"}, {"name": "Stims", "disabled": True}]
    await crew(f"""
        {importing(crew, actor | {"effects": effects})}
        = sheets.Yara {{"upp": "857C6A", "skills": {{"Jack-of-all-Trades": 2, "Medic": 2, "Zero-G": 0}}}}
        = shows Muscle Graft
        = omits Stims
    """)


async def test_a_request_for_pasted_text_names_no_other_source(crew):
    await crew('as kim\n/crew import text:"Ana 777777 Pilot-1"\n= buttons approve\n= omits Foundry')
