"""Build the cards of each subject, with the toolkit in `bot/cards`."""
