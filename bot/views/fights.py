"""Build the card of `/fight show`, and the form that starts a fight."""

from collections.abc import Sequence

from bot.cards import buttons
from bot.cards.card import ITEMS, Card, form_card, next_step
from bot.cards.controls import Form
from bot.cards.decisions import with_decisions
from rules.basics import formatting, limits
from rules.engine.controls import Field, Item
from rules.engine.decisions import Decision
from rules.engine.scene import Scene
from rules.engine.steps import Heading, Line, Step, aside, levels
from rules.fights import board, sides, strangers
from rules.fights.aftermath import AfterAFight
from rules.fights.attacks import BANDS
from rules.fights.forecast import Forecast
from rules.gear import holdings
from rules.people import skills, wounds
from rules.state.campaign import Campaign
from rules.state.people import Character


def card(game: Campaign, scene: Scene, forecast: Forecast | None) -> Card:
    """Make the card of the whole fight. With a `forecast` it is for the referee, and has the foes' figures."""
    if not (fight := game.fight):
        hint = next_step("The referee begins one with `/fight start`, or under More on the home card.")
        return with_decisions(Card("No fight is on", [hint]), game, scene, AfterAFight.open_in(game))
    turn: list[Decision] = [*board.CrewsTurn.open_in(game), *board.FoesTurn.open_in(game)]
    odds = []
    if forecast:
        wins, death = formatting.percent(forecast.wins), formatting.percent(forecast.a_death)
        odds = [Line(f"The crew win about {wins} of such fights, and one of them dies in about {death}.")]
    shown = with_decisions(Card("The fight", [*odds, *map(aside, fight.blows)], "bad"), game, scene, turn)
    crew = [_line(game, member, in_full=True) for member in sides.crew(game)]
    foes = [_line(game, foe, in_full=forecast is not None) for foe in fight.foes]
    return shown.plus(Heading("The foes"), *foes, Heading("The crew"), *crew)


def _line(game: Campaign, fighter: Character, in_full: bool) -> Step:
    marks = board.marks(sides.stances(sides.require_fight(game))[fighter.id])
    if not in_full:
        return Line(", ".join([board.FOES_IN_WORDS[fighter.condition], *marks]), fighter.name)
    scores = "STR {}, DEX {}, END {}".format(*wounds.now(fighter))
    figures = [skills.in_words(fighter)] if sides.is_foe(game, fighter) else []
    figures += [holdings.describe(item) for item in fighter.gear if item.weapon or item.armour]
    return levels(
        "; ".join(filter(None, (", ".join([wounds.IN_WORDS[fighter.condition], *marks]), scores, *figures))),
        fighter.name,
    )


def form(npcs: Sequence[str]) -> Card:
    """Open the form that starts a fight."""
    stock = [
        Item(name, name, ", ".join(filter(None, (row["gear"], row["skills"]))))
        for name, row in strangers.stock().items()
    ]
    kinds = (*stock, *(Item(name, name, "NPC") for name in npcs if name not in strangers.stock()))[:ITEMS]
    surprises = (
        Item("ambush foes", "The foes ambush the crew"),
        Item("ambush crew", "The crew ambush the foes"),
        Item("cover foes", "The foes start in cover"),
        Item("cover crew", "The crew start in cover"),
        Item("cover both", "Both sides start in cover"),
    )
    fields = (
        Field("kind", "Who are the foes?", required=False, items=kinds),
        Field(
            "count",
            "How many of them? (1 unless given)",
            required=False,
            items=tuple(Item(str(n), str(n)) for n in range(1, limits.FIGHTERS + 1)),
        ),
        Field("foes", "And any others", "2 Thug, Vance", required=False, longest=limits.MEMO),
        Field(
            "range",
            "The range (short unless given)",
            required=False,
            items=tuple(Item(band, band.capitalize()) for band in BANDS),
        ),
        Field("edge", "Does either side have an edge?", required=False, items=surprises),
    )
    return form_card("Start a fight", Form(buttons.START_A_FIGHT, fields))
