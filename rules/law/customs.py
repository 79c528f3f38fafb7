"""Take cargo through starport customs, following the steps in `/help customs`."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from rules.basics import formatting
from rules.basics.formatting import percent
from rules.basics.records import replace
from rules.dice import checks
from rules.engine.actions import Action, Control, Tap
from rules.engine.controls import Style
from rules.engine.decisions import Prompt
from rules.engine.rights import PLAY
from rules.engine.scene import Scene
from rules.engine.situations import INSPECTION
from rules.engine.steps import Line
from rules.engine.sums import Sum
from rules.engine.terms import Repost, Terms
from rules.law import arrest, odds, throws
from rules.law.bribery import Bribing
from rules.law.declarations import Presentation, declare, warn_of_trouble
from rules.law.inspections import BribeDecision
from rules.law.odds import Prospect
from rules.law.throws import Bribe, Conditions, Finding
from rules.people import characters
from rules.ship import cargo
from rules.state.campaign import Campaign
from rules.state.people import Character
from rules.state.vessel import Declared, Direction, Inspection, Lot, LotState
from rules.state.world import World

# Where a lot ends up, by its direction and by whether it cleared.
FATES: dict[tuple[Direction, bool], LotState] = {
    ("import", True): "landed",
    ("import", False): "blocked",
    ("export", True): "aboard",
    ("export", False): "impounded",
}
_AFTER_A_LOSS: dict[Direction, str] = {
    "import": "A blocked lot stays in the hold. It cannot be sold here, but can be tried on another world.",
    "export": "The port keeps an impounded lot. Only the referee can release it, with `/cargo edit`.",
}


@dataclass(frozen=True)
class Presenting(Terms):
    """State which lots go before customs, the odds of getting them through, and what is paid if they land."""

    direction: Direction
    lots: tuple[tuple[Declared, float], ...]  # each with its tons
    prospects: tuple[Prospect, ...]  # those of the named presenter, or else of everyone whom a tap could send
    due: tuple[Sum, ...]
    presentation: Presentation = field(compare=False)

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        game, inspection = declare(game, scene, self.presentation)
        return _present(game, scene, inspection)

    def sums(self) -> Sequence[Sum]:
        return self.due

    def details(self, game: Campaign) -> Sequence[Line]:
        lots = _lots_among(game, [declared for declared, _ in self.lots])
        told = odds.prospect_in_words(self.prospects[-1], self.direction)
        if len(self.prospects) > 1:
            told = f"{told}, at worst. Whoever taps sends their own character"
        return [Line(told, "Odds"), *(Line(cargo.describe(game, lot), lot.name) for lot in lots)]


def plan(game: Campaign, scene: Scene, presentation: Presentation) -> Terms:
    """Plan to present the waiting lots to customs. If an inspection or a boarding is open, show that again."""
    if game.inspection:
        boarding = game.inspection.stage != "officer_offer"
        return Repost("The patrol comes first" if boarding else "Customs is waiting", game.inspection.pause)
    game, inspection = declare(game, scene.blank(), presentation)
    lots = _lots_among(game, inspection.lots)
    tons = {lot.id: lot.tons for lot in lots}
    if inspection.direction == "export":
        cargo.require_hold(game, sum(tons.values()), "The dockside cargo")
    is_anyones = presentation.who is None and characters.has_crew(game)
    presenters = [each.id for each in characters.sent_by_taps(game)] if is_anyones else [inspection.presenter]
    conditions = {throws.conditions_of(game, replace(inspection, presenter=id)) for id in presenters}
    prospects = {odds.without_a_bribe(each, inspection.lots, game.visit.flagged) for each in conditions}
    return Presenting(
        direction=inspection.direction,
        lots=tuple((declared, tons.get(declared.lot or 0, 0)) for declared in inspection.lots),
        prospects=tuple(sorted(prospects, key=lambda each: each.risk)),
        due=_due(game, scene, inspection),
        presentation=presentation,
    )


def _lots_among(game: Campaign, declared: Sequence[Declared]) -> list[Lot]:
    ids = {each.lot for each in declared}
    return [lot for lot in game.cargo if lot.id in ids]


def _due(game: Campaign, scene: Scene, inspection: Inspection) -> tuple[Sum, ...]:
    """List what is paid if the lots of an inspection land."""
    landing = _lots_among(game, inspection.lots) if inspection.direction == "import" else []
    return scene.hooks.due_after_customs(game, landing)


def _present(game: Campaign, scene: Scene, inspection: Inspection) -> Campaign:
    """Play an inspection until its lots are settled, or the officer will hear a bribe."""
    game, inspection = _move_exempt_lots(game, scene, inspection)
    if not inspection.lots:
        return game
    conditions, presenter = throws.conditions_of(game, inspection), game.character(inspection.presenter)
    _introduce(game, scene, inspection, presenter)

    if game.visit.flagged:
        scene.say("skipped, as a patrol flagged the ship", "General check")
        scene.cite("flag")
    else:
        if conditions.house.general_admin == "on":
            scene.cite("general_admin")
        if scene.show(throws.general_check(scene.dice, conditions)).passed:
            return _wave_through(game, scene, inspection, _all_clear(game, inspection))
        if conditions.has_record:
            return _inspect(game, scene, inspection, conditions, presenter, "failed customs with a record here")

    thrown, mood = throws.officer(scene.dice)
    scene.show(thrown)
    if mood < checks.HEARS_AN_OFFER:
        return _inspect(game, scene, inspection, conditions, presenter)
    scene.headline(f"{presenter.name} is stopped by {_customs(game, inspection)}", "warning")
    scene.explain("The officer means to check every lot, but will hear an offer first.")
    return game.with_inspection(replace(inspection, mood=mood))


def _move_exempt_lots(game: Campaign, scene: Scene, inspection: Inspection) -> tuple[Campaign, Inspection]:
    """Land or load, with no dice, the lots that a house rule exempts. Return the inspection of the others."""
    facing = throws.facing_customs(game.house, inspection.lots)
    if exempt := tuple(lot for lot in inspection.lots if lot not in facing):
        scene.cite("customs")
        verb = "lands" if inspection.direction == "import" else "loads"
        title = f"{game.character(inspection.presenter).name} {verb} legal goods, with no customs to face"
        game = _wave_through(game, scene, replace(inspection, lots=exempt), title).with_visit(game.visit)
    return game, replace(inspection, lots=facing)


class OfficerOffer(BribeDecision):
    """Ask the presenter whether to submit to an inspection, or to bribe the officer who has stopped the cargo."""

    stage = "officer_offer"

    def prompt(self, game: Campaign) -> Prompt:
        failure = ", and any failure is an arrest" if game.house.refused_bribe == "arrest" else ""
        return self.ask_about_bribes(game, f"A refused bribe takes its number off each lot's check{failure}.")

    def prospect(self, game: Campaign, bribe: Bribe | None) -> Prospect:
        """Work out how the inspection may end, with this bribe or with none."""
        conditions, lots = throws.conditions_of(game, self.inspection), self.inspection.lots
        return odds.bribing(conditions, lots, bribe) if bribe else odds.submitting(conditions, lots)

    def colour(self, game: Campaign, bribe: Bribe | None) -> Style:
        """Return a control's colour from its risk of arrest. Only the first of the safest answers can be blue."""
        bribers = filter(None, (self.presenter(game), self.better_briber(game)))
        answers = [None, *(each for briber in bribers for each in self.bribes(game, briber))]
        safest = min(answers, key=lambda each: self.prospect(game, each).arrest)
        return odds.style_for(self.prospect(game, bribe).arrest, bribe == safest)

    def weigh(self, game: Campaign, bribe: Bribe) -> Control:
        merits = (*self.prospect(game, bribe).merits, -Fraction(bribe.prices[0]))
        return Control(style=self.colour(game, bribe), merits=merits)

    def terms_of(self, game: Campaign, scene: Scene, briber: Character, bribe: Bribe, base: World | None) -> Terms:
        arrest, due = self.prospect(game, bribe).arrest, _due(game, scene, self.inspection)
        return BribingAnOfficer(briber.id, bribe, briber, arrest, due, self.inspection)


