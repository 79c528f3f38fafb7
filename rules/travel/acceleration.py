"""Throw for blackouts under high acceleration, in ships without inertial compensation."""

from rules.basics import formatting, limits
from rules.basics.refusal import Refusal
from rules.engine.scene import Scene
from rules.people.characters import STAND_IN
from rules.state.campaign import Campaign
from rules.state.people import Character

FREE_ROUNDS = {3: 3, 4: 1, 5: 0, 6: 0}  # by G, the rounds before anyone has to throw
STRAIN = {5: 4, 6: 6}  # by G, the modifier to the Endurance throw


def hard_rounds(g: int, rounds: int) -> range:
    """Return the rounds of a burn in which everyone must throw to stay conscious."""
    if g == 1:
        return range(0)
    return range(4, rounds + 1, 4) if g == 2 else range(FREE_ROUNDS[g] + 1, rounds + 1)


def burn(game: Campaign, scene: Scene, g: int, rounds: int) -> Campaign:
    """Accelerate at `g` for some rounds, and throw against Endurance to see who aboard blacks out."""
    awake = list(game.hands) or ([] if game.crew else [Character(0, STAND_IN)])
    hard = hard_rounds(g, rounds)
    if len(hard) * len(awake) > limits.THROWS:
        raise Refusal(
            f"A burn can take at most {limits.THROWS:,} throws. Split it into shorter ones.", code="burn_too_long"
        )
    blacked_out = []
    for round in hard:
        for member in list(awake):
            thrown = scene.throw(f"{member.name}, round {round}", (f"at {g}G", STRAIN.get(g, 0)))
            if not scene.show(thrown.at_most(member.scores.END, "holds on", "blacks out").among("Endurance")).passed:
                awake.remove(member)
                blacked_out.append(member.name)
                scene.facts.affected.append(member)
    verdict = "nobody blacks out"
    if blacked_out:
        who = formatting.listing(blacked_out) if len(blacked_out) <= 3 else str(len(blacked_out))
        verdict = f"{who} blacks out" if len(blacked_out) == 1 else f"{who} black out"
    scene.headline(f"{g}G for {formatting.count(rounds, 'round')}: {verdict}", "bad" if blacked_out else "good")
    if hard:
        scene.cite("blackout")
    else:
        scene.say("That is within what a body can bear, so nobody throws.")
    if game.ship and game.ship.design.g is not None and g > game.ship.design.g:
        scene.say(f"The {game.name} itself is rated for {game.ship.design.g}G.")
    return game
