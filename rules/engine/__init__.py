"""Run the game: scenes, actions, decisions, terms, rights, situations and the clock. No subject is here."""