def _submit_controls(game: Campaign, decision: OfficerOffer) -> list[Control]:
    return [Control(style=decision.colour(game, None), merits=(*decision.prospect(game, None).merits, 0))]


@dataclass(frozen=True)
class Submitting(Terms):
    """State the odds of an inspection with no bribe, and what is paid if its lots land."""

    odds: Prospect
    due: tuple[Sum, ...]
    inspection: Inspection = field(compare=False)

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        inspection = self.inspection
        presenter = game.character(inspection.presenter)
        return _inspect(game, scene, inspection, throws.conditions_of(game, inspection), presenter)

    def sums(self) -> Sequence[Sum]:
        return self.due

    def prospect(self, game: Campaign) -> str:
        return odds.prospect_in_words(self.odds, self.inspection.direction)


def _submit(game: Campaign, scene: Scene, tap: Tap[OfficerOffer]) -> Terms:
    """Submit to the inspection, with no bribe."""
    scene.act_for(tap.about.presenter(game))
    inspection = tap.about.inspection
    return Submitting(tap.about.prospect(game, None), _due(game, scene, inspection), inspection)


SUBMIT = Action("inspect", "Submit", PLAY.even_in(INSPECTION), _submit, _submit_controls, OfficerOffer)


@dataclass(frozen=True)
class BribingAnOfficer(Bribing):
    """State a bribe to a customs officer, with the risk of arrest and what is paid if the lots land."""

    arrest: Fraction
    due: tuple[Sum, ...]
    inspection: Inspection = field(compare=False)

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        """Offer the bribe. If it is refused, throw for a report and inspect the lots with a penalty."""
        briber, inspection = self.briber, self.inspection
        game, taken = self.offer(game, scene)
        if taken:
            title = f"{briber.name} bribes the cargo through {_customs(game, inspection)}"
            return _wave_through(game, scene, inspection, title)
        charge = "offered a bribe that was reported" if scene.show(throws.report_check(scene.dice)).passed else None
        conditions = replace(throws.conditions_of(game, inspection), refused_level=self.bribe.level)
        return _inspect(game, scene, inspection, conditions, briber, charge)

    def sums(self) -> Sequence[Sum]:
        return *super().sums(), *self.due

    def prospect(self, game: Campaign) -> str:
        return super().prospect(game) + (f"; {percent(self.arrest)} arrest" if self.arrest else "")


