"""Define a campaign's state, which is stored as one document. See docs/extending.md before changing a field."""
