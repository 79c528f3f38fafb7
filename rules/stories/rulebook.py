"""List what patrons, events and playing alone add to the game."""

from rules.engine.rulebook import Rulebook
from rules.stories import events, happenings, patrons, story_tables, twists, whims

RULES = Rulebook(
    actions=(patrons.FIND, events.EVENT, happenings.CHOOSE, happenings.PASS_OVER, twists.REVEAL, *whims.ACTIONS),
    decisions=(happenings.Happening,),
    tables=(story_tables.PATRONS, story_tables.TWISTS, story_tables.EVENTS),
    situations=(happenings.UNANSWERED,),
    on_arrival=(twists.spring_on_arrival,),
    on_departure=(patrons.on_departure, happenings.on_departure),
    after_any_change=(twists.spring_on_arrival,),  # as when the crew wake, or solo play is switched on in port
)
