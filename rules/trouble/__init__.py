"""Play trouble in space: hostile ships, repairs and being stranded."""