def _inspect(
    game: Campaign,
    scene: Scene,
    inspection: Inspection,
    conditions: Conditions,
    liable: Character,
    charge: str | None = None,
) -> Campaign:
    """Check each lot, and then arrest `liable` if a `charge` was passed in or a lot brings one."""
    findings = [throws.check_lot(scene.dice, conditions, lot) for lot in inspection.lots]
    for lot, finding in zip(inspection.lots, findings, strict=True):
        game = _set_fate(game, inspection.direction, lot, finding.cleared)
        _show_finding(game, scene, inspection.direction, lot, finding)
        charge = charge or finding.charge
    game = _close_inspection(game, scene, inspection.direction)

    lost = [lot.name for lot, finding in zip(inspection.lots, findings, strict=True) if not finding.cleared]
    fate = FATES[inspection.direction, False]
    losses = f"{lost[0] if len(lost) == 1 else f'{len(lost)} of {len(findings)} lots'} {fate}" if lost else ""
    if lost and fate == "impounded" and game.here:
        scene.add_to_history(game.here, f"Impounded: {formatting.listing(lost)}")
    if lost:
        scene.explain(_AFTER_A_LOSS[inspection.direction])
    if not charge:
        stopped = f"{liable.name} has {losses} by {_customs(game, inspection)}"
        scene.headline(stopped if lost else _all_clear(game, inspection), "warning" if lost else "good")
        return game
    is_critical = any(finding.critical for finding in findings)
    why = " on a natural 2" if is_critical else f", with {losses}" if lost else ", though the cargo clears"
    scene.headline(f"{liable.name} is arrested by {_customs(game, inspection)}{why}", "bad")
    return arrest.take_into_custody(game, scene, liable, charge, conditions.law, inspection.admin_override(liable))


