"""Build the card of a character's sheet, and its controls."""

from collections.abc import Sequence

from bot.cards import buttons, taps
from bot.cards.card import ITEMS, Card, next_step, selects_of
from bot.cards.controls import Button, stamped
from bot.cards.decisions import own_blocks
from rules.basics import formatting
from rules.basics.records import replace
from rules.engine import editions
from rules.engine.controls import Item
from rules.engine.scene import Scene
from rules.engine.steps import Line, Step, levels
from rules.engine.terms import stamp_of
from rules.gear import handling, holdings
from rules.health import recovery, training, treatment
from rules.money import salaries
from rules.people import called_checks, characteristics, characters, skill_checks, skills, wounds
from rules.people.called_checks import CalledCheck
from rules.ship import crew_edits, life_support
from rules.state.campaign import Campaign
from rules.state.people import Character

_ACTIONS = (treatment.TREAT, treatment.HOSPITAL, *crew_edits.WALKS, training.TRAIN, handling.PART_WITH)
CALLS_SHOWN = 3  # the most called checks that a sheet has buttons for, newest first


def card(game: Campaign, scene: Scene, member: Character) -> Card:
    """Make the card with all of a character's sheet."""
    player = f"played by {member.player.name}" if member.player else "with no player"
    about = [characters.whereabouts(game, member), player, *life_support.traits(member)]
    steps: list[Step] = [
        Line(f"{member.name} is {', '.join(about)}."),
        levels(scores_in_words(game, member), "Characteristics"),
    ]
    steps.append(levels(skills.in_words(member) or "none yet", "Skills"))
    pay, records = salaries.monthly(game, member), [game.world_name(record.world) for record in member.records]
    lines = {
        "Health": _health(game, member),
        "Studying": member.study and training.in_words(game, member, member.study),
        "Gear": "; ".join(
            holdings.describe(item, game.world if game.is_here(member) else None) for item in member.gear
        ),
        "Careers": member.careers and f"{_careers(member)}; joined at {member.age}",
        "Role": member.roles and formatting.listing(member.roles),
        "Pay": pay and f"{formatting.credits(pay)} a month",
        "Wallet": (member.wallet or game.open_books) and formatting.credits(member.wallet),
        "Pension": member.pension and f"{formatting.credits(salaries.pension(game, member))} a month",
        "Ship shares": member.ship_shares and f"{member.ship_shares}, which count towards `/ship buy`",
        "Shares": member.shares and f"{member.shares:,} of {sum(each.shares for each in game.crew):,}",
        "Criminal record": records and f"at {formatting.listing(records)}",
        "Notes": member.notes,
    }
    steps += [Line(str(text), label) for label, text in lines.items() if text]
    if not member.skills:
        steps.append(next_step("`/crew import` reads a whole sheet, and `/crew edit skills:` takes a list."))
    controls = [
        *taps.lasting(game, scene, *(() if member.dead else _ACTIONS), about=member.id),
        *([buttons.SHOP_FOR.about(member.id)] if game.world and characters.at_hand(game, member) else []),
        *check_selects(game, scene, member),
    ]
    theirs: Sequence[CalledCheck | training.StudyDue] = (
        *reversed(CalledCheck.open_in(game)),
        *training.StudyDue.open_in(game),
    )
    called = [each for each in theirs if each.whose == member.id][:CALLS_SHOWN]
    title = f"{member.name}, {characteristics.upp(member.characteristics)}"
    return Card(title, [*steps, *own_blocks(game, scene, called)], buttons=controls)


def _careers(member: Character) -> str:
    return ", ".join(f"{each.career} {each.terms}{f' ({each.title})' if each.title else ''}" for each in member.careers)


def scores_in_words(game: Campaign, member: Character) -> str:
    """List the characteristics with their modifiers, as in "STR 7 (+0), END 2 of 8 (-2)"."""
    told = []
    for name, full in vars(member.characteristics).items():
        now = getattr(member.scores, name)
        if full or name != "PSI":
            told.append(
                f"{name} {now}{f' of {full}' if now < full else ''} ({editions.of(game).people.modifier(now):+})"
            )
    return ", ".join(told)


def _health(game: Campaign, member: Character) -> str:
    if not member.wounds or member.dead:
        return ""
    points = recovery.points_a_day(game, wounds.woken(member))
    outlook = (
        f"heals {points} a day"
        if points
        else "does not heal without treatment"
        if member.is_serious
        else "does not heal"
    )
    return f"{wounds.IN_WORDS[member.condition]}, and {outlook}"


def check_selects(game: Campaign, scene: Scene, member: Character) -> list[Button]:
    """Make the selects of a character's skills, best first. The characteristics fill any room in the last."""
    if member.dead:
        return []
    known = skills.levels(member)
    names = sorted(known, key=lambda name: -known[name])
    names += characteristics.SIX[: -len(names) % ITEMS] if names else characteristics.SIX
    items = [_check_item(game, scene, member, name) for name in names]
    return selects_of(buttons.CHECK_A_SKILL.about(member.id), items, "More skills…")


def _check_item(game: Campaign, scene: Scene, member: Character, name: str) -> Item:
    """Make the line that checks one skill, stamped with the odds that it states."""
    check = skill_checks.read(game, name)
    stamp = stamp_of(called_checks.plan(game, scene, member, check).record)
    odds = skill_checks.chance_in_words(game, member, called_checks.as_called_for(game, member, check))
    return Item(stamped(name, stamp), name, odds)


def picker(game: Campaign) -> list[Button]:
    """Make the select that opens a character's sheet, with the players' characters first."""
    members = sorted(game.crew, key=lambda member: member.player is None)[:ITEMS]
    items = tuple(Item(str(member.id), member.name, formatting.listing(member.roles or [""])) for member in members)
    return [replace(buttons.OPEN_A_SHEET, items=items)] if items else []
