"""Who may do what. Each command and button declares one Right, and the dispatcher checks it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, get_args

from rules.core import formatting
from rules.core.state.campaign import Campaign
from rules.core.state.people import Character, Person

Standing = Literal["onlooker", "player", "purser", "referee"]
Verdict = Literal["yes", "asks", "no"]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)  # from the freest to the strictest
Options = Mapping[str, Any]  # a command's options, or a form's fields
DECISION, PICKED = "decision", "picked"  # among a tap's options: the decision that it answers, and what was picked


@dataclass(frozen=True)
class When:
    """A use that needs more than its command does."""

    says: str
    right: "Right"
    applies: Callable[[Campaign, Person, Options], bool]
    only_typed: bool = False  # no button of an action can be used in this way, only its command


@dataclass(frozen=True)
class Right:
    """A referee may always. The first three verdicts are for access `players`."""

    onlooker: Verdict
    player: Verdict
    purser: Verdict
    open: Verdict = "yes"  # for anyone else, while the access is `open`
    manage_server: bool = False  # is as good as being a referee
    when: tuple[When, ...] = ()

    def if_open(self, verdict: Verdict) -> "Right":
        return replace(self, open=verdict)

    @property
    def is_referees(self) -> bool:
        return self.purser == self.open == "no"

    @property
    def for_a_tap(self) -> "Right":
        return replace(self, when=tuple(when for when in self.when if not when.only_typed))

    def but(self, *when: When) -> "Right":
        return replace(self, when=(*self.when, *when))

    def verdict(self, game: Campaign, standing: Standing) -> Verdict:
        if standing == "referee" or (standing == "purser" and self.purser == "yes"):
            return "yes"
        if game.access == "open":
            return self.open
        return {"onlooker": self.onlooker, "player": self.player, "purser": self.purser}[standing]


LOOK = Right("yes", "yes", "yes")
JOIN = Right("asks", "asks", "asks")
PLAY = Right("no", "yes", "yes")
TRUSTED = Right("no", "asks", "yes")  # with the money and the clock
APPROVED = Right("no", "asks", "asks")
REFEREE = Right("no", "no", "no", open="no")
MANAGER = replace(REFEREE, manage_server=True)

CLOCK = TRUSTED.if_open("no")  # and the referee's own money
PRICE = TRUSTED.if_open("asks")  # so that no money comes from nothing


def standing_of(game: Campaign, person: Person) -> Standing:
    if game.is_referee(person):
        return "referee"
    if any(purser.id == person.id for purser in game.pursers):
        return "purser"
    return "player" if any(member.played_by(person) and not member.stand_in for member in game.crew) else "onlooker"


def judge(game: Campaign, right: Right, person: Person, options: Options, standing: Standing) -> tuple[Verdict, str]:
    """The strictest verdict for someone of this `standing` on what `person` wants, and the use that brought it."""
    verdict, use = right.verdict(game, standing), ""
    for when in right.when:
        stricter = when.right.verdict(game, standing)
        if VERDICTS.index(stricter) > VERDICTS.index(verdict) and when.applies(game, person, options):
            verdict, use = stricter, when.says
    return verdict, use


def given(right: Right, *names: str) -> When:
    """With any of these options."""

    def applies(game: Campaign, person: Person, options: Options) -> bool:
        return any(options.get(name) is not None for name in names)

    return When("with " + formatting.listing((f"`{name}`" for name in names), "or"), right, applies, only_typed=True)


def switched_on(right: Right, name: str) -> When:
    return When(f"with `{name}`", right, lambda game, person, options: bool(options.get(name)), only_typed=True)


FORCE = switched_on(REFEREE, "force")
SECRET = switched_on(REFEREE, "secret")


@dataclass(frozen=True)
class Privilege:
    """Something that a rule is about to do, which a command's right could not foresee.

    A rule only announces it, with `Scene.act_for` or `Scene.needs_referee`. The dispatcher allows or refuses it.
    """

    deed: str = ""  # for a referee alone, such as "arrest someone"
    character: Character | None = None  # or else a decision that is made for this character
    can_be_asked: bool = False  # a request that is approved grants it


def allow_all(privilege: Privilege) -> None:
    """Grant any privilege, as when finding out what a button would do for whoever may press it."""
