"""Build the private card of a character who is being made."""

from bot.cards import buttons
from bot.cards.card import Block, Card, selects_of
from rules.basics.records import replace
from rules.careers import choices, joining, table, throws
from rules.engine.controls import Item
from rules.engine.steps import Heading, Line, Step, aside, levels
from rules.engine.terms import stamp_of
from rules.people import characteristics
from rules.state.campaign import Campaign
from rules.state.life import Life

_ASKED = {
    "schooling": "Where did they get their schooling?",
    "career": "Which career? Each line of the menu has its odds.",
    "rejected": "What now?",
    "training": "Throw for a skill, on which table?",
    "done": "This life is ready to send.",
}
_AFTER_A_TERM = {
    "free": "Another term, or muster out?",
    "forced": "They must stay on",
    "refused": "The service does not keep them on.",
}
_SELECTS = {"school": "Schooling…", "career": "Try for a career…", "leave": "Muster out, taking benefits…"}


def token_of(life: Life) -> str:
    """Name a life as it stands, so that a button on an earlier card of it is refused."""
    return stamp_of(life.sheet.name, life.stage, [thrown.faces for thrown in life.throws])


def card(game: Campaign, life: Life) -> Card:
    """Make the card with what has just happened, the sheet so far, and the next choice with its odds."""
    sheet, token = life.sheet, token_of(life)
    steps: list[Step] = [Line(" ".join(life.news))] if life.news else []
    steps.append(levels(", ".join(f"{name} {getattr(sheet.characteristics, name)}" for name in characteristics.SIX)))
    lines = {"Skills": joining.best_skills(sheet), "Has": joining.belongings(life)}
    steps += [levels(text, label) for label, text in lines.items() if text]
    offered = choices.of(game, life)
    question = _ASKED.get(life.stage) or _AFTER_A_TERM[life.next_term]
    asked: list[Step] = [Line(told, each.label) for each in offered if not each.value and (told := each.prospect())]
    is_before_a_term = life.stage in ("career", "rejected") or any(each.key == "stay" for each in offered)
    if is_before_a_term and (ageing := throws.ageing_in_words(life)):
        asked.append(Line(ageing, "After another term"))
    if not life.terms and life.stage == "schooling":
        asked.append(aside(f"{table.whose(game)} careers are used. `/crew create` with this name comes back here."))
    asked = [Heading(question), *asked] if asked else [Line(question)]  # a heading over nothing is not drawn
    blank = buttons.CHOOSE_IN_LIFE.about(token)
    controls = [replace(blank, key=each.key, label=each.label) for each in offered if not each.value]
    controls += [] if offered else [replace(blank, key="finish", label="Send it")]
    for key, label in _SELECTS.items():
        items = [Item(each.value, each.label, each.prospect()) for each in offered if each.key == key and each.value]
        controls += selects_of(replace(blank, key=key, label=label), items, "More careers…")
    is_serving = life.stage in ("training", "term over")
    title = ", ".join(
        filter(
            None, (sheet.name, f"age {sheet.age}", (life.service.title or life.service.career) if is_serving else "")
        )
    )
    return Card(title, [*steps, Block(asked, controls)], buttons=[buttons.GIVE_UP_A_LIFE.about(token)], private=True)
