"""Play trouble in space: repairs, jury rigs and being stranded."""
