"""Work out which character a command is about, and make up a stand-in when the campaign has no crew."""

from itertools import count

from rules.basics import formatting, limits, parsing
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine import editions
from rules.engine.rights import APPROVED, Options, When
from rules.engine.scene import Scene
from rules.state.campaign import Campaign
from rules.state.people import Character, Person

STAND_IN = "Traveller"


def own(game: Campaign, scene: Scene) -> list[Character]:
    """Return the characters that the acting user plays."""
    return [member for member in game.crew if member.played_by(scene.actor)]


def at_hand(game: Campaign, member: Character) -> bool:
    """Tell whether a character is free, awake and at the same place as the ship."""
    return member.where in ("aboard", "ashore") and member.conscious and game.is_here(member)


def present(game: Campaign) -> list[Character]:
    """List the characters who are at hand, leaving out any stand-in."""
    return [member for member in game.crew if at_hand(game, member) and not member.stand_in]


def has_crew(game: Campaign) -> bool:
    """Tell whether the campaign has any character who is not a stand-in."""
    return any(not member.stand_in for member in game.crew)


def usual(game: Campaign, user: Person, aboard: bool = False) -> Character | None:
    """Return the user's own character if at hand, or else the first aboard. `aboard` rules out anyone ashore."""
    candidates = [member for member in game.crew if member.played_by(user)] + list(game.hands)
    return next(
        (member for member in candidates if at_hand(game, member) and not (aboard and member.where == "ashore")), None
    )


def sent_by_taps(game: Campaign) -> list[Character]:
    """Return each player's usual character, and the first aboard, who acts for a user with no character."""
    players = {member.player.id: member.player for member in game.crew if member.player}
    sent = [usual(game, player) for player in players.values()] + list(game.hands[:1])
    return list({member.id: member for member in sent if member}.values())


def choose(game: Campaign, scene: Scene, who: str | None, aboard: bool = False) -> tuple[Campaign, Character]:
    """Pick the named character, else the user's own, else the first aboard. With no crew, add a stand-in."""
    if who is not None and (has_crew(game) or parsing.named(game.crew, who)):
        return game, find(game, who)
    if who is None:
        if member := usual(game, scene.actor, aboard):
            return game, member
        if has_crew(game):
            raise Refusal("Nobody is aboard to do that. `/crew list` shows where everyone is.", code="nobody_aboard")
        names = (STAND_IN if number == 1 else f"{STAND_IN} {number}" for number in count(1))
        who = next(name for name in names if not parsing.named(game.crew, name))
    game, member = new_character(game, who)
    member = replace(member, player=scene.actor, stand_in=True)
    return game.with_character(member), member


def enlist(game: Campaign, member: Character) -> Campaign:
    """Add to the crew a stand-in whom `choose` made up while an action was planned. Anyone else is in it already."""
    if any(other.id == member.id for other in game.crew):
        return game
    return game.next_id()[0].with_character(member)


def volunteer(game: Campaign, scene: Scene, who: str | None, aboard: bool = False) -> tuple[Campaign, Character]:
    """Pick someone at hand to start a procedure. Naming another player's character needs permission."""
    game, member = choose(game, scene, who, aboard)
    if not at_hand(game, member) or (aboard and member.where == "ashore"):
        raise Refusal(
            f"{member.name} is {whereabouts(game, member)}. Name someone aboard with `who`.", code="not_aboard"
        )
    if member.player and who is not None:
        scene.act_for(member, can_be_asked=True)
    if not member.played_by(scene.actor):
        scene.facts.acting_for = member.name
    return game, member


def _acts_as_another(game: Campaign, person: Person, options: Options) -> bool:
    """Tell whether a command with these options would act as a character that `person` does not play."""
    if options.get("who"):
        return not (has_crew(game) and find(game, options["who"]).played_by(person))
    return not any(
        member.played_by(person) and (at_hand(game, member) or member.where == "custody") for member in game.crew
    )


AS_ANOTHER = When("as a character who is not their own", APPROVED, _acts_as_another)


def skill_override(scene: Scene, member: Character, name: str, known: int, typed: int | None) -> int | None:
    """Return a typed skill level to use in place of the character's own, or None to keep their own."""
    level = scene.known_or_typed(f"{member.name}'s {name}", None if member.stand_in else known, typed)
    return None if level == known else level


def dismiss_stand_ins(game: Campaign) -> Campaign:
    """Remove each stand-in, unless they have a case or a record, or are presenting at an inspection."""
    presenter = game.inspection.presenter if game.inspection else None
    idle = [
        member
        for member in game.crew
        if member.stand_in and not (member.case or member.records or member.id == presenter)
    ]
    return replace(game, crew=tuple(member for member in game.crew if member not in idle)) if idle else game


