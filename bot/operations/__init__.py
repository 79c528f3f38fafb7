"""Commands that work on storage and files, and so are more than one rule."""
