"""The one path of every command and button, from the caller to the saved result."""
