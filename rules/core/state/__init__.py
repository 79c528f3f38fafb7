"""A campaign's state, stored as one document. See docs/architecture.md before changing a field."""
