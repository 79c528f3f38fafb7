"""Run customs, patrols, bribes, arrests and prison, and work out their odds."""
