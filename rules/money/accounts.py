"""Keep a bank account on each world, and let members of the Travellers' Aid Society reach them all."""

from rules.basics import formatting, limits
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine.scene import Scene
from rules.engine.sums import Sum
from rules.engine.terms import Plain, Terms
from rules.money import ledger, purse
from rules.state.campaign import Campaign
from rules.state.money import Account
from rules.state.world import World
from rules.worlds import ports

TAS_FEE = 1_000_000


def balance(game: Campaign, world: int | None) -> int:
    return sum(account.balance for account in game.accounts if account.world == world)


def outside_the_purse(game: Campaign) -> int:
    """Return the total that is in accounts or on its way by courier."""
    return sum(account.balance for account in game.accounts) + sum(transfer.amount for transfer in game.transfers)


def move(game: Campaign, scene: Scene, world: int, amount: int, memo: str) -> Campaign:
    """Add a signed amount to a world's account, and post it to the ledger. Every change to an account comes here."""
    new = ledger.within_limit(balance(game, world) + amount)
    name = ledger.world_account(world, game.world_name(world))
    ledger.post(game, scene, name, amount, memo, "transfer")
    scene.say(f"now {formatting.credits(new)}", name.shown)
    return with_balance(game, world, new)


def with_balance(game: Campaign, world: int, amount: int) -> Campaign:
    """Set the balance of the account on a world. An empty account is closed."""
    others = tuple(account for account in game.accounts if account.world != world)
    return replace(game, accounts=(*others, Account(world, amount)) if amount else others)


def positive(amount: int) -> int:
    """Return the amount, or refuse it if it is not above zero."""
    if amount <= 0:
        raise Refusal("The amount must be more than Cr0. Give one, without a minus sign.", code="amount_not_positive")
    return amount


def require_bank(game: Campaign, amount: int) -> World:
    """Return the world where the ship can bank. Refuse if it is at none, or if the amount is not above zero."""
    positive(amount)
    ports.require_in_system(game)
    if not game.world:
        raise Refusal(
            "Accounts are kept on worlds, and the ship is at none. Add one with `/world add`.", code="not_at_a_world"
        )
    return game.world


def require_room(game: Campaign, world: int, amount: int) -> None:
    """Refuse an amount that would make too many accounts or too large a balance.

    Money on its way by courier counts too, because its arrival happens on the clock and cannot be refused.
    """
    worlds = {world, *(account.world for account in game.accounts), *(transfer.world for transfer in game.transfers)}
    limits.require_room(len(worlds), limits.ACCOUNTS, "accounts", "Empty one with `/money withdraw`.")
    coming = sum(transfer.amount for transfer in game.transfers if transfer.world == world)
    ledger.within_limit(balance(game, world) + coming + amount)


def deposit(game: Campaign, scene: Scene, amount: int) -> Campaign:
    """Move money from the purse to this world's account."""
    purse.require_tracked(game)
    world = require_bank(game, amount)
    purse.require(game, amount, "That deposit", "Deposit less.")
    require_room(game, world.id, amount)
    scene.headline(f"{scene.doer} banks money at {world.label}")
    game = purse.pay(game, scene, amount, "Deposit", "transfer")
    return move(game, scene, world.id, amount, "Deposit")


def at_hand(game: Campaign) -> list[Account]:
    """List the accounts within reach: this world's first, and then all others for a Society member at port A or B."""
    everywhere = game.tas_member and game.world is not None and game.world.port in ports.MAIN_PORTS
    accounts = [account for account in game.accounts if everywhere or account.world == game.here]
    return sorted(accounts, key=lambda account: account.world != game.here)


def withdraw(game: Campaign, scene: Scene, amount: int) -> Campaign:
    """Move money to the purse from the accounts within reach, starting with this world's."""
    purse.require_tracked(game)
    world = require_bank(game, amount)
    accounts = at_hand(game)
    if amount > (available := sum(account.balance for account in accounts)):
        raise Refusal(
            f"{formatting.credits(available)} is at hand at {world.label}. `/money show` lists every account.",
            code="not_enough_at_hand",
        )
    scene.headline(f"{scene.doer} draws on the account at {world.label}")
    wanted = amount
    for account in accounts:
        if taken := min(wanted, account.balance):
            game = move(game, scene, account.world, -taken, "Withdrawal")
            wanted -= taken
    return purse.receive(game, scene, amount, "Withdrawal", "transfer")


def plan_to_join_tas(game: Campaign, scene: Scene) -> Terms:
    """Plan to pay the fee to join the Travellers' Aid Society."""
    if game.tas_member:
        raise Refusal(
            "The ship has a member already. `/money withdraw` reaches every account at ports A and B.",
            code="already_a_member",
        )
    purse.require(game, TAS_FEE, "Joining the Travellers' Aid Society")
    return Plain(_join_tas, (Sum("The Society's fee", -TAS_FEE),))


def _join_tas(game: Campaign, scene: Scene) -> Campaign:
    scene.headline(f"{scene.doer} joins the Travellers' Aid Society", "good")
    scene.say("At any port A or B, `/money withdraw` now reaches every account, free.")
    return replace(purse.pay(game, scene, TAS_FEE, "Travellers' Aid Society", "other"), tas_member=True)
