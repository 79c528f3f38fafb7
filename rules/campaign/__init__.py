"""A campaign as a whole: setting it up, who runs it, and what must always hold."""
