"""Take cargo through starport customs, following the steps in `/help customs`."""

from dataclasses import replace
from fractions import Fraction

from rules.core import checks, formatting
from rules.core.actions import Action, Control, Tap
from rules.core.controls import Style
from rules.core.decisions import Prompt
from rules.core.formatting import percent
from rules.core.rights import PLAY
from rules.core.scene import Scene
from rules.core.situations import INSPECTION
from rules.core.state.campaign import Campaign
from rules.core.state.people import Character
from rules.core.state.vessel import Declared, Direction, Inspection, LotState
from rules.core.state.world import World
from rules.law import advice, arrest, bribery, odds, throws
from rules.law.declarations import Presentation, declare, warn_of_trouble
from rules.law.inspections import BribeDecision
from rules.law.odds import Prospect
from rules.law.throws import Bribe, Conditions, Finding
from rules.ship import cargo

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


def present(game: Campaign, scene: Scene, presentation: Presentation) -> Campaign:
    """Present the waiting lots to customs, and play on until they are settled or the officer will hear a bribe.

    If an inspection or a boarding is open already, show that again instead.
    """
    if game.inspection:
        boarding = game.inspection.stage != "officer_offer"
        scene.repost("The patrol comes first" if boarding else "Customs is waiting", game.inspection.pause)
        return game
    game, inspection = declare(game, scene, presentation)
    if inspection.direction == "export":
        declared = {item.lot for item in inspection.lots}
        cargo.require_hold(game, sum(lot.tons for lot in game.cargo if lot.id in declared), "The dockside cargo")
    game, inspection = _move_exempt_lots(game, scene, inspection)
    if not inspection.lots:
        return game
    conditions, presenter = throws.conditions_of(game, inspection), game.character(inspection.presenter)
    _introduce(game, scene, inspection, presenter)
    if scene.is_rehearsal:
        _state_the_stakes(game, scene, inspection, is_named=presentation.who is not None)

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


def _state_the_stakes(game: Campaign, scene: Scene, inspection: Inspection, is_named: bool) -> None:
    """Add the lots and the odds to the action's terms. With no presenter named, give the odds for whoever may tap."""
    declared = {item.lot for item in inspection.lots}
    lots = [lot for lot in game.cargo if lot.id in declared]
    for lot in lots:
        scene.stake(cargo.describe(game, lot), lot.name)
    if lots and not is_named and game.world and game.world.law == inspection.law:
        scene.stake(advice.odds_of_a_tap(game, lots, inspection.direction), "Odds")
    else:
        prospect = odds.without_a_bribe(throws.conditions_of(game, inspection), inspection.lots, game.visit.flagged)
        scene.stake(odds.prospect_in_words(prospect, inspection.direction), "Odds")


class OfficerOffer(BribeDecision):
    """Ask the presenter whether to submit to an inspection, or to bribe the officer who has stopped the cargo."""

    stage = "officer_offer"

    def prompt(self, game: Campaign) -> Prompt:
        failure = ", and any failure is an arrest" if game.house.refused_bribe == "arrest" else ""
        return self.ask_presenter(
            game, self.notes_on_bribes(game, f"A refused bribe takes its level off each lot's check{failure}.")
        )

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
        prospect = self.prospect(game, bribe)
        risk = f"; {percent(prospect.arrest)} arrest" if prospect.arrest else ""
        merits = (*prospect.merits, -Fraction(bribe.prices[0]))
        return Control(prospect=odds.bribe_in_words(bribe) + risk, style=self.colour(game, bribe), merits=merits)

    def offer(self, game: Campaign, scene: Scene, briber: Character, bribe: Bribe, base: World | None) -> Campaign:
        return bribe_officer(game, scene, self.inspection, briber, bribe)


def _submit_controls(game: Campaign, decision: OfficerOffer) -> list[Control]:
    prospect = decision.prospect(game, None)
    in_words = odds.prospect_in_words(prospect, decision.inspection.direction)
    return [Control(prospect=in_words, style=decision.colour(game, None), merits=(*prospect.merits, 0))]


def _submit(game: Campaign, scene: Scene, tap: Tap[OfficerOffer]) -> Campaign:
    """Submit to the inspection, with no bribe."""
    inspection, presenter = tap.about.inspection, tap.about.presenter(game)
    scene.act_for(presenter)
    return _inspect(game, scene, inspection, throws.conditions_of(game, inspection), presenter)


SUBMIT = Action("inspect", "Submit", PLAY.even_in(INSPECTION), _submit, _submit_controls, OfficerOffer)


def bribe_officer(game: Campaign, scene: Scene, inspection: Inspection, briber: Character, bribe: Bribe) -> Campaign:
    """Offer the officer a bribe. If it is refused, throw for a report and inspect the lots with a penalty."""
    game, taken = bribery.offer(game, scene, briber, bribe)
    if taken:
        return _wave_through(
            game, scene, inspection, f"{briber.name} bribes the cargo through {_customs(game, inspection)}"
        )
    reported = scene.show(throws.report_check(scene.dice)).passed
    conditions = replace(throws.conditions_of(game, inspection), refused_level=bribe.level)
    return _inspect(
        game, scene, inspection, conditions, briber, "offered a bribe that was reported" if reported else None
    )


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
    for settle in scene.rulebook.after_customs:
        game = settle(game, scene)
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
