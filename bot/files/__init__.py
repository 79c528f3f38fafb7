"""Read the files that users import, and write those that they export."""
