"""Define a campaign's state, which is stored as one document. See docs/architecture.md before changing a field."""
