"""Run the same cogs in a terminal, for `purser play`."""
