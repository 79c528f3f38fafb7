"""Take every command and button along one path, from the caller to the saved result."""
