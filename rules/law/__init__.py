"""Customs, patrols, bribes, arrests and prison, with their odds."""
