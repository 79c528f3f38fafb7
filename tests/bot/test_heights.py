"""Check that no card is over 700 px tall on a phone: by the estimate for all, and in a browser for the tallest."""

import random
import re
import shutil
from dataclasses import replace
from functools import partialmethod

import pytest
from PIL import Image
from playwright.async_api import BrowserType

from bot.cards import heights, layout, text
from bot.cards.card import Block, Upkeep
from bot.operations import port_card
from rules.engine import manual
from rules.engine.steps import NEXT, Line
from tests.bot.test_discord_limits import pages_of, sent
from tests.browser import needs_chromium
from tests.harness import open_game
from tests.random_play import EDITIONS, LAW, MONEY, RULES, TRADE, SeededDice

LONG = "Marchioness Wilhelmina Montgomery-Wolfsschlucht of Mora the Magnificent"
VIEWS = [
    "/status", "/crew list", "/cargo list", "/passengers list", "/ship show", "/lsu status", "/lsu plan", "/money show",
    "/world show", "/world list", "/trade next", "/odds", "/log show", "/campaign rule", "/log search a", "/setup",
]  # fmt: skip
ASKING = ["/jump Halcyon", "/money add 5", "/wait days:40", "/ship overhaul", f"/trade buy goods:{LONG} price:1"]
OTHERS = [f"/log note text:{LONG * 12} pin:true", "/encounter", "/encounter ship:pirate", "/ship burn g:5 rounds:9"]
OTHERS += ["/roll 10#2D 8+", "/undo", "/jump to:Halcyon inside:100", "/ship distress", "/lsu buy", "/lsu module"]


async def with_long_names(game):
    await game("/campaign sample books:true\n/crew edit name:Dov player:kim\n/campaign access players")
    await game(f"/ship edit name:{LONG} hold:900\n/world edit name:Oddment rename:{LONG}\n/money add 9MCr")
    for number in range(12):
        await game(f"/crew add name:{number} {LONG} role:gunner bribery:{number % 5}")
        await game(f"/cargo add name:{number} {LONG} tons:1 value:9k banned_at:{number + 1}")
        await game(f"/passengers add name:{number} {LONG} class:low to:Halcyon fare:1k")


async def cards_of_random_play(folder, seed, lines=150):
    """Play at random with long names, and return every card, with the port card for each tap."""
    rng, cards, controls = random.Random(seed), [], []
    async with open_game(folder, f"{seed}.db", then=SeededDice(rng)) as game:
        await game.db.write("PRAGMA synchronous = OFF")
        await game(RULES[EDITIONS[seed % 3]])
        await with_long_names(game)
        for _ in range(lines):
            line = rng.choice(
                rng.choice([VIEWS, LAW + TRADE, MONEY + OTHERS, ASKING, *[controls] * 3 * bool(controls)])
            )
            await game("as kim" if line in ASKING else "as referee")
            reply = await game.line(line)
            cards.append(reply.card)
            if line in controls and reply.ok and not reply.private and reply.card.standing != "news":
                turn = await game.turn()
                cards += [
                    await port_card.around(turn, reply.card),
                    await port_card.on_leaving(turn, reply.card.position),
                ]
            presses = [f"press {key}" for key in reply.buttons if key not in ("chart", "map", "pin")]
            controls = presses + [f'pick {key} "{labels[0]}"' for key, labels in reply.selects.items()] or controls
        for line in ["/log recap", "/books show", "/world map voyage:true", "/world map"] if seed == 0 else []:
            await game("as zed")
            cards.append((await game.line(line)).card)
        for topic in [*manual.TOPICS, "commands", "rulings"] if seed == 0 else []:
            cards.append((await game(f"/help {topic}")).card)
    return [card for card in cards if not card.form]


def assert_controls_come_with_their_words(card, pages):
    """Check that each block's controls are all on one page, with its last line, and that no sum or die is lost."""
    words = " ".join(text.plain(step) for page in pages for step in page.steps)
    for block in [part for part in card.body if isinstance(part, Block) and part.controls]:
        (page,) = [page for page in pages if block.controls[0] in page.controls]
        assert all(control in page.controls for control in block.controls), card.title
        assert all(step in page.steps for step in block.steps[-1:]), card.title
    told = [step for step in card.steps if isinstance(step, Line) and step.style in ("plain", "warning", "vital")]
    for figure in re.findall(r"Cr[\d,]*\d", " ".join(step.text for step in told if step.label not in (NEXT, "Latest"))):
        assert figure in words, card.title


