"""Print a card in colour."""

from rich.console import Console
from rich.panel import Panel
from rich.text import Text

from bot.cards import text
from bot.cards.buttons import MORE_CHOICES
from bot.cards.controls import Button
from bot.terminal.session import Reply
from rules.engine.steps import Heading, Line, Step

BORDERS = {"good": "green", "bad": "red", "warning": "yellow", "plain": "blue"}
ROLES = {"text": "", "label": "bold", "code": "cyan", "verdict": "italic", "time": "dim"}
LINE_STYLES = {"warning": "yellow", "aside": "dim", "struck": "strike dim"}


def _line(step: Step) -> Text:
    """Return a step as a line of coloured text."""
    line = Text.assemble(*((words, ROLES[role]) for words, role in text.spans(step)))
    line.style = LINE_STYLES.get(step.style, "") if isinstance(step, Line) else ""
    return Text("\n") + line if isinstance(step, Heading) else line


def _control(button: Button) -> Text:
    """Show a control as what to type to use it, followed by its label. A select's prices get a line each."""
    if button.items:
        labels = ", ".join(item.label for item in button.items)
        priced = "".join(f"\n  {item.label}: {item.detail}" for item in button.items)
        lines = priced if any("Cr" in item.detail for item in button.items) else f" {labels}"
        return Text.assemble((f" pick {button.key} ", "reverse"), f" {button.label}:{lines}")
    return Text.assemble((f" press {button.key} ", "reverse"), f" {button.label}")


def show(console: Console, reply: Reply) -> None:
    """Print a reply in a panel, with its controls and saved files. A card with only a title takes one dim line."""
    card = reply.card
    if not (card.steps or card.footer or card.controls):
        console.print(Text(card.title, "dim"))
        return
    lines = [Text(card.title, f"bold {BORDERS[card.tone]}")]
    for heading, steps in text.sections(card.steps):
        lines += map(_line, [Heading(heading), *steps] if heading else steps)
    if card.controls or card.form or reply.files:
        lines.append(Text(""))
    lines += [_control(button) for button in card.controls if button.kind != MORE_CHOICES.kind]
    if card.form:
        lines.append(Text.assemble((" fill ", "reverse"), *(f" {field.name}:" for field in card.form.fields)))
    lines += [Text(f"Saved {path}", "cyan") for path in reply.files]
    audience = "only you see this" if card.private else " ".join(f"@{person.name}" for person in card.ping)
    console.print(
        Panel(
            Text("\n").join(lines),
            border_style=BORDERS[card.tone],
            title=Text(audience) if audience else None,
            title_align="right",
            subtitle=Text(card.footer) if card.footer else None,
            subtitle_align="right",
            width=min(console.width, 100),
        )
    )

    if card.notice:
        show(console, Reply(card.notice, [], []))
