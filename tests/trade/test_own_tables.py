import pytest

from tests.harness import contents
from tests.loopback import ROOT


@pytest.mark.parametrize("name", ["rates", "traffic", "goods"])
async def test_a_table_is_handed_out_and_taken_back(books, name):
    handed = contents(await books(f"/books table name:{name}\n= private"))
    assert handed.decode("utf-8-sig") == (ROOT / "rules" / "tables" / "classic" / f"{name}.csv").read_text("utf-8")
    await books(f"/books table name:{name} file:{books.file('t.csv', handed)}")
    assert contents(await books(f"/books table name:{name}")) == handed
    await books(f"/books table name:{name} reset:true\n= state.own_tables.{name} []")


async def test_rates_by_distance(books):
    rates = "Our rates;;\n\nITEM;Parsecs;Credits\nfreight;2;Cr1,600\nhigh;;9k\nPilot;;1000\nberthing;;7\nrefined;;1"
    traffic = "Pop,High,Middle,Low,Major,Minor,Incidental\n7,1,,,,,1"
    await books(f"""
        /books table name:rates file:{books.file("r.csv", rates)}
        # The card lists the items that have no row.
        = shows Navigator
        /books table name:traffic file:{books.file("t.csv", traffic)}
        /ship edit type:A2 fuel:50
        /world add name:Two uwp:A788695-9 hex:0407
        /world add name:One uwp:A788695-9 hex:0406
        dice 3
        /trade load to:Two
        = cash 1009000
        = state.vessel.cargo.0.pays 4800
        dice 3
        /trade load to:One
        = state.vessel.cargo.1.pays 3000
        /jump to:Two
        = posted.0 ["purse", -7, "berthing"]
        /ship refuel kind:refined
        = posted [["purse", -43, "fuel"]]
        /wait days:21
        = wallets.Ilse 1200
    """)


async def test_own_goods_replace_the_whole_table(books):
    goods = 'D66,Goods,Base,Purchase,Resale,Quantity,Tons,Banned\n11,Tea,100,"Ag \u22121, Ri+2",,2d6 × 10,0.5,'
    await books(f"""
        /books table name:goods file:{books.file("g.csv", goods)}
        dice 1 2
        /trade market
        = state.vessel.visit.market.units 0
        = no-buttons buy
        /wait days:7
        dice 1 1  1 2  3 3
        /trade buy
        = posted [["purse", -3000, "purchases"]]
        = state.vessel.cargo.0.tons 15
    """)


RATES = "Item,Parsecs,Credits\n"
TRAFFIC = "Population,High,Middle,Low,Major,Minor,Incidental\n"
GOODS = "D66,Goods,Base,Purchase,Resale,Quantity,Tons,Banned\n"


@pytest.mark.parametrize(
    ("name", "text", "bad", "mended"),
    [
        ("rates", RATES + "{},,5", "Fuel oil", "Pilot"),
        ("rates", RATES + "Pilot,{},5", "2", ""),
        ("rates", RATES + "Pilot,,{}", "", "5"),
        ("rates", RATES + "Pilot,,5\n{},,6", "pilot", "medic"),
        ("traffic", TRAFFIC + "7,{},,,,,", "1D20", "1D"),
        ("traffic", TRAFFIC + "7,,,,{},,", "20D", "10D"),
        ("goods", GOODS + "{},Tea,1,,,1D,1,", "#DIV/0!", "11"),
        ("goods", GOODS + "{},Tea,1,,,1D,1,", "17", "16"),
        ("goods", GOODS + "11,Tea,1,{},,1D,1,", "Zz+2", "Ri+2"),
        ("goods", GOODS + "11,Tea,{},,,1D,1,", "1.500", "1500"),
    ],
)
async def test_a_bad_cell_refuses_the_table_until_it_is_mended(books, name, text, bad, mended):
    file = books.file("t.csv", text.format(bad))
    await books(f"/books table name:{name} file:{file}\n= refused bad_line\n= shows {bad}")
    await books(f"/books table name:{name} file:{books.file('t.csv', text.format(mended))}")
    assert getattr((await books.state())[0].own_tables, name)


async def test_a_misspelt_heading_refuses_the_table(books):
    file = books.file("t.csv", "Item,Parsex,Credits\nFreight,2,5")
    await books(f"/books table name:rates file:{file}\n= refused no_header")


@pytest.mark.wording
async def test_a_refused_table_gives_each_bad_line_and_its_cause(books):
    file = books.file("t.csv", f"{RATES}Pilot,,5\npilot,,6\nMedic,2,5\nGunner,,")
    await books(f"""
        /books table name:rates file:{file}
        = refused bad_line
        = says Line 3: Pilot is on line 2 already
        = says Line 4: Medic does not depend
        = says Line 5: "" is not an amount
    """)
