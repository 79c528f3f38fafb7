"""Try every command, button and select as each role, against the table of who may do what."""

import gzip
import random
import re
from itertools import count
from unittest import mock

from bot.dispatch import dispatcher
from rules.campaign import rulebook
from tests.harness import HERE, contents
from tests.random_play import SeededDice

TABLE = """
    /campaign sample books:true
    /crew edit name:Dov player:kim
    /crew edit name:Mara player:sam
    /crew edit name:Ilse player:sam
    /campaign purser user:sam
    /log note text:Welcome
    /money pay amount:100
    /money deposit amount:1000
    /cargo add name:Textiles
"""
ROLES = ("zed", "kim", "sam", "referee")  # an onlooker, a player and a purser
ANYONE, PLAYERS, JOINING = "yes yes yes", "no yes yes", "asks asks asks"
PURSERS, ALL_ASK, REFEREES = "no asks yes", "no asks asks", "no no no"

# A case is some lines of the referee's, and then the line that each role tries; {own} is that user's character.
STOPPED = "dice 2 2 4 4; /customs who:{own}"
HELD = "dice 3 3 5 5; /arrest who:{own}"
CONVICTED = f"{HELD}; dice 1 1 6 6; press trial"
BOARDED = "dice 4 4; /encounter ship:T who:{own}"
FAILED = f"{BOARDED}; dice 1 2; press board"
LEAVING = "/cargo add name:Gems where:dockside; /jump to:Halcyon"
SKIPPED = "/passengers remove; /wait days:90"
ASHORE = "/crew edit name:Tam admin:5; /cargo add name:Gems where:dockside"
DRY = "/ship edit fuel:1; /world edit uwp:C564779-9; /status; press resupply"
MONGOOSE = "/campaign rule edition value:mongoose; /crew edit name:Tam skills:Broker-9; /status; press market"
OFFERED = "/job add name:Heir pays:9k advance:1k"
TAKEN = f"{OFFERED} taken:true"
PAYOUT = "/money show; press payout; fill amount:9"
PIRATE = "dice 4 4; /encounter ship:pirate"
CAUGHT = f"{PIRATE}; press comply"
DAMAGED = "/ship damage part:hull; /money add 1MCr"
ADRIFT = "/passengers remove; /jump 0909 force:true; /status"
MARKET = "dice 1 3 2 4 5; /trade market"
ARMED = "/gear add item:Rifle who:{own}; /money add amount:900 who:{own}"
FIGHT = f"{ARMED}; /gear add item:Rifle who:Tam; /crew hurt name:Tam damage:1; dice 1 1"
FIGHT += "; /fight start foes:Marine ambush:crew who:{own},Tam range:medium"
FOUGHT = f"{FIGHT}; /crew hurt name:Marine damage:40"
MAIMED = "/crew hurt name:{own} damage:1; /crew hurt name:{own} damage:12; /crew hurt name:{own} damage:5"
SHIPYARD = "/world edit uwp:A564779-9; /money add 99MCr; /crew edit name:Tam skills:Pilot-1; /passengers remove"
BOUGHT = f"{SHIPYARD}; /ship buy ship:R name:Wren"
MET = "/ship arm pulse free:true; /world edit uwp:C564779-9; dice 4 4; /encounter ship:A"
BATTLE = f"{PIRATE}; press fight"
SOLO = "/campaign rule solo value:on"
GRANTED = "dice 6 6 6 6 6 6 6 6 6 6 6 6; /crew create Ash career:Scout terms:1; dice 6 6 6 6; pick school Tech"
GRANTED += "; press service; press service; dice 6; pick leave 0"
PATRON = "dice 6 6; /job find"
NPC = "/npc add name:Vance"
SWITCHABLE = [each for each in rulebook.SUBJECTS if each.switch]
CASES = {
    ANYONE: [
        "/crew create Ash", "/crew create Ash; press abandon; press create",
        "/ship list",
        "/status", "/setup", "/help", "/roll 2D", "/odds", "/join", "/lsu status", "/lsu plan",
        "/ship show", "/crew list",
        "/cargo list", "/passengers list", "/money show", "/money quote amount:5 to:Halcyon jumps:1", "/books show",
        "/trade next", "/world show", "/world list", "/world map", "/world export", "/log show", "/log search a",
        "/log export", "/log dice", "/campaign forget", "/money passages",
        "/lsu status; press chart", "/lsu plan to:Halcyon; press map",
        "/log show; press next", "/world list; press next",
        "/ship edit jump:4; /trade next; press next",
        "/log recap", "press home", "/log show; pick entry #9", "/status; pick more Roll; fill dice:2D",
        "/status; pick more Log", "/crew show", "/crew list; pick sheet Dov",
        "/job list", f"{TAKEN}; /job list; pick job Heir",
        "as zed; /undo; press join", "as {user}; /campaign forget; press confirm",
        "/gear shop", "/crew show Dov; press shop", "/fight show",
    ],
    JOINING: ["/crew add name:New", "/crew create Ash quick:true",
              "/join; fill name:New", "/crew import text:New 777777"],
    PLAYERS: [
        "/job find", "/status; press find", "/event", "/status; press event", "/ask Why?",
        "dice 1 1 1; /event; press way:2",
        *(f"{BATTLE}; press {order}" for order in ("fire", "on", "evade", "run", "comply")),
        "/money add amount:9k who:{own}; /crew travel Halcyon who:{own}",
        f"{ARMED}; /gear buy item:Mesh who:{{own}}", f"{ARMED}; /crew show {{own}}; press shop; pick gear Jack",
        f"{ARMED}; /gear sell item:Rifle who:{{own}}",
        f"{ARMED}; /gear give item:Rifle to:Tam who:{{own}}", f"{ARMED}; /gear remove item:Rifle who:{{own}}",
        f"{ARMED}; /crew show {{own}}; press handle; fill item:Rifle what:drop", "/crew train skill:Pilot who:{own}",
        "/crew show {own}; press train; fill skill:Pilot", f"{MAIMED}; /crew treat {{own}}", f"{MAIMED}; press treat",
        f"{MAIMED}; press hospital",
        f"{FIGHT}; /attack target:Marine who:{{own}}", f"{FIGHT}; /fight act deed:aim who:{{own}}",
        "/campaign rule edition value:mongoose; /crew train skill:Pilot who:{own}; /wait days:56; press study",
        *(f"{FIGHT}; press {deed}" for deed in ("aim", "cover", "close", "open", "pass", "dodge")),
        f"{FIGHT}; pick attack Marine", f"{FIGHT}; pick aid Tam", f"{FOUGHT}; pick aid Tam",
        "/log note a", "/roll 2D secret:true", "/customs", "/encounter", "/bribe", "/lsu price",
        "/wait days:1; /lsu buy", "/ship edit fuel:1; /ship refuel skim", "/ship distress", "/cargo add name:New",
        "/cargo form lots:New", "/cargo form; fill text:New", "/passengers add name:New class:low",
        "/crew edit name:{own} where:ashore", "/money deposit 1", "/money withdraw 1",
        "/money spend amount:1 who:{own}", "/money pay amount:-1 who:{own}", "/books open arrears:1; /books pay",
        "/trade traffic Halcyon", "/trade load Halcyon", "/trade market", "/trade buy", "/trade sell Crystals",
        "/trade sell Crystals; press sell", f"{HELD}; /arrest who:{{own}} lawyer:1",
        "as {user}; /money deposit 1; /undo", "/trade sell Crystals; press portion; fill units:1",
        "press encounter", "/encounter ship:A; press customs", "/trade buy goods:Tea price:1; press export",
        f"{STOPPED}; press inspect", f"{STOPPED}; press bribe:1", f"{HELD}; press bribe:1", f"{HELD}; press lawyer:1",
        f"{HELD}; /wait days:30; press trial", f"{BOARDED}; press board", f"{FAILED}; press accept",
        f"{FAILED}; press bribe:1", f"{STOPPED}; press nudge", "/status pin:true",
        "/status; pick more Pin", f"{LEAVING}; press agree",
        "/books open due:005-1105; /money add 60k; dice 1 3 2 4 5; /trade market; press sparing",
        "/status; pick more Write; fill text:a", "/crew show {own}; pick check DEX",
        "/crew edit name:Tam player:referee; /check DEX",
        "/check DEX who:{own} call:true; press roll", "/crew show {own}; press ashore",
        "/crew edit name:{own} where:ashore; /crew show {own}; press aboard",
        f"{MONGOOSE}; press black", f"{MONGOOSE}; press best", f"{MONGOOSE}; pick goods Common Ore",
        f"{MONGOOSE}; pick goods Common Ore; fill units:1", "/lsu set 12; /trade traffic Halcyon; press lighter",
        "/campaign rule name:own_dice value:on; /dice 3", PAYOUT, "/money show; press deposit; fill amount:1",
        "/money show; press withdraw; fill amount:1", f"{ADRIFT}; press distress",
        f"/crew edit name:Tam player:referee; {ADRIFT}; press freeze",
        f"{ADRIFT}; /crew edit name:{{own}} where:frozen; /status; pick wake {{own}}",
        "/status; press market", f"{MARKET}; press buy", f"{MARKET}; press part; fill units:1",
        "/status; pick offer Crystals", "/status; press broker; fill lot:Crystals broker:1",
        "/status; pick traffic Halcyon", "/trade traffic Halcyon; press load",
        "/books open arrears:1; /status; press pay", "/wait days:7; /status; press resupply", f"{DRY}; press confirm",
        f"{DRY}; press without", "/trade load Halcyon; press outbound",
        "/crew edit name:{own} bribery:5; dice 2 2 4 4; /customs who:Tam; press briber:1",
        "/crew edit name:{own} bribery:5; dice 4 4; /encounter ship:T who:Tam; dice 1 2; press board; press briber:1",
    ],
    PURSERS: [
        *(f"{SOLO}; {whim}; press dice" for whim in (CONVICTED, CAUGHT, TAKEN, SKIPPED, GRANTED)),
        f"{SOLO}; dice 6 6; /jump to:Halcyon inside:10; press dice",
        *(f"{BATTLE}; press won; press {choice}" for choice in ("loot", "prize", "release")),
        "/crew travel Halcyon who:{own}",
        f"{SHIPYARD}; /ship buy ship:S name:Wren", f"{SHIPYARD}; /ship list; press order; fill ship:Scout name:Wren",
        f"{BOUGHT}; /ship board Wren", f"{BOUGHT}; pick move Wren", f"{BOUGHT}; /ship company Wren",
        f"{BOUGHT}; pick company Wren", f"{BOUGHT}; /ship company Wren; /ship list; pick leave Wren",
        f"{BOUGHT}; /ship sell Wren", f"{BOUGHT}; /ship list; pick buyer Wren",
        f"{BOUGHT}; /ship sell Wren; press sell",
        "/money add 1MCr; /ship arm pulse", "/money add 1MCr; /ship show; pick arm 1 pulse",
        "/gear add item:Rifle who:{own}", "/gear buy item:Mesh who:{own} purse:true",
        "/wait days:1", "/lsu week", "/lsu module", "/jump Halcyon", "/ship overhaul", "/ship burn g:2 rounds:4",
        "/money add 1", "/money pay 9", "/money send amount:5 to:Halcyon jumps:1", "/money passages buy",
        "/money send amount:9k to:Halcyon jumps:1; /wait days:7; /money fetch amount:5 from:Halcyon jumps:1",
        "/money add 1MCr; /money tas", "/passengers remove", "/trade buy goods:Tea price:1",
        "/trade sell lot:Crystals price:1", "/cargo add name:New to:Halcyon pays:1", "/cargo add name:New value:1",
        "/passengers add name:New class:low to:Halcyon fare:1", f"{HELD}; press trial", f"{LEAVING}; press confirm",
        f"{LEAVING}; press stay", "/status; pick jump Halcyon", "/status; pick more Wait",
        "/books open overhaul:001-1105; /status; pick more Overhaul",
        f"{OFFERED}; press take", f"{OFFERED}; press pass", f"{TAKEN}; /job drop Heir", f"{PAYOUT}; press divide",
        f"{TAKEN}; /job list; pick job Heir; press drop", "/money add amount:1 who:{own}",
        "/money add 1MCr; /money pay 1%", f"{PIRATE}; press run", f"{PIRATE}; press comply", f"{PIRATE}; press fight",
        f"{DAMAGED}; /ship repair", f"{DAMAGED}; /ship repair cost:1; press repair", f"{DAMAGED}; /ship rig hull",
        f"{DAMAGED}; press yard", f"{DAMAGED}; pick rig Hull",
    ],
    ALL_ASK: [
        f"{MET}; press attack",
        "/cargo edit name:Firearms banned_at:none", "/cargo remove Firearms", "/crew edit name:{own} admin:9",
        "/crew edit name:{own} role:gunner", "/crew edit name:{own} skills:Recon",
        "/crew edit name:{own} salary:1", "/encounter ship:A; /encounter",
        "/customs who:Tam", f"{ASHORE}; dice 3 3; /encounter ship:A; pick presenter Tam",
        f"{ASHORE}; /trade buy goods:Tea price:1; pick exporter Tam",
    ],
    REFEREES: [
        f"{GRANTED}; press grant", f"{GRANTED}; press withhold", "/event; press skip", f"{PATRON}; press peek",
        f"{PATRON}; press peek; press twist",
        "/ship arm pulse free:true", f"{BOUGHT}; /ship remove Wren", f"{BATTLE}; press won",
        NPC,
        *(f"{NPC}; /npc {rest}" for rest in ("list", "show Vance", "edit Vance notes:a", "hire Vance", "remove Vance")),
        "/npc import text:Oren 777777", "/crew hurt name:Tam damage:1", f"{MAIMED}; /crew heal {{own}}",
        "/fight start Thug",
        "/status; pick more Start; fill foes:Thug", f"{FIGHT}; /fight add Thug", f"{FIGHT}; /fight remove Tam",
        f"{FIGHT}; /fight end", *(f"{FIGHT}; press {key}" for key in ("foes", "round", "end")),
        f"{FIGHT}; /money deposit 1",
        f"{FOUGHT}; press police", f"{FOUGHT}; press loot; fill item:Cutlass to:Tam",
        "/log show secret:true", "/log export secret:true", "/encounter secret:true", "/encounter ship:T",
        "/wait days:1 force:true", "/lsu set 1", "/ship edit jump:2", "/crew remove {own}", "/arrest who:Tam",
        "/world add New", "/world edit law:1", "/world remove Quill", "/world raid Quill", "/world import file:{file}",
        f"{CONVICTED}; /world pardon", "/books open payments:1", "/books bill name:Rent amount:1", "/books table rates",
        "/campaign rule", "/campaign referee kim", "/campaign access open", "/campaign purser kim", "/campaign table",
        "/campaign export", "/campaign delete", "/campaign link other{user}", "/campaign delete; press confirm",
        "/campaign import file:{export}", "/campaign import file:{export}; press confirm",
        "/roll 2D secret:true; press reveal", "as kim; /roll 2D secret:true; press secrets",
        f"{CONVICTED}; press fine", f"{CONVICTED}; press prison", f"{CONVICTED}; press overrule",
        f"{HELD}; press overrule", f"{CONVICTED}; press fine; press overrule",
        f"/money add -140k; {CONVICTED}; press fine; press confirm", f"{SKIPPED}; press wanted",
        f"{SKIPPED}; press overlook", "dice 6 6; /jump to:Halcyon inside:10; press confirm",
        "dice 6 6; /jump to:Halcyon inside:10; press overrule", "/world sector Sample",
        "dice 4 4 1 1 1 1; /jump to:Halcyon inside:100; press place", "/campaign remind 24",
        "/setup; press crew; fill text:New", "/status; pick more Secrets",
        "/check DEX who:Tam", "/check DEX everyone:true", OFFERED, f"{OFFERED}; press terms; fill patron:Zed",
        f"{TAKEN}; /job done Heir", f"{TAKEN}; press done", "/job list; press post; fill name:Heir pays:1",
        "/log reverse 8", "/crew edit name:{own} shares:1", "/ship damage part:hull",
        f"{CAUGHT}; press spare", f"{CAUGHT}; press plunder", f"{CAUGHT}; press strip", f"{CAUGHT}; pick damage Hull",
        "/ship edit wanted:true; dice 4 4; /encounter ship:T; press fight; press seize", f"{CAUGHT}; /money deposit 1",
        "/ship rescue to:Halcyon days:1", f"{ADRIFT}; press rescue; fill to:Halcyon days:1",
    ],
}  # fmt: skip
# These need a channel with no campaign, or Traveller Map, or depend on what went before, and have tests of their own.
ELSEWHERE = {"/campaign start", "/campaign sample", "button sample", "button request", "button sector"}
ELSEWHERE |= {"button start", "button fetch", "button recap", "button undo", "button edition", "button waiting"}
ELSEWHERE |= {"button lived"}


