"""Pass the turn from side to side, play the foes' turn, and end a fight when one side is down."""

from rules.basics import formatting
from rules.basics.records import replace
from rules.engine.scene import Scene
from rules.engine.steps import aside
from rules.fights import aftermath, attacks, sides
from rules.fights.attacks import BANDS, Blow
from rules.people import wounds
from rules.state.campaign import Campaign
from rules.state.fight import Stance

GIVE_UP_ON = 6  # or less


def spent(stance: Stance) -> Stance:
    """Return a stance after its turn, which ends any aim and the price of having dodged."""
    return replace(stance, has_turn=False, aims=False, dodged=0)


def spend(game: Campaign, id: int) -> Campaign:
    stances = tuple(spent(each) if each.id == id else each for each in sides.require_fight(game).stances)
    return sides.changed(game, stances=stances)


def moved(game: Campaign, bands: int) -> Campaign:
    """Change the range by some bands. Everyone loses their cover when it becomes close."""
    fight = sides.require_fight(game)
    band = BANDS[BANDS.index(fight.range) + bands]
    stances = tuple(replace(each, in_cover=False) for each in fight.stances) if band == "close" else fight.stances
    return sides.changed(game, range=band, stances=stances)


def _to_the_foes(game: Campaign, scene: Scene) -> Campaign:
    """Begin the foes' turn, unless it has begun. Any of the crew who have not acted pass."""
    fight, crew = sides.require_fight(game), {member.id for member in sides.crew(game)}
    if fight.turn == "foes":
        return game
    stances = tuple(spent(each) if each.id in crew and each.has_turn else each for each in fight.stances)
    return sides.changed(game, turn="foes", turn_opened=scene.position, stances=stances, foes_closed=False)


def _to_the_crew(game: Campaign, scene: Scene) -> Campaign:
    fight, standing = sides.require_fight(game), {member.id for member in sides.standing_crew(game)}
    foes = {foe.id for foe in fight.foes}
    stances = tuple(replace(each, has_turn=each.id in standing or each.id in foes) for each in fight.stances)
    return sides.changed(
        game, turn="crew", turn_opened=scene.position, stances=stances, foes_turns=fight.foes_turns + 1
    )


def _keep_their_nerve(game: Campaign, scene: Scene) -> tuple[Campaign, bool]:
    fight = sides.require_fight(game)
    if fight.nerve_thrown or 2 * len(sides.standing_foes(fight)) > len(fight.foes):
        return sides.changed(game, foes_gave_up=False), True
    holds = scene.show(scene.throw("The foes' nerve").at_least(GIVE_UP_ON + 1, "they fight on", "they give up")).passed
    return sides.changed(game, nerve_thrown=True, foes_gave_up=not holds), holds


def play_the_foes(game: Campaign, scene: Scene) -> Campaign:
    """Have each foe who stands attack one of the crew, after any throw for their nerve."""
    game, holds = _keep_their_nerve(_to_the_foes(game, scene), scene)
    if not holds:
        scene.headline("The foes give up", "good")
        scene.explain("The referee can end the fight, or have them go on.")
        return game
    fight, hits, someone_is_short = sides.require_fight(game), [], False
    for place, foe in enumerate(fight.foes):
        if not foe.conscious or not sides.stances(fight)[foe.id].has_turn or not (crew := sides.standing_crew(game)):
            continue
        if options := attacks.arms_of(game, foe, is_crew=False):
            game, points = attacks.strike(
                game, scene, Blow(foe, crew[(place + fight.foes_turns) % len(crew)], options[0])
            )
            hits.append(points is not None)
        someone_is_short |= not options
        game = spend(game, foe.id)
    if someone_is_short:
        game = sides.changed(moved(game, -1), foes_closed=True)
    deeds = [f"hit with {sum(hits)} of {formatting.count(len(hits), 'attack')}"] if hits else []
    deeds += ["close in"] if someone_is_short else []
    scene.headline(f"The foes {' and '.join(deeds) or 'have had their turn'}", "warning")
    return _to_the_crew(game, scene)


def play_a_round(game: Campaign, scene: Scene) -> Campaign:
    """Attack for each of the crew who has yet to act, at the foe who is most hurt, and then play the foes."""
    for member in sides.yet_to_act(game):
        if not (foes := sides.standing_foes(fight := sides.require_fight(game))):
            break
        target = max(foes, key=wounds.points_lost)
        options = attacks.arms_of(game, member, is_crew=True)
        if arm := attacks.best_arm(options, sides.stances(fight)[member.id], attacks.defence_of(game, target)):
            game, _ = attacks.strike(game, scene, Blow(member, target, arm))
        game = spend(game, member.id)
    return play_the_foes(game, scene) if sides.standing_foes(sides.require_fight(game)) else game


def settle(game: Campaign, scene: Scene) -> Campaign:
    """Follow up any change during a fight: end it if a side is down, or pass the turn if the crew have all acted."""
    if not (fight := game.fight):
        return game
    if scene.facts.is_minor:
        scene.hints += map(aside, fight.blows)
    standing = {member.id for member in sides.standing_crew(game)}
    if not standing or not sides.standing_foes(fight):
        return aftermath.end(game, scene)
    for member in sides.crew(game):
        if member.id not in standing and sides.stances(fight)[member.id].has_turn:
            game = spend(game, member.id)
    return game if sides.yet_to_act(game) else _to_the_foes(game, scene)
