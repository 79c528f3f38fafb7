"""Let cogs declare commands, buttons and options once, for both Discord and the terminal."""
