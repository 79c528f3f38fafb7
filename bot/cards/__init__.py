"""Build the cards that Purser replies with, as data that both Discord and the terminal can show."""
