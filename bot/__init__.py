"""Run the rules as a Discord bot and in a terminal. This package is internal: other programs must not rely on it."""
