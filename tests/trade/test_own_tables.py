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
        = says the standard rate applies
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
        = title nothing
        /wait days:7
        dice 1 1  1 2  3 3
        /trade buy
        = posted [["purse", -3000, "purchases"]]
        = state.vessel.cargo.0.tons 15
    """)


GOODS = "D66,Goods,Base,Purchase,Resale,Quantity,Tons,Banned\n"


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("rates", "Item,Parsecs,Credits\nFuel oil,,5", "not a choice"),
        ("rates", "Item,Parsecs,Credits\nPilot,2,5", "does not depend"),
        ("rates", "Item,Parsecs,Credits\nPilot,,", "not an amount"),
        ("rates", "Item,Parsecs,Credits\nPilot,,5\npilot,,6", "line 2 already"),
        ("rates", "Item,Parsex,Credits\nFreight,2,5", "no header"),
        ("traffic", "Population,High,Middle,Low,Major,Minor,Incidental\n7,1D20,,,,,", "not dice"),
        ("traffic", "Population,High,Middle,Low,Major,Minor,Incidental\n7,,,,20D,,", "at most 60"),
        ("goods", f"{GOODS}#DIV/0!,Tea,1,,,1D,1,", "not a number"),
        ("goods", f"{GOODS}17,Tea,1,,,1D,1,", "no result of D66"),
        ("goods", f"{GOODS}11,Tea,1,Zz+2,,1D,1,", "not modifiers"),
        ("goods", f"{GOODS}11,Tea,1.500,,,1D,1,", "not a clear"),
    ],
)
async def test_a_bad_row_refuses_the_table(books, name, text, cause):
    await books(f"/books table name:{name} file:{books.file('t.csv', text)}\n= refused {cause}")
