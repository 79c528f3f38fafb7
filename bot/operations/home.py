"""The home card, with what can be done here."""

from bot.cards import guide, status
from bot.cards.card import ANY_CAMPAIGN, Button, Card
from bot.dispatch import waiting
from bot.dispatch.turn import Turn
from rules.core import limits, rights

ALWAYS = ("setup", "players", "place", "neighbour", "jump")
IN_PORT = ("encounter", "customs", "export", "resupply", "market", "pay", "offer", "traffic")
PORT_BUTTON = Button("home", "port", "In port", campaign=ANY_CAMPAIGN)


async def card(turn: Turn, joining: bool = False) -> Card:
    game, entries = turn.game, turn.stored.entries
    if not game.started and not entries:
        return guide.welcome(for_players=False)
    decisions, requests = [choice for choice in turn.open_choices if choice.waits], await turn.open_requests()
    board = status.Board(
        decisions=decisions,
        requests=requests,
        waiting=await waiting.of_choices(turn.log, game, decisions) + waiting.of_requests(game, requests),
        pinned=await turn.log.pinned(limits.PINNED),
        latest=next(iter(await turn.log.numbered(entries, entries)), None),
    )
    has_none = game.started and rights.standing_of(game, turn.caller.person) == "onlooker"
    keys = [*ALWAYS, *(() if decisions else IN_PORT), *(["join"] if joining or has_none else [])]
    controls = [] if game.inspection else await turn.next_steps(keys, game)
    if decisions and not game.inspection and await turn.next_steps(IN_PORT, game):
        controls.append(PORT_BUTTON)
    return turn.view(status.card(game, board).offering(*controls, status.more(game, turn.referee)))


async def in_port(turn: Turn) -> Card:
    """The controls for which a decision leaves no room on the home card."""
    controls = await turn.next_steps([*IN_PORT, "jump"], turn.game)
    return turn.view(Card(f"In port{turn.game.at_this_world()}", buttons=controls))
