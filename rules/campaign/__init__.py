"""Manage a campaign as a whole: how it is set up, who runs it, and what must always be true of it."""
