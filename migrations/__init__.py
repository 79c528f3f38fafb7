"""Hold the numbered SQL migrations, which only run forwards. This package is internal."""
