"""Define who may do what. Each command and action declares one Right, and the dispatcher checks it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, get_args

from rules.basics import formatting
from rules.basics.records import replace
from rules.engine.situations import INSPECTION, Situation
from rules.state.campaign import Campaign
from rules.state.people import Character, Person

Standing = Literal["onlooker", "player", "purser", "referee"]
Verdict = Literal["yes", "asks", "no"]  # "asks" makes a request, which someone must approve
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)  # from the freest to the strictest
Options = Mapping[str, Any]  # a command's options, or a form's fields
DECISION, PICKED = "decision", "picked"  # keys in a tap's options: its decision, and what was picked


@dataclass(frozen=True)
class When:
    """Describe a way of using a command that needs a stricter right than the command itself."""

    says: str  # the use in words, such as "with `force`"
    right: "Right"
    applies: Callable[[Campaign, Person, Options], bool]
    only_typed: bool = False  # applies only to the typed command, never to a tap


@dataclass(frozen=True)
class Right:
    """Say who may do something. A referee always may."""

    onlooker: Verdict
    player: Verdict
    purser: Verdict
    manage_server: bool = False  # Discord's Manage Server permission counts as being a referee
    when: tuple[When, ...] = ()  # uses that need a stricter right
    during: tuple[Situation, ...] = ()  # the situations that it holds in
    always: bool = False  # it holds in every situation

    @property
    def is_referees(self) -> bool:
        """Tell whether this right is for referees alone."""
        return self.purser == "no"

    @property
    def for_a_tap(self) -> "Right":
        """Return this right without the conditions that apply only to a typed command."""
        return replace(self, when=tuple(when for when in self.when if not when.only_typed))

    def but(self, *when: When) -> "Right":
        """Return this right with stricter conditions for some uses."""
        return replace(self, when=(*self.when, *when))

    def even_in(self, *situations: Situation) -> "Right":
        """Return this right, listed as one that holds in these situations too."""
        return replace(self, during=(*self.during, *situations))

    def holds_in(self, situation: Situation) -> bool:
        return self.always or situation in self.during

    def verdict(self, standing: Standing) -> Verdict:
        """Return the verdict for someone of this standing, ignoring the conditions in `when`."""
        if standing == "referee":
            return "yes"
        return {"onlooker": self.onlooker, "player": self.player, "purser": self.purser}[standing]


# The table of rights: the verdicts for an onlooker, a player and a purser.
LOOK = Right("yes", "yes", "yes", always=True)
JOIN = Right("asks", "asks", "asks")
PLAY = Right("no", "yes", "yes")
TALK = replace(PLAY, always=True)  # for notes, rolls and checks, which change nothing
BUSINESS = PLAY.even_in(INSPECTION)  # for what the others can do in port while one of the crew deals with customs
CLOCK = Right("no", "asks", "yes")  # for whatever lets time pass
TRUSTED = Right("no", "asks", "yes")  # for typing a sum of money, and for deciding on behalf of the whole ship
APPROVED = Right("no", "asks", "asks")
REFEREE = Right("no", "no", "no")
MANAGER = replace(REFEREE, manage_server=True)


def standing_of(game: Campaign, person: Person) -> Standing:
    """Return a user's highest standing in the campaign. Open access makes an onlooker a player, and no more."""
    if game.is_referee(person):
        return "referee"
    if any(purser.id == person.id for purser in game.pursers):
        return "purser"
    return "player" if game.access == "open" or has_a_character(game, person) else "onlooker"


def has_a_character(game: Campaign, person: Person) -> bool:
    """Tell whether a user plays a character who is more than a stand-in."""
    return any(member.played_by(person) and not member.stand_in for member in game.crew)


@dataclass(frozen=True)
class Judgement:
    """Hold a verdict, with the reason if it is stricter than the right's own."""

    verdict: Verdict
    use: str = ""  # the words of the condition that caused it
    situation: Situation | None = None  # or the situation that caused it


def judge(
    game: Campaign, right: Right, person: Person, options: Options, standing: Standing, open_now: Sequence[Situation]
) -> Judgement:
    """Return the strictest verdict that applies, in the situations that are `open_now`.

    `person` and `options` decide which conditions apply. `standing` is that of whoever is being judged.
    """
    found, applying = Judgement(right.verdict(standing)), [right]
    for when in right.when if found.verdict != "no" else ():
        if when.applies(game, person, options):
            applying.append(when.right)
            if VERDICTS.index(when.right.verdict(standing)) > VERDICTS.index(found.verdict):
                found = Judgement(when.right.verdict(standing), when.says)
    unlisted = [situation for situation in open_now if not all(each.holds_in(situation) for each in applying)]
    if not unlisted or found.verdict == "no" or standing == "referee":
        return found
    # Whatever a player can ask for at any time can still be asked for, but only a referee can approve it.
    return Judgement("asks" if any(each.player == "asks" for each in applying) else "no", situation=unlisted[0])


def given(right: Right, *names: str) -> When:
    """Make a condition that needs `right` when any of these options is given."""

    def applies(game: Campaign, person: Person, options: Options) -> bool:
        return any(options.get(name) is not None for name in names)

    return When("with " + formatting.listing((f"`{name}`" for name in names), "or"), right, applies, only_typed=True)


def switched_on(right: Right, name: str) -> When:
    """Make a condition that needs `right` when this option is true."""
    return When(f"with `{name}`", right, lambda game, person, options: bool(options.get(name)), only_typed=True)


FORCE = switched_on(REFEREE, "force")
SECRET = switched_on(REFEREE, "secret")


@dataclass(frozen=True)
class Privilege:
    """Describe something that a rule is about to do, which needs a permission that its command could not foresee.

    A rule only announces it, with `Scene.act_for` or `Scene.needs_referee`. The dispatcher allows or refuses it.
    """

    deed: str = ""  # for a referee alone, such as "arrest someone"
    character: Character | None = None  # or else the character for whom the actor is deciding
    can_be_asked: bool = False  # an approved request can grant it


def allow_all(privilege: Privilege) -> None:
    """Grant any privilege, as when finding out what a button would do for whoever may press it."""
