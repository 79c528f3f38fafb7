-- A character who is being made is kept beside the state, so that it is private and undo passes over it.
CREATE TABLE drafts (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    person   TEXT NOT NULL,
    document TEXT,              -- NULL once it has been sent, given up or has lapsed
    begun    INTEGER NOT NULL,  -- the lives begun since this user's last character was accepted
    touched  INTEGER NOT NULL,  -- the real time of its latest choice
    PRIMARY KEY (campaign, person)
) STRICT, WITHOUT ROWID;
