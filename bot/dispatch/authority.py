"""Make every check of who may do what. Commands, buttons and rules only declare what they need."""

from bot.dispatch.callers import Caller
from bot.storage.documents import Entry
from bot.storage.recent import Stored
from rules.basics.records import quick
from rules.basics.refusal import Refusal
from rules.campaign import rulebook
from rules.engine import rights, situations
from rules.engine.rights import Judgement, Options, Privilege, Right, Standing
from rules.state.people import Person


class TurnedAway(Refusal):
    """Refuse a user for who they are. The card has a Join button if they have no character."""

    could_join = False


@quick
class Authority:
    """Decide what one user may do in one campaign."""

    caller: Caller
    stored: Stored
    has_approval: bool = False  # their request is being approved, or planned before it is posted

    @property
    def is_referee(self) -> bool:
        """Tell whether the user is a referee. If the campaign cannot be read, Manage Server stands in for that."""
        return self.stored.game.is_referee(self.caller.person) or (
            self.stored.unreadable and self.caller.manages_server
        )

    def must_ask(self, right: Right, options: Options, deed: str) -> bool:
        """Tell whether a command or a button needs approval first. Refuse a user who may not even ask."""
        if self.is_referee or (right.manage_server and self.caller.manages_server):
            return False
        found = self._judge(right, options, rights.standing_of(self.stored.game, self.caller.person))
        if found.verdict != "no":
            return found.verdict == "asks"
        if found.situation:
            raise Refusal(
                f"{found.situation.says} Meanwhile, only the referee can {deed}. `/status` has what can be done.",
                code=found.situation.code,
            )
        for_a_player = self._judge(right, options, "player")
        if for_a_player.verdict != "no" or for_a_player.situation:
            raise TurnedAway(
                f"This game is for its players, so only they can {f'{deed} {found.use}'.strip()}. "
                "Press Join to ask for a character.",
                code="not_a_player",
            )
        deed = f"{deed} {for_a_player.use}".strip()
        raise _referees_only(deed + (", or anyone with Manage Server" if right.manage_server else ""))

    def pursers_may(self, right: Right, options: Options) -> bool:
        """Tell whether a purser could do what this user wants, and so can approve it."""
        return self._judge(right, options, "purser").verdict == "yes"

    def _judge(self, right: Right, options: Options, standing: Standing) -> Judgement:
        game = self.stored.game
        open_now = situations.holding_up(game, rulebook.of(game).situations)
        return rights.judge(game, right, self.caller.person, options, standing, open_now)

    def permit(self, privilege: Privilege) -> None:
        """Refuse if a running rule needs a privilege that this user lacks, such as acting for another's character."""
        if self.is_referee or (privilege.can_be_asked and self.has_approval):
            return
        character = privilege.character
        if not character:
            raise _referees_only(privilege.deed)
        player = f"{character.player.name} or the referee" if character.player else "the referee"
        raise TurnedAway(
            f"That is {character.name}'s call, so it is for {player} to make. Ask them.", code="not_your_character"
        )

    def require_referee(self, deed: str, or_manage_server: bool = False) -> None:
        """Refuse a user who is not a referee. `deed` completes the words "Only the referee can"."""
        if not self.is_referee and not (or_manage_server and self.caller.manages_server):
            raise _referees_only(deed)

    def require_among(self, people: tuple[Person, ...], deed: str) -> None:
        """Refuse a user who is neither a referee nor one of these people."""
        if not any(self._is_caller(person) for person in people):
            self.require_referee(deed)

    def require_sight_of(self, entry: Entry | None) -> Entry:
        """Return a log entry, unless it is someone else's secret. A missing one gets the same refusal."""
        if entry and (not entry.secret or self.is_referee or self._is_caller(entry.actor)):
            return entry
        raise _referees_only("see a secret")

    def require_undo_of(self, entry: Entry) -> None:
        """Refuse to let a player undo another user's change, or any that threw dice."""
        if self.is_referee:
            return
        if not self._is_caller(entry.actor):
            raise Refusal(
                f"The latest change, entry {entry.number}, is not yours. Ask the referee to undo it.",
                code="undo_not_yours",
            )
        if entry.report.throws:
            raise Refusal(
                f"Entry {entry.number} rolled dice, so only the referee can undo it. Ask them.", code="undo_rolled_dice"
            )

    def require_thread_free(self, thread: str) -> None:
        """Refuse to take a thread away from a campaign that it shares, unless the user is its referee."""
        game = self.stored.game
        if self.stored.channel != thread and not game.is_referee(self.caller.person):
            raise Refusal(
                f"That thread belongs to {game.title}. Use another channel, or ask its referee.",
                code="thread_taken",
            )

    def _is_caller(self, person: Person | None) -> bool:
        return person is not None and person.id == self.caller.person.id


def _referees_only(deed: str) -> Refusal:
    return TurnedAway(f"Only the referee can {deed}. Ask them; `/status` says who they are.", code="referee_only")
