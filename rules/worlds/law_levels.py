"""The law level that a check uses: the world's, or one that is typed."""

from rules.core.refusal import Refusal
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign


def known_law(game: Campaign, scene: Scene, typed: int | None) -> int | None:
    return scene.known_or_typed("the law level", game.world.law if game.world else None, typed)


def law(game: Campaign, scene: Scene, typed: int | None) -> int:
    level = known_law(game, scene, typed)
    if level is None:
        raise unknown_law(game)
    return level


def unknown_law(game: Campaign) -> Refusal:
    lasting = "`/world edit`" if game.world else "`/world add`"
    return Refusal(
        f"The law level{game.at_this_world()} is unknown. Ask the referee, and add it to the command, "
        f"as in `law:7`. {lasting} sets it for good.",
        code="law_unknown",
    )