def _show_finding(game: Campaign, scene: Scene, direction: Direction, lot: Declared, finding: Finding) -> None:
    verdict: str = "cleared" if finding.cleared else FATES[direction, False]
    if finding.critical:
        verdict += " on a natural 2"
    if lot.illegal:
        verdict += ", though plainly illegal" if finding.cleared else ", as plainly illegal"
        verdict += ", whatever the dice" if game.house.contraband == "always" else ""
    scene.show(replace(finding.check, passed=finding.cleared, verdict=verdict, group="Lots"))
    if finding.ruling:
        scene.cite(finding.ruling)


def _wave_through(game: Campaign, scene: Scene, inspection: Inspection, title: str) -> Campaign:
    """Clear every lot without a check, and close the inspection."""
    for lot in inspection.lots:
        game = _set_fate(game, inspection.direction, lot, cleared=True)
    scene.headline(title, "good")
    names = formatting.listing(lot.name for lot in inspection.lots)
    scene.say(names, "Landed" if inspection.direction == "import" else "Loaded")
    if inspection.direction == "import" and not game.open_books and game.cash is not None:
        scene.hint("The referee enters any sale with `/money add`.")
    return _close_inspection(game, scene, inspection.direction)


def _set_fate(game: Campaign, direction: Direction, declared: Declared, cleared: bool) -> Campaign:
    """Move a lot to where its result sends it, and mark it as having been through customs, even if it failed."""
    for lot in game.cargo:
        if lot.id == declared.lot:
            game = game.with_lot(replace(lot, where=FATES[direction, cleared], cleared=True, left_at=None))
    return game


def _close_inspection(game: Campaign, scene: Scene, direction: Direction) -> Campaign:
    """Settle whatever was waiting for customs, such as a sale, and end the inspection."""
    for settle in scene.hooks.after_customs:
        game = settle(game, scene)
    if direction == "export":
        scene.reach("in the hold")
    elif game.open_books:
        scene.reach("import")
    else:
        scene.reach("import", "leaving")
    # A patrol's flag lasts for the visit. With no world the visit never ends, so clear the flag here.
    return game.with_inspection(None).with_visit(game.visit if game.world else replace(game.visit, flagged=False))


def _customs(game: Campaign, inspection: Inspection) -> str:
    """Name the customs post for a title."""
    return f"customs{game.at_this_world()} (law {inspection.law})"


def _all_clear(game: Campaign, inspection: Inspection) -> str:
    """Word the title of an inspection that every lot has passed."""
    lots = inspection.lots
    what = lots[0].name if len(lots) == 1 and lots[0].lot else formatting.count(len(lots), "lot")
    way = "in" if inspection.direction == "import" else "out"
    return f"{game.character(inspection.presenter).name} gets {what} {way} through {_customs(game, inspection)}"


def _introduce(game: Campaign, scene: Scene, inspection: Inspection, presenter: Character) -> None:
    """Say who presents how many lots, and warn of criminal records and illegal cargo."""
    papers = ", on forged papers" if inspection.forged else ""
    tell = scene.say if inspection.forged else scene.detail  # the title names the presenter too
    tell(
        f"{presenter.name} presents {formatting.count(len(inspection.lots), 'lot')} for {inspection.direction}{papers}."
    )
    if inspection.direction == "import" and any(lot.through for lot in cargo.in_hold(game)) and not game.open_books:
        scene.cite("through")
    warn_of_trouble(game, scene, [lot.name for lot in inspection.lots if lot.illegal], presenter)
