"""Connect Purser to Discord. No other code touches an interaction."""
