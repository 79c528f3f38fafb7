"""Answer a distress call."""

from rules.core import formatting
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.world import Port
from rules.worlds import ports


def call(game: Campaign, scene: Scene, port: Port | None) -> Campaign:
    """Say how soon help comes: in about an hour at port A or B, and in 1D days elsewhere. No time passes."""
    ports.require_in_system(game)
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
