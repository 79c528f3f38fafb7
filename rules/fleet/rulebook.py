"""List what arms and other ships add to the game."""

from rules.engine.rulebook import Rulebook
from rules.fleet import arming, boarding, buying, company, passages, selling

RULES = Rulebook(
    actions=(
        arming.ARM,
        buying.BUY,
        selling.ASK_A_BUYER,
        selling.SELL,
        boarding.BOARD,
        company.TAKE_ALONG,
        company.LAY_UP,
    ),
    decisions=(selling.ShipOffer,),
    events=(passages.ARRIVAL,),
)
