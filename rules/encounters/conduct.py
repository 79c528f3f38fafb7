"""Narrate what an encountered ship does.

Where the blog that the README credits gives no odds, the options are listed and nothing is rolled.
"""

from rules.basics import formatting
from rules.dice import checks
from rules.engine.scene import Scene
from rules.state.campaign import Campaign
from rules.worlds import ports

HOSTILE = 5  # a mood of this or less is hostile
ATTACKS_ON = {3: 5, 4: 8}  # by mood, the lowest throw on which the ship attacks
PIRATE_FIRES = 6  # in a mood of this or less, a pirate fires without warning
WANTED_SALE_PERCENT = 60

_MERCHANTS = ("A", "A2", "R", "M")
_HOSTILE_BY_TYPE = {
    "A": "It tries to disable you or drive you off, and may board and plunder.",
    "A2": "It tries to disable you or drive you off, and may board and plunder.",
    "R": "It tries to disable you or drive you off, and then goes on its way.",
    "M": "It tries to disable you or drive you off, and then goes on its way.",
    "S": "Referee's choice: it boards as a patrol would, calls for help, or reports you to the port.",
    "C": "Referee's choice: it acts as a patrol, requisitions cargo, wants a large bribe, or escorts you out.",
}
_PEACEFUL_BY_MOOD = {
    6: "It ignores your hails and holds its course.",
    7: "It trades identities with you, and no more.",
    8: "It asks where you are from and where you are bound.",
    9: "It wants your news, and asks what you carry.",
    10: "It answers questions about the port and the lanes.",
    11: "It offers gossip, and a tip about the local market.",
    12: "It offers company on the leg, and help if you need any.",
}


def of_ordinary_ship(scene: Scene, code: str, mood: int, port: str | None) -> str:
    """Narrate what a ship that is neither pirate nor patrol does. Return words for the headline, or "" for none."""
    if mood > HOSTILE:
        scene.say(_PEACEFUL_BY_MOOD[mood], "Conduct")
        return ""
    attacks = mood == 2
    if mood in ATTACKS_ON:
        attacks = scene.show(scene.throw("Attack").risking(ATTACKS_ON[mood], "attacks", "holds its fire")).passed
    quarrels = code in _MERCHANTS and port is not None and port in ports.MAIN_PORTS
    if quarrels:
        scene.say("It picks a quarrel over the lanes, and there will be legal trouble in port.", "Conduct")
    elif attacks or mood == HOSTILE or code in ("S", "C"):
        deed = _HOSTILE_BY_TYPE.get(code, "It warns you off, with its weapons live.")
        scene.say(f"It may attack. {deed}" if mood == HOSTILE else deed, "Conduct")
    else:
        scene.say("It warns you off, and keeps its weapons on you until you part.", "Conduct")
    scene.facts.hostile = attacks
    scene.tone = "bad" if attacks else "warning"
    return "attacks" if attacks and not quarrels else ""


def temper_of_pirates(mood: int) -> str:
    """Name the mood of pirates, who are never friendly."""
    return checks.MOODS[mood] if mood <= HOSTILE else "ruthless" if mood <= PIRATE_FIRES else "businesslike"


def of_pirate(scene: Scene, mood: int) -> str:
    """Narrate a pirate's attack or its demand to surrender. Return words for the headline."""
    fires = mood <= PIRATE_FIRES
    if fires:
        scene.say("It opens fire without a word, to cripple you and strip what is left.", "Conduct")
    else:
        scene.say("It demands that you cut your drives and keep silent. Obey, and it boards without firing.", "Conduct")
    scene.facts.hostile = True
    scene.tone = "bad"
    return "opens fire" if fires else "demands surrender"


def of_patrol(scene: Scene) -> str:
    """Narrate a patrol's order to stop for boarding. Return words for the headline."""
    scene.say("It orders you to heave to, and sends a boarding party.", "Conduct")
    scene.tone = "warning"
    return "will board"


def of_patrol_that_knows_you(game: Campaign, scene: Scene) -> str:
    """Narrate a patrol's move to seize a wanted ship. Return words for the headline."""
    scene.say(
        "It knows your ship is wanted, and no papers will help. If it takes you, the crew go into low berths "
        f"and the ship is sold {sale_in_words(game)}.",
        "Conduct",
    )
    scene.facts.hostile = True
    scene.tone = "bad"
    return "moves to seize the wanted ship"


def sale_in_words(game: Campaign) -> str:
    """Say what a seized ship is sold for, as in "at 60% of its value (Cr22,248,000)"."""
    value = game.ship.design.value if game.ship else None
    price = f" ({formatting.credits(value * WANTED_SALE_PERCENT // 100)})" if value else ""
    return f"at {WANTED_SALE_PERCENT}% of its value{price}"
