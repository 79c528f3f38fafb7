"""Test a kind of choice that is stored as a question, with a select and a form."""

from rules.campaign import rulebook
from rules.engine.actions import Action, Control, always, plain
from rules.engine.controls import Answer, Field, Item
from rules.engine.decisions import Prompt, Question
from rules.engine.rights import PLAY
from rules.engine.rulebook import Rulebook
from rules.engine.sums import Sum
from rules.money import purse


class Tip(Question):
    kind = "tip"

    def prompt(self, game):
        return Prompt(f"Tip the {self.question.about}?", about=self.question.about)


def pay(game, scene, tap):
    scene.headline(f"Tipped the {tap.about.question.about}")
    return purse.pay(game, scene, int(tap.answer.field("amount") or tap.picked.value), "Tip", "other")


FORM = Control(form=(Field("amount", "How much"), Field("memo", "Why", required=False)))
SELECT = Control.select([Item("5", "Five"), Item("50", "Fifty")])
TIPPING = Rulebook(
    actions=(
        Action("tip", "Tip", PLAY, plain(pay, Sum("Tip", -1_000)), always(FORM), Tip),
        Action("usual", "The usual", PLAY, plain(pay, Sum("Tip", -50)), always(SELECT), Tip),
    ),
    decisions=(Tip,),
)


def with_tips(monkeypatch):
    """Make `/log note` open a question of a tip for each word."""

    def note(game, scene, text, pin, audience):
        scene.headline("Tips")
        for word in text.split():
            game = Tip.ask(game, scene, word)
        return game

    monkeypatch.setattr(rulebook, "SUBJECTS", (*rulebook.SUBJECTS, TIPPING))
    monkeypatch.setattr("rules.campaign.setup.note", note)


async def test_one_action_opens_several_and_each_is_answered_by_itself(trader, monkeypatch):
    with_tips(monkeypatch)
    opened = await trader("/log note text:porter cook\n= buttons tip")
    assert opened.selects == {"usual": ["Five", "Fifty"]}
    await trader("""
        pick usual fi
        = refused not_a_choice
        pick usual fif
        = shows porter
        = state.questions.0.about "cook"
        = cash 149950
        pick usual five
        = refused choice_settled
        /status
    """)
    assert (await trader("press tip\n= private")).form == ["amount", "memo"]
    await trader("""
        fill memo:thanks
        = refused missing_field
        fill amount:7
        = shows cook
        = cash 149943
        = state.questions []
    """)


async def test_a_select_takes_only_its_own_values(trader, monkeypatch):
    with_tips(monkeypatch)
    select = (await trader("/log note text:porter")).card.controls[1]
    job = trader.session.registry.button_job(select.id, Answer(values=("-999",)))
    assert (await trader.session.dispatcher.run(trader.session.caller, job)).refused


async def test_the_cargo_form_is_filled_in_the_terminal(trader):
    await trader('/cargo form\nfill text:Silk, 2 | Ore, 3\n= cargo.Ore "aboard"')


async def test_the_home_card_offers_the_most_prominent_steps_first(books):
    keys = [control.key for control in (await books("/status")).card.controls]
    assert keys.index("encounter") < keys.index("jump") < keys.index("market")