def find(game: Campaign, name: str) -> Character:
    """Find a character by name, or refuse. A first name or a surname will do, if only one character has it."""
    partial_matches = [member for member in game.crew if parsing.fold(name) in parsing.fold(member.name).split()]
    if len(partial_matches) == 1 and not parsing.named(game.crew, name):
        return partial_matches[0]
    return parsing.find(game.crew, name, "character", "/crew list")


def named_or_own(game: Campaign, user: Person, who: str | None) -> Character:
    """Return the named character, or else the user's own: the first of theirs at hand, or else their first."""
    if member := find(game, who) if who else first_own(game, user):
        return member
    remedy = "Name one with `who`." if game.crew and game.is_referee(user) else "`/join` makes one."
    raise Refusal(f"That needs a sheet, and you play no character here. {remedy}", code="no_character")


def first_own(game: Campaign, user: Person) -> Character | None:
    """Return the first of a user's characters who is at hand, or else the first who lives, or else their first."""
    theirs = [member for member in game.crew if member.played_by(user)]
    return min(theirs, key=lambda member: (not at_hand(game, member), member.dead), default=None)


def are_together(game: Campaign, one: Character, other: Character) -> bool:
    """Tell whether two characters are free, out of cold sleep, and at the same place."""
    are_free = all(each.where in ("aboard", "ashore") for each in (one, other))
    return are_free and game.place_of(one) == game.place_of(other)


def whereabouts(game: Campaign, member: Character) -> str:
    """Say where a character is, such as "aboard" or "in custody at Regina, awaiting sentence"."""
    case = member.case
    if member.dead:
        return "dead"
    if member.frozen:
        return "frozen, in a patrol's low berth" if member.where == "seized" else "frozen"
    if member.where == "travelling":
        to, day = game.world_name(member.place.world or 0), formatting.date(member.place.arrives)
        return f"travelling to {to}, until {day}"
    if not case or member.free:
        place = "aboard" if member.where == "aboard" else f"ashore{game.at_world(game.place_of(member))}"
        return place if member.conscious else f"unconscious {place}"
    place = game.at_world(case.world)
    if case.stage == "custody":
        return f"in custody{place}, trial on {formatting.date(case.until)}"
    if case.stage == "sentencing":
        return f"in custody{place}, awaiting sentence"
    return f"in {'the brig' if case.stage == 'brig' else 'prison'}{place} until {formatting.date(case.until)}"


def new_character(game: Campaign, name: str) -> tuple[Campaign, Character]:
    """Make a character with a new id, or refuse if the crew is full. The caller adds them to the crew."""
    limits.require_room(len(game.crew) + 1, limits.CREW, "characters", "Remove one with `/crew remove`.")
    game, id = game.next_id()
    return game, Character(id, parsing.name(name))


def doer(game: Campaign, user: Person, otherwise: str = "The crew") -> str:
    """Name a user for the title of what they do: as the referee, or else by their own character if one is at hand."""
    if game.started and game.is_referee(user) and game.house.solo == "off":
        return "The referee"
    return next((member.name for member in game.crew if member.played_by(user) and at_hand(game, member)), otherwise)


def with_id(game: Campaign, id: int) -> Character:
    """Return the character that a button is about, or refuse if they have left the campaign."""
    for member in game.crew:
        if member.id == id:
            return member
    raise Refusal("That character has left the campaign. `/crew list` shows who is here.", code="character_gone")


def bribery(game: Campaign, member: Character) -> int:
    """Return the level that the law reads when a character bribes, by the edition's skills for that."""
    return member.level_in(*editions.of(game).people.bribery_skills) or 0


def require_alive(member: Character) -> None:
    """Refuse to have a dead character do anything."""
    if member.dead:
        raise Refusal(f"{member.name} is dead. The referee can bring them back with `/crew edit where:`.", code="dead")


def require_conscious(member: Character) -> None:
    """Refuse to have a dead or unconscious character do anything."""
    require_alive(member)
    if not member.conscious:
        raise Refusal(f"{member.name} is unconscious. First aid or a day's rest wakes them.", code="unconscious")


def changed(before: Campaign, after: Campaign) -> list[tuple[Character, Character]]:
    """List each character who is in both states and may have changed, as they were and as they are."""
    if after.crew is before.crew:
        return []
    was = {member.id: member for member in before.crew}
    return [(was[member.id], member) for member in after.crew if was.get(member.id, member) is not member]
