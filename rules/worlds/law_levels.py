"""Find the law level for a check: the world's own, or one that is typed."""

from rules.basics.refusal import Refusal
from rules.engine.scene import Scene
from rules.state.campaign import Campaign


def known_law(game: Campaign, scene: Scene, typed: int | None) -> int | None:
    """Return the typed law level, else the world's, else None. Only a referee can override a known one."""
    return scene.known_or_typed("the law level", game.world.law if game.world else None, typed)


def law(game: Campaign, scene: Scene, typed: int | None) -> int:
    """Return the law level as `known_law` does, but refuse if it is unknown."""
    level = known_law(game, scene, typed)
    if level is None:
        raise unknown_law(game)
    return level


def unknown_law(game: Campaign) -> Refusal:
    """Return the refusal for a check that needs a law level when none is known."""
    command = "`/world edit`" if game.world else "`/world add`"
    return Refusal(
        f"The law level{game.at_this_world()} is unknown. Ask the referee, and add it to the command, "
        f"as in `law:7`. {command} sets it for good.",
        code="law_unknown",
    )
