"""Answer a distress call."""

from fractions import Fraction
from math import ceil

from rules.basics import formatting
from rules.engine.scene import Scene
from rules.state.campaign import Campaign
from rules.state.world import Port, World
from rules.worlds import hexes, ports

YEARS_A_PARSEC = Fraction("3.26")  # that a signal takes


def call(game: Campaign, scene: Scene, port: Port | None) -> Campaign:
    """Say how soon help comes: in about an hour at port A or B, and in 1D days elsewhere. No time passes."""
    port = ports.known_port(game, scene, port)
    if port is None:
        raise ports.unknown_port(game)
    if port in ports.MAIN_PORTS:
        scene.headline(f"{scene.doer} calls for help, which is about an hour away", "good")
        scene.say(f"The lanes around a port {port} are busy.")
        return game
    days = scene.show_behind_why(scene.throw("Days until help", count=1)).total
    scene.headline(
        f"{scene.doer} calls for help, due in {formatting.count(days, 'day')}, on {formatting.date(game.day + days)}",
        "warning",
    )
    scene.cite("distress")
    scene.hint("The referee passes the time with `/wait`.")
    return game


def call_from_deep_space(game: Campaign, scene: Scene, nearest: World | None) -> Campaign:
    """Say when the nearest known world would hear a signal. Nothing is thrown, and no time passes."""
    parsecs = hexes.distance(game, nearest) if nearest else None
    scene.headline(f"{scene.doer} calls for help from deep space", "warning")
    if nearest and parsecs is not None:
        heard = formatting.date(game.day + ceil(parsecs * YEARS_A_PARSEC * formatting.DAYS_A_YEAR))
        scene.say(f"{nearest.label}, {formatting.count(parsecs, 'parsec')} away, would hear it on {heard}.")
    else:
        scene.say("The distance to any world is unknown, so nobody can say when it will be heard.")
    scene.say(f"A signal takes {float(YEARS_A_PARSEC)} years for each parsec.")
    scene.hint("Cold sleep spares the stores. If help comes, the referee says so with `/ship rescue`.")
    return game
