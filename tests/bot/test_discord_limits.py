import gzip
import re
from dataclasses import replace

import discord
import pytest

import cogs
from bot.cards import fitting
from bot.cards.card import File
from bot.discord_app import messages
from bot.discord_app.client import Purser
from cogs import REGISTRY
from rules.basics import limits
from rules.engine import manual
from tests.harness import TRADER


def units(text):
    return len((text or "").encode("utf-16-le")) // 2


def pages_of(card):
    """Return each page or message of a card as it is fitted to a phone."""
    pages = fitting.fitted(card)
    while any((button.kind, button.key) == ("page", "on") for button in pages[-1].controls):
        pages += fitting.fitted(replace(card, page=len(pages)))
    return pages


def sent(card):
    """Check a card's messages against Discord's limits, and return all the text that a user can reach."""
    return "\n".join(map(one_message, fitting.fitted(card)))


def embed_of(message):
    return discord.Embed.from_dict(message["embed"].to_dict())


def one_message(card):
    message = messages.message_of(card)
    embed = embed_of(message)
    texts = [
        embed.title,
        embed.description,
        embed.footer.text,
        *(part for f in embed.fields for part in (f.name, f.value)),
    ]
    assert 0 < units(embed.title) <= 256
    assert units(embed.description) <= 4096
    assert len(embed.fields) <= 25
    assert all(0 < units(field.name) <= 256 and 0 < units(field.value) <= 1024 for field in embed.fields)
    assert sum(map(units, texts)) <= 6000
    buttons = [each for row in message["view"].to_components() for each in row["components"]] if card.controls else []
    assert len({button["custom_id"] for button in buttons}) == len(buttons) <= 25
    assert all(units(button["custom_id"]) <= 100 for button in buttons)
    assert all(0 < units(button["label"]) <= 80 for button in buttons if "label" in button)
    overflow = [file.fp.read().decode() for file in message.get("files", ()) if file.filename == "card.txt"]
    return "\n".join([*filter(None, texts), *overflow]).replace("\\", "")


async def test_the_command_tree(game):
    def size(node):
        assert 1 <= len(node["name"]) <= 32
        assert node["name"] == node["name"].lower().strip("_")
        assert 1 < len(node["description"]) <= 100
        assert not node["description"].endswith("…"), node["name"]
        options, choices = node.get("options", []), node.get("choices", [])
        assert max(len(options), len(choices)) <= 25
        required = [option.get("required", False) for option in options]
        assert required == sorted(required, reverse=True)
        if node["type"] in (3, 4, 10) and not choices:
            assert "max_length" in node or "max_value" in node, node["name"]
        own = node["name"] + node["description"] + "".join(f"{choice['name']}{choice['value']}" for choice in choices)
        return len(own) + sum(map(size, options))

    bot = Purser(game.session.dispatcher)
    for cog in cogs.build():
        await bot.add_cog(cog)
    sizes = {command.name: size(command.to_dict(bot.tree)) for command in bot.tree.get_commands()}
    assert max(sizes.values()) <= 8000
    assert " ".join(sorted(sizes)) == (
        "arrest ask attack books bribe campaign cargo check crew customs dice encounter event fight gear help job join "
        "jump log lsu money npc odds passengers roll setup ship status trade undo wait world"
    )


@pytest.mark.parametrize("filler", ["x", "*", "🚀"])
async def test_the_largest_cards_fit_with_everything_reachable(game, filler):
    def names(kind, count):
        return [f"{kind}{number:03}".ljust(limits.NAME, filler) for number in range(count)]

    lots, groups, crew = names("L", 40), names("P", 100), names("C", 30)
    await game(f"/campaign start name:{filler * 80} staterooms:90\n/world add name:{filler * 80} uwp:B564779-9")
    await game(
        "\n".join(
            [f"/passengers add name:{name} class:high" for name in groups] + [f"/crew add name:{name}" for name in crew]
        )
    )
    for line, everything in [
        (f"/cargo form lots:{'|'.join(f'{name}, 1, 1, 1' for name in lots)}", lots),
        ("/cargo list", lots),
        ("/passengers list", groups),
        ("/crew list", crew),
        ("/lsu status", groups),
        ("/lsu week", groups + crew),
        ("/odds", []),
        ("dice 2 2 4 4\n/customs", [*lots, "%"]),  # only the choice has odds
        (f"dice {'1 2 ' * 42}\npress inspect", ["%"]),
        ("press why", lots),
        *((f"dice 6 6 6 6\n/arrest who:{name}", [name]) for name in crew[1:]),
        ("/status", [name[:4] for name in crew[1:]]),
        ("/world show", lots),
        (f"/log note text:{filler * limits.NOTE}", [filler * 100]),
        (f"/log search text:{filler * 50}", []),
        ("/log show", []),
    ]:
        card = (await game(line)).card
        pages = pages_of(card)
        if card.position and fitting.fitted(card) != [card]:
            why = next(button for button in pages[-1].buttons if button.key == "why")
            pages += pages_of(await game.session.dispatcher.run(game.session.caller, REGISTRY.button_job(why.id)))
        reachable = "".join(re.sub(r"\s", "", sent(page)) for page in pages)
        assert [name for name in everything if name not in reachable] == [], line[:30]


async def test_a_long_list_never_hides_the_choice(game):
    await game(TRADER + "\n".join(f"/cargo add name:{number:080} banned_at:1" for number in range(100)))
    card = (await game(f"dice 2 2  1 2  {'1 2 ' * 102}  3 3  4 4\n/customs forged:true")).card
    embed = embed_of(messages.message_of(card))
    assert fitting.fitted(card) != card
    assert "%" in embed.fields[-1].value  # only the choice has odds


async def test_all_help_fits_without_an_attachment(game):
    for topic in [*manual.TOPICS, *manual.RULINGS, "commands", "rulings", "cargo", "/lsu week", "Life Support"]:
        card = (await game(f"/help topic:{topic}")).card
        assert sent(card)
        assert "files" not in messages.message_of(card), topic


def test_files_past_the_upload_limit_are_compressed_or_named():
    files, too_big = messages.squeeze([File("log.md", b"a" * 5000), File("x.gz", b"b" * 2000)], 1000)
    assert (files[0].name, gzip.decompress(files[0].data), too_big) == ("log.md.gz", b"a" * 5000, ["x.gz"])
