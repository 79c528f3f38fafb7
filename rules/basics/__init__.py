"""Hold what every other folder uses: refusals, limits, and reading and writing what people type."""
