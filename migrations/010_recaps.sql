-- The stretch of the log that each user's latest recap told: after the position `since`, and up to `until`.
CREATE TABLE recaps (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    person   TEXT NOT NULL,
    since    INTEGER NOT NULL,
    until    INTEGER NOT NULL,
    PRIMARY KEY (campaign, person)
) STRICT, WITHOUT ROWID;

-- The log entry from which a card can be drawn again once it is settled, or 0 for none.
ALTER TABLE cards ADD COLUMN position INTEGER NOT NULL DEFAULT 0;
