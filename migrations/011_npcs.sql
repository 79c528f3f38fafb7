-- Non-player characters are kept beside the state, so that undo passes over them and a tap need not load them.
CREATE TABLE npcs (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    name     TEXT NOT NULL,  -- without letter case
    document TEXT NOT NULL,
    hired    INTEGER,        -- the log position at which they joined the crew; undoing that brings them back
    PRIMARY KEY (campaign, name)
) STRICT, WITHOUT ROWID;
