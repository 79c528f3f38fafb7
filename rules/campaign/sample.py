"""Build a sample campaign, ready to play, in an invented subsector."""

from rules.basics import formatting
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.campaign import books, setup
from rules.engine import editions
from rules.engine.scene import Scene
from rules.people import characteristics, characters, skill_lists
from rules.ship import cargo, cargo_edits, crew, crew_edits, designs, life_support, passengers
from rules.state.campaign import Campaign
from rules.state.table_rows import OwnTables
from rules.state.trade import Purchase
from rules.state.vessel import Lot, Passengers
from rules.state.world import World
from rules.travel import placing, visits
from rules.worlds import descriptions, merging

# Name, hex, profile, bases, zone and gas giants. The ship starts at the first.
_WORLDS = (
    ("Tessaly", "0405", "B564779-9", "N", "", 2),
    ("Oddment", "0404", "C562444-8", "", "", 0),
    ("Halcyon", "0505", "A788895-C", "NS", "", 3),
    ("Quill", "0306", "D430312-7", "S", "", 1),
    ("Ninefold", "0506", "C8669AC-8", "", "A", 2),
    ("Ember", "0606", "E210100-7", "", "", 0),
    ("Sable Rock", "0403", "X544000-0", "", "R", 1),
    ("Pell", "0304", "C674656-6", "S", "", 2),
    ("Verity", "0303", "B98A867-B", "", "", 1),
    ("Lantern", "0604", "B200533-A", "S", "", 4),
    ("Gannet", "0206", "E757563-4", "", "", 0),
    ("Marrow", "0207", "A3109B8-D", "N", "", 2),
    ("Thule", "0707", "C1A0231-9", "", "A", 1),
    ("Far Anchor", "0708", "B657744-8", "", "", 3),
    ("Cinder", "0102", "D8C4200-8", "", "", 0),
    ("Winnow", "0509", "C566677-5", "", "", 1),
)
_SHEETS = {
    "Ilse": ("7A8B96", "Admin 2, Vacc Suit 1, Gun Combat 1"),
    "Dov": ("677999", "Bribery 2, Broker 2, Streetwise 1, Carouse 1"),
    "Mara": ("579AC7", "Science 1, Recon 1"),
    "Tam": ("987895", "Mechanic 2, Gunner 1"),
}
_ROLES = {"Ilse": "pilot 2", "Dov": "steward", "Mara": "medic 2", "Tam": "engineer"}
# The cargo when the books are closed.
_LOTS = (
    cargo_edits.Details("Textiles", 20, "60000"),
    cargo_edits.Details("Machine parts", 12, "450000"),
    cargo_edits.Details("Liquor", 5, "50000"),
    cargo_edits.Details("Hunting rifles", 2, "60000", banned_at="6"),
)


def _world(name: str, hex: str, uwp: str, bases: str, zone: str, gas_giants: int) -> World:
    naval, scout = "N" in bases, "S" in bases
    return World(
        name=name, uwp=uwp, hex=hex, sector="Sample", naval=naval, scout=scout, zone=zone, gas_giants=gas_giants
    )


def worlds() -> list[World]:
    """Return the worlds of the sample subsector."""
    return [_world(*row) for row in _WORLDS]


def _character(name: str) -> crew.Details:
    upp, skills = _SHEETS[name]
    return crew.Details(name, scores=characteristics.read(upp), skills=skill_lists.read(skills))


def _add(game: Campaign, scene: Scene, details: crew.Details) -> Campaign:
    return crew.plan_to_add(game, scene, details).carry_out(game, scene)


def _set_up_for_trade(game: Campaign, scene: Scene) -> Campaign:
    """Add an engineer, give the crew their roles, load goods to sell, and open the books."""
    game = _add(game, scene, _character("Tam"))
    for name, role in _ROLES.items():
        game = crew_edits.plan(game, scene, name, crew.Details(role=role), where=None).carry_out(game, scene)
    edition = editions.of(game)
    for name, tons, paid in edition.sample.goods:
        goods = next(row for row in edition.market.goods(replace(game, own_tables=OwnTables())) if row.name == name)
        game, id = game.next_id()
        lot = Lot(id, name, tons, goods.base * tons, goods.banned_at, through=True)
        lot = replace(lot, goods=goods if edition.market.sells_by_the_row else None)
        game = game.with_lot(replace(lot, purchase=Purchase(None, paid, goods.resale)))
    return books.open_books(game, scene, books.Settings(payments=312))


def sample(
    game: Campaign, scene: Scene, known_worlds: int, with_books: bool | None = None, edition: str | None = None
) -> Campaign:
    """Start the sample campaign. Refuse if the channel has worlds, crew, passengers or cargo of its own."""
    quiet = scene.blank()  # keeps the lines of each step below off the card
    chosen = setup.edition_to_start(game, edition)
    with_books = chosen.sample.with_books if with_books is None else with_books
    started = setup.start(game, quiet, "Marigold", "A", cash=chosen.sample.cash, edition=chosen.name)
    if known_worlds or game.cargo or game.passengers or characters.has_crew(game):
        raise Refusal(
            "This channel has worlds, crew or cargo of its own. Keep them with `/campaign start`, "
            "or try the sample in another channel or a thread.",
            code="channel_not_empty",
        )
    game = merging.merge(started, quiet, worlds(), [], columns=set())
    home = next(new for _, new in quiet.changed_worlds.values() if new)
    game = placing.place(game, quiet, home)
    game = _add(game, quiet, replace(_character("Ilse"), player=scene.actor))
    game = _add(_add(game, quiet, _character("Dov")), quiet, _character("Mara"))
    game = passengers.plan_to_add(game, quiet, Passengers("Tourists", "middle", 3)).carry_out(game, quiet)
    if with_books:
        game = _set_up_for_trade(game, quiet)
    else:
        game = cargo_edits.plan_to_add(game, quiet, _LOTS).carry_out(game, quiet)

    scene.changed_worlds, scene.postings, scene.facts.mark = quiet.changed_worlds, quiet.postings, quiet.facts.mark
    ship = game.require_ship()
    scene.headline(f"The {ship.design.name} Marigold arrives at {home.label}", "good")
    scene.explain(descriptions.in_words(home))
    scene.say(f"{designs.describe(ship.design)}; {chosen.title}", "Marigold")
    scene.say(visits.summary(game, home), home.label)
    others = ", Mara and Tam" if with_books else " and Mara"
    scene.say(f"Ilse (Admin 2, played by the referee), Dov (Bribery 2){others}", "Crew")
    scene.say(formatting.listing(lot.name for lot in game.cargo), "Cargo")
    scene.warn(f"Plainly illegal here: {formatting.listing(cargo.illegal_at(game.cargo, home))}.")
    if life_support.is_counted(game):
        scene.say(f"{life_support.capacity(ship):,} LSU. {life_support.WHAT_AN_LSU_IS}", "Stores")
    if with_books:
        scene.say("open, with salaries, a mortgage and goods to sell", "The books")
    scene.reach("beginning")
    company = "Others press Join to play." if game.house.solo == "off" else "`/help alone` has more for one player."
    scene.hint(f"{company} `/campaign delete` clears the sample away.")
    return game
