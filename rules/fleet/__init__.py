"""Arm, buy, sell and move between ships, and travel without one."""
