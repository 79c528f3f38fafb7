"""Define who may do what. Each command and action declares one Right, and the dispatcher checks it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, get_args

from rules.core import formatting
from rules.core.state.campaign import Campaign
from rules.core.state.people import Character, Person

Standing = Literal["onlooker", "player", "purser", "referee"]
Verdict = Literal["yes", "asks", "no"]  # "asks" makes a request, which someone must approve
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)  # from the freest to the strictest
Options = Mapping[str, Any]  # a command's options, or a form's fields
DECISION, PICKED = "decision", "picked"  # keys in a tap's options: its decision, and what was picked
READ = "read"  # a key in the options of a command that has a reader: what that found


@dataclass(frozen=True)
class When:
    """Describe a way of using a command that needs a stricter right than the command itself."""

    says: str  # the use in words, such as "with `force`"
    right: "Right"
    applies: Callable[[Campaign, Person, Options], bool]
    only_typed: bool = False  # applies only to the typed command, never to a tap


@dataclass(frozen=True)
class Right:
    """Say who may do something. A referee always may.

    The verdicts for an onlooker, a player and a purser apply while the campaign's access is `players`.
    """

    onlooker: Verdict
    player: Verdict
    purser: Verdict
    open: Verdict = "yes"  # the verdict while the access is `open`; a purser keeps a "yes" of their own
    manage_server: bool = False  # Discord's Manage Server permission counts as being a referee
    when: tuple[When, ...] = ()  # uses that need a stricter right

    def if_open(self, verdict: Verdict) -> "Right":
        """Return this right with another verdict for campaigns whose access is `open`."""
        return replace(self, open=verdict)

    @property
    def is_referees(self) -> bool:
        """Tell whether this right is for referees alone."""
        return self.purser == self.open == "no"

    @property
    def for_a_tap(self) -> "Right":
        """Return this right without the conditions that apply only to a typed command."""
        return replace(self, when=tuple(when for when in self.when if not when.only_typed))

    def but(self, *when: When) -> "Right":
        """Return this right with stricter conditions for some uses."""
        return replace(self, when=(*self.when, *when))

    def verdict(self, game: Campaign, standing: Standing) -> Verdict:
        """Return the verdict for someone of this standing, ignoring the conditions in `when`."""
        if standing == "referee" or (standing == "purser" and self.purser == "yes"):
            return "yes"
        if game.access == "open":
            return self.open
        return {"onlooker": self.onlooker, "player": self.player, "purser": self.purser}[standing]


LOOK = Right("yes", "yes", "yes")
JOIN = Right("asks", "asks", "asks")
PLAY = Right("no", "yes", "yes")
TRUSTED = Right("no", "asks", "yes")  # for those who are trusted with the money and the clock
APPROVED = Right("no", "asks", "asks")
REFEREE = Right("no", "no", "no", open="no")
MANAGER = replace(REFEREE, manage_server=True)

CLOCK = TRUSTED.if_open("no")  # for moving the clock, and for adding money
PRICE = TRUSTED.if_open("asks")  # for typing a price, which could make money from nothing


def standing_of(game: Campaign, person: Person) -> Standing:
    """Return a user's highest standing in the campaign. Playing only a stand-in does not make them a player."""
    if game.is_referee(person):
        return "referee"
    if any(purser.id == person.id for purser in game.pursers):
        return "purser"
    return "player" if any(member.played_by(person) and not member.stand_in for member in game.crew) else "onlooker"


def judge(game: Campaign, right: Right, person: Person, options: Options, standing: Standing) -> tuple[Verdict, str]:
    """Return the strictest verdict that applies, and the words for the condition that caused it, if one did.

    `person` and `options` decide which conditions apply. `standing` is that of whoever is being judged.
    """
    verdict, use = right.verdict(game, standing), ""
    for when in right.when:
        stricter = when.right.verdict(game, standing)
        if VERDICTS.index(stricter) > VERDICTS.index(verdict) and when.applies(game, person, options):
            verdict, use = stricter, when.says
    return verdict, use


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
