"""Build the cards of `/help`."""

import re
from collections.abc import Iterable, Mapping

from bot.cards.card import Card, next_step
from rules.basics import parsing
from rules.basics.refusal import Refusal
from rules.campaign import rulebook
from rules.campaign.house_rules import by_name
from rules.engine import manual
from rules.engine.steps import Heading, Line, Step, aside
from rules.state.campaign import Campaign

FOUND = 5  # the most commands that a search lists
_SMALL_WORDS = ("the", "and", "for", "how", "can", "get", "with", "what", "our", "you", "not")
_OTHER_NAMES = {
    "lsu": "life-support",
    "undo": "log",
    "roll": "dice",
    "mongoose": "editions",
    "cepheus": "editions",
    "classic": "editions",
    "shares": "pay",
    "loans": "pay",
    "reverse": "pay",
    "pirates": "trouble",
    "piracy": "trouble",
    "stranded": "trouble",
    "rescue": "trouble",
    "profit": "pay",
    "skills": "sheets",
    "characters": "sheets",
    "npc": "fights",
    "attack": "fights",
    "training": "wounds",
    "jump": "fuel",
    "trial": "arrest",
    "odds": "customs",
    "burn": "acceleration",
    "house-rules": "rulings",
    "rules": "rulings",
}


def card(topic: str, commands: Mapping[str, str], edition: str) -> Card:
    """Make the help card for a topic, a ruling or a family of commands. `commands` maps names to descriptions."""
    families: dict[str, list[str]] = {}
    for name in commands:
        families.setdefault(name.partition(" ")[0], []).append(name)
    key, found = _key(topic, families), _commands_called(topic, commands)
    if not key and not found:
        hint = parsing.did_you_mean(topic, [*manual.TOPICS, *manual.RULINGS, *everyday_words()])
        raise Refusal(
            f"There is no help on {parsing.quote(topic)}.{hint} `/help` lists the topics.", code="no_such_topic"
        )
    if not key:
        return Card(f"Commands for {parsing.quote(topic)}", [Line(f"`/{name}` {commands[name]}") for name in found])
    if key in manual.TOPICS:
        return _topic_card(key, edition)
    if key in manual.RULINGS:
        ruling = manual.RULINGS[key]
        steps = [*ruling_lines(key), aside(f"More in `/help {ruling.topic}`")]
        return Card(f"{'House rule' if ruling.values else 'Ruling'}: {manual.in_words(key)}", steps)
    if key == "rulings":
        return _rulings_card()
    if key in families:
        return Card(f"/{key}", [Line(f"`/{name}` {commands[name]}") for name in families[key]])
    steps = [
        Line(f"`/{family}` {commands.get(family) or ', '.join(name.partition(' ')[2] for name in names)}")
        for family, names in families.items()
    ]
    return Card("Commands", [*steps, aside("`/help cargo` and the like describe one family.")])


def _key(topic: str, families: Iterable[str]) -> str | None:
    """Work out which topic, ruling or family of commands the user means, if any."""

    def plain(name: str) -> str:
        return parsing.fold(name).lstrip("/").replace(" ", "-").replace("_", "-").removesuffix("s")

    keys = [*manual.TOPICS, *manual.RULINGS, "commands", "rulings"]
    # A topic comes before a house rule of the same name, which it includes.
    meanings = {family: family for family in families} | _OTHER_NAMES | {key: key for key in keys}
    known = {plain(name): key for name, key in meanings.items()} | {plain(key): key for key in manual.TOPICS}
    return known.get(plain(topic)) or known.get(plain(topic.strip().partition(" ")[0]))


def everyday_words() -> list[str]:
    return [word for words in manual.CALLED.values() for word in words.split()]


def _stems(text: str) -> set[str]:
    """Reduce text to its telling words, cut so that "routes" and "planning" find "route" and "plan"."""
    words = (word for word in re.findall(r"\w{3,}", parsing.fold(text)) if word not in _SMALL_WORDS)
    return {re.sub(r"(?<=\w{3})(n?ing|n?er|es|e|s)$", "", word) for word in words}


def _commands_called(topic: str, commands: Mapping[str, str]) -> list[str]:
    """List the commands that fit some everyday words best. A description counts for less than a name."""
    wanted = _stems(topic)
    scores = {
        name: 2 * len(wanted & _stems(f"{name} {manual.CALLED.get(name, '')}")) + len(wanted & _stems(description))
        for name, description in commands.items()
    }
    return sorted((name for name in scores if scores[name]), key=lambda name: -scores[name])[:FOUND]


def ruling_lines(key: str) -> list[Line]:
    """Return the lines that state a ruling or a house rule, and the reason for it."""
    ruling = manual.RULINGS[key]
    says = f"Decides {ruling.says} `/campaign rule` sets it to {ruling.values}." if ruling.values else ruling.says
    return [Line(says, manual.in_words(key)), aside(ruling.why)]


def _topic_card(key: str, edition: str) -> Card:
    """Make a topic's card, with only what applies in the campaign's edition."""
    topic = manual.TOPICS[key]
    steps: list[Step] = [Line(text, label) for label, text, only in topic.lines if manual.is_for(only, edition)]
    if key == "start":
        steps += [
            Heading("More: /help with a topic"),
            Line(", ".join([*list(manual.TOPICS)[1:], "commands", "rulings"])),
            aside("Or say what you want, as in `/help route` or `/help lawyer`."),
        ]
    names = [
        name for name, each in manual.RULINGS.items() if each.topic == key and manual.is_for(each.editions, edition)
    ]
    rulings = [line for name in names for line in ruling_lines(name)]
    return Card(topic.title, [*steps, Heading("Our rulings, and why"), *rulings])


def _rulings_card() -> Card:
    """Make the card that lists the names of all rulings and house rules."""
    house = [name for name, ruling in manual.RULINGS.items() if ruling.values]
    steps: list[Step] = [
        Line(
            "The rules come from an article on life support, a blog on customs and space, and the rulebooks. "
            "Where they are silent, we rule. `/help` with a name below gives the reason."
        )
    ]
    for key, topic in manual.TOPICS.items():
        names = [name for name, ruling in manual.RULINGS.items() if ruling.topic == key and name not in house]
        if names:
            steps.append(Line(", ".join(names), topic.title))
    steps += [
        Heading("House rules"),
        Line(", ".join(map(manual.in_words, house))),
        next_step("`/campaign rule` shows and switches them."),
    ]
    return Card("Rulings and house rules", steps)


def house_rules(game: Campaign) -> Card:
    """Make the card that lists each house rule with its setting in this campaign."""
    steps: list[Step] = []
    for name, rule in by_name().items():
        values = manual.RULINGS[name].values if name in manual.RULINGS else ", ".join(rule.values)
        steps += [
            Line(manual.in_words(rulebook.setting(game, rule)), manual.in_words(name)),
            aside(f"Decides {rule.says} Settings: {values}."),
        ]
    return Card("House rules", [*steps, next_step("`/campaign rule` with a name and a value switches one.")])
