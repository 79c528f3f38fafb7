"""Meet hostile ships: running, fighting, being boarded, and taking a prize."""
