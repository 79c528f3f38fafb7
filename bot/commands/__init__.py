"""How cogs declare commands, buttons and options, for Discord and the terminal alike."""
