"""Read the crew's roles, and work out their salaries."""

import re
from typing import get_args

from rules.core import editions, formatting, limits, parsing
from rules.core.refusal import Refusal
from rules.core.state.campaign import Campaign
from rules.core.state.money import Bill
from rules.core.state.people import Character, Post, Role

ROLES: tuple[Role, ...] = get_args(Role)
_OTHER_NAMES = {"astrogator": "navigator", "doctor": "medic", "medical": "medic", "gunnery": "gunner"}


def monthly(game: Campaign, member: Character) -> int:
    """Return a character's salary: the one that was typed, or else what the edition pays for their roles."""
    return editions.of(game).salary(game, member) if member.salary is None else member.salary


def bills(game: Campaign) -> list[Bill]:
    """List a month's salary bills. A character in prison or the brig is not paid."""
    paid = [(member, monthly(game, member)) for member in game.crew if not member.imprisoned]
    return [Bill(f"{member.name}'s salary", amount, "salaries", member.id) for member, amount in paid if amount]


def revise_posts(member: Character, roles: str | None, skill: int | None) -> tuple[Post, ...]:
    """Return a character's posts after applying the typed roles and skill.

    `roles` is text such as "pilot" or "pilot 2, navigator 1". `skill` is the level for any role typed without one.
    """
    if roles is None:
        if skill is not None and len(member.posts) != 1:
            raise Refusal(
                "A skill belongs to one role. Give both, as in `role:pilot 2, navigator 1`.",
                code="skill_needs_one_role",
            )
        return member.posts if skill is None else (Post(member.posts[0].role, skill),)
    if parsing.means_none(roles):
        return ()
    text = re.sub(r"\band\b|[-,;/+&():]", " ", parsing.fold(roles))
    if not re.fullmatch(r"(?: *[a-z]+\b *[0-9]{0,2}| *[a-z]+[0-9]{1,2})+ *", text):
        raise Refusal(
            f"{parsing.quote(roles)} is not a role. Type it like pilot, or pilot 2, navigator 1.", code="unknown_role"
        )
    posts = []
    for name, level in re.findall(r"([a-z]+) *([0-9]*)", text):
        role = parsing.choice(_OTHER_NAMES.get(name, name), ROLES, "a role")
        levels = (parsing.whole(level, "A skill", 0, limits.SKILL) if level else None, skill, member.skill_as(role), 1)
        posts.append(Post(role, next(level for level in levels if level is not None)))
    if len(posts) > 2 or len({post.role for post in posts}) < len(posts):
        raise Refusal("A character can hold two different roles at most. Name one or two.", code="too_many_roles")
    return tuple(posts)


def posts_in_words(member: Character) -> str:
    """Describe a character's roles and skills, as in "pilot 2 and navigator 1"."""
    return formatting.listing(f"{post.role} {post.skill}" for post in member.posts)
