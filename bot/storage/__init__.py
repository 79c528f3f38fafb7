"""Store campaigns in SQLite. No other package has any SQL."""
