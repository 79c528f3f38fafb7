"""Set who runs a campaign, and who may play in it."""

from rules.basics import formatting, limits
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine.scene import Scene
from rules.engine.steps import Line
from rules.state.campaign import Access, Campaign
from rules.state.people import Person


def _without(people: tuple[Person, ...], id: str) -> tuple[Person, ...]:
    return tuple(person for person in people if person.id != id)


def _require_started(game: Campaign) -> None:
    if not game.started:
        raise Refusal("Everybody is a referee here until someone runs `/setup`.", code="no_referee_yet")


def set_access(game: Campaign, scene: Scene, mode: Access) -> Campaign:
    """Open the campaign to everyone in the channel, or keep it to its players."""
    _require_started(game)
    if mode == game.access:
        scene.kind = "repost"
    if mode == "open":
        scene.headline("Open to everyone in the channel")
        scene.say("Anyone can do what a player can, and the cards say who did.")
    else:
        scene.headline("Players only", "good")
        scene.say(
            "Onlookers can look, roll dice and ask to join. Players need approval to let time pass or to add money."
        )
        scene.hint("`/campaign purser` trusts a player with both. `/help people` has the rest.")
    return replace(game, access=mode)


def set_purser(game: Campaign, scene: Scene, person: Person, dismiss: bool) -> Campaign:
    """Make a user a purser or, with `dismiss`, remove them as one."""
    _require_started(game)
    others = _without(game.pursers, person.id)
    if dismiss == (others == game.pursers):
        raise Refusal(
            f"{person.name} is {'not' if dismiss else 'already'} a purser. `/status` lists them.",
            code="purser_unchanged",
        )
    if not dismiss:
        limits.require_room(len(others) + 1, limits.REFEREES, "pursers", "Remove one first.")
        scene.say("A purser can let time pass and move money, and approve others' requests for that.")
    scene.headline("A purser steps down" if dismiss else "A purser is named")
    game = replace(game, pursers=others if dismiss else (*others, person))
    scene.hints.append(Line(formatting.listing(purser.name for purser in game.pursers), "Pursers"))
    return game


def set_referee(game: Campaign, scene: Scene, person: Person, dismiss: bool) -> Campaign:
    """Make a user a referee or, with `dismiss`, remove them as one. The last referee cannot be removed."""
    _require_started(game)
    others = _without(game.referees, person.id)
    if dismiss != game.is_referee(person):
        raise Refusal(
            f"{person.name} is {'not' if dismiss else 'already'} a referee. `/status` lists them.",
            code="referee_unchanged",
        )
    if dismiss and not others:
        raise Refusal("That is the only referee. Name another first.", code="last_referee")
    limits.require_room(len(others) + 1, limits.REFEREES, "referees", "Remove one first.")
    # Users' names stay out of the log's text, so that a user can have theirs removed.
    taken_over = "Taken over with Manage Server" if not game.is_referee(scene.actor) and not dismiss else ""
    scene.headline(taken_over or ("A referee steps down" if dismiss else "A referee joins"))
    game = replace(game, referees=others if dismiss else (*others, person))
    scene.hints.append(Line(formatting.listing(referee.name for referee in game.referees), "Referees"))
    return game


def without_person(game: Campaign, person: str) -> Campaign:
    """Remove the user with this id from the referees and pursers. Their characters stay, with no player."""
    crew = [
        replace(member, player=None) if member.player and member.player.id == person else member for member in game.crew
    ]
    return replace(
        game, crew=tuple(crew), referees=_without(game.referees, person), pursers=_without(game.pursers, person)
    )