@pytest.mark.parametrize("seed", range(4))
async def test_every_card_of_random_play_fits_a_phone(tmp_path, seed):
    cards = await cards_of_random_play(tmp_path, seed)
    assert sum(heights.of_card(card) > heights.TALLEST for card in cards) > 10, "the play should need fitting"
    for card in cards:
        sent(card)
        pages = pages_of(card)
        assert all(map(heights.fits, pages)), card.title
        assert_controls_come_with_their_words(card, pages)
        for page in pages:
            shown = [each for each in page.controls if not each.items and not each.tucked]
            assert all(layout.width_of(each) <= layout.ROW_WIDTH for each in shown if "Cr" in each.label), shown
            decisions = {key for key in page.holds if key.startswith("decision")}
            assert len(shown) <= 6 or len(decisions) != 1 or page.upkeep.home or page.private, page.title


@needs_chromium
@pytest.mark.simcord(shard_count=1, settle_timeout=60)
async def test_a_browser_draws_the_tallest_cards_within_700_px(server, tmp_path, monkeypatch):
    pages = [page for card in await cards_of_random_play(tmp_path, 0) for page in pages_of(card)]
    by_kind = {(page.title[:12], len(page.controls)): page for page in sorted(pages, key=heights.of_card)}
    tallest = sorted(by_kind.values(), key=heights.of_card)[-15:]
    drawn = await drawn_heights(server, tallest, tmp_path, monkeypatch)
    assert 600 < max(drawn) <= 700


async def drawn_heights(server, cards, folder, monkeypatch):
    """Send each card as the answer to a command, and measure its screenshot."""
    monkeypatch.setattr(
        BrowserType, "launch", partialmethod(BrowserType.launch, executable_path=shutil.which("chromium"))
    )
    server.env.bot.mentions.clear()  # simcord would draw a command's mention as its raw markup
    found = []
    async with server.env.preview(server.channel, viewers=[server.ref]) as preview:
        for number, card in enumerate(cards):

            async def answer_with_the_card(caller, job, card=card):
                return replace(card, page=0, turns_page=False, notice=None, upkeep=Upkeep())

            monkeypatch.setattr(server.dispatcher, "run", answer_with_the_card)
            message, path = (await server.ref.slash(server.channel, "status")).response, folder / f"{number}.png"
            await preview.screenshot(
                path, viewer=server.ref, target=message, viewport=(390, 1600), allow_incomplete=True
            )
            found.append(Image.open(path).height)
    return found


async def test_a_trimmed_arrest_keeps_its_odds_and_the_throw_that_caused_it(game):
    await game("/campaign sample\ndice 2 4 4 5\n/customs who:Dov")
    card = (await game("dice 6 6  3 3  5 5  4 6  1 1  5 5  3 4  4 4\npress bribe:1")).card
    assert heights.of_card(card) > heights.TALLEST
    assert all(datum in sent(card) for datum in ("[1][1]", "28%"))


async def test_no_page_button_can_run_a_command_that_changes_the_books(game):
    await with_long_names(game)
    await game("as kim\n/money add 5")
    assert (await game("/money add 5")).card.again == ""
    await game("as referee\n/status")
    assert (await game("press nudge")).card.again == ""
    assert (await game("/crew list")).card.again


ARREST = "dice 3 3 5 5\n/arrest who:"


async def test_each_decision_and_request_on_home_has_its_buttons_on_its_own_page(game):
    await game(f"/campaign sample books:true\n/crew edit name:Mara player:kim\n{ARREST}Ilse\n{ARREST}Dov")
    pages = pages_of((await game("as kim\n/money add 777\nas referee\n/status")).card)
    for words, keys in [("Ilse, your", {"trial"}), ("Dov, your", {"trial"}), ("Cr777", {"approve", "decline"})]:
        (page,) = [page for page in pages if words in text.whole_card(page)]
        assert keys <= {control.key for control in page.controls}
    assert sum(control.key == "approve" for page in pages for control in page.controls) == 1


async def test_an_arrest_keeps_its_charge_its_dice_and_the_cost_of_a_refused_bribe(game):
    await game("/campaign sample\ndice 2 4 4 5\n/customs who:Dov")
    shown = sent((await game("dice 6 6  3 3  5 5  4 6  1 1  5 5  3 4  4 5\npress bribe:1")).card)
    assert all(datum in shown for datum in ("Charge", "[3][4]", "[4][5]", "Refused"))


async def test_typed_dice_are_marked_on_a_card_however_long_it_is(game):
    await with_long_names(game)
    await game(f"/campaign rule own_dice value:on\n/dice {'6 ' * 100}")
    card = (await game.line("/ship burn g:6 rounds:9")).card
    assert not heights.fits(card) or len(card.throws) > len(card.steps)
    assert "thrown at the table" in sent(card)
