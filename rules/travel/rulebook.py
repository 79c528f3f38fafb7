"""List what travel adds to the game."""

from rules.engine.rulebook import Rulebook
from rules.travel import jumps, misjumps, port_call

RULES = Rulebook(
    actions=(
        port_call.ENCOUNTER,
        port_call.OUTBOUND,
        port_call.CUSTOMS,
        port_call.EXPORT,
        port_call.PRESENTER,
        port_call.EXPORTER,
        port_call.PLACE,
        port_call.JUMP,
        misjumps.LOSE_THE_SHIP,
        misjumps.SPARE_THE_SHIP,
        jumps.JUMP_ANYWAY,
        jumps.STAY,
    ),
    decisions=(misjumps.LostShip, jumps.ConfirmJump),
    situations=(misjumps.LOST_IN_JUMP,),
)