async def attempt(game, case, user, channel):
    """Return the verdict, and the name of what was tried."""
    own = "Mara" if user == "sam" else "Dov"
    file, export = game.file("a.csv", "Name,UWP\nNew,A000000-0"), HERE / "formats" / "1.jsonl.gz"
    *before, line = case.format(own=own, user=user, file=file, export=export).split("; ")
    await game(f"in {channel}\nas referee\n{TABLE}")
    for step in before:
        await game.line(step)
    await game(f"as {user}")
    with mock.patch.object(dispatcher, "_run_or_ask", wraps=dispatcher._run_or_ask) as checked:
        reply = await game.line(line)
    assert checked.called, (case, reply.text)
    job = checked.call_args.args[1]
    tried = job.action if job.action and job.pressed else job.name
    return ("asks" if "approve" in reply.buttons else "yes" if reply.ok else "no"), tried


async def test_each_role_may_do_what_the_table_says(game):
    await game.db.write("PRAGMA synchronous = OFF")
    game.session.dice._then = SeededDice(random.Random(1))
    channels, wrong, walked = count(), [], set(ELSEWHERE)
    for expected, cases in CASES.items():
        for case in cases:
            verdicts, tried = zip(*[await attempt(game, case, user, next(channels)) for user in ROLES], strict=True)
            walked |= set(tried)
            if " ".join(verdicts) != f"{expected} yes":
                wrong.append((case, verdicts))
    assert wrong == []
    registry = game.session.registry
    of_house_rules = {action.command for rules in SWITCHABLE for action in rules.actions}
    of_house_rules = {*of_house_rules, *(rules.switch.name for rules in SWITCHABLE)}
    declared = {f"/{name}" for name in registry.commands if not {name, name.split()[0]} & of_house_rules}
    declared |= {f"button {kind}" for kind in registry.buttons}
    declared |= set(rulebook.whole().actions)
    assert declared - walked == set(), "add a case for each"


async def test_a_referee_frees_a_prisoner_and_the_record_stays(trader):
    await trader("""
        dice 3 3 5 5
        /arrest who:Dov
        dice 1 1 6 6
        press trial
        press prison
        as sam
        /crew edit name:Dov where:aboard
        = refused referee_only
        as referee
        /crew edit name:Dov where:aboard
        = crew.Dov "aboard"
        = records {"Dov": ["Korvath"]}
    """)


async def test_an_export_keeps_access_and_pursers_and_forget_removes_them(game):
    exported = await game(f"{TABLE}\nas kim\n/wait days:1\nas referee\n/campaign export")
    await game(f"""
        in copy
        /campaign import file:"{exported.files[0]}"
        = state.access "players"
        = state.pursers.0.name "sam"
        as sam
        /campaign forget
        press confirm
        = state.pursers []
        /status
        = buttons approve
        as kim
        /campaign forget
        press confirm
        /status
        = no-buttons approve
    """)
    again = gzip.decompress(contents(await game("as referee\n/campaign export"))).decode()
    assert not re.search(r"\b(kim|sam)\b", again)
