ALTER TABLE entries ADD COLUMN pinned INTEGER NOT NULL DEFAULT 0;  -- a note for the home card
CREATE INDEX entries_by_pin ON entries (campaign, position) WHERE pinned;

-- These belong to the channel and not to the game, so undo and exports leave them alone.
ALTER TABLE campaigns ADD COLUMN remind_hours INTEGER;
ALTER TABLE campaigns ADD COLUMN pin_channel TEXT;
ALTER TABLE campaigns ADD COLUMN pin_message TEXT;
ALTER TABLE campaigns ADD COLUMN pin_position INTEGER;  -- of the log, when that card was last edited
CREATE INDEX campaigns_that_remind ON campaigns (id) WHERE remind_hours IS NOT NULL;

-- Whoever inserts a row sends its ping, so none is sent twice.
CREATE TABLE reminders (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    position INTEGER NOT NULL,     -- of the decision or request
    stage    INTEGER NOT NULL,     -- 1 and 2; 0 is the latest nudge
    at       INTEGER NOT NULL,
    PRIMARY KEY (campaign, position, stage)
) STRICT, WITHOUT ROWID;

-- Messages that still have buttons.
CREATE TABLE cards (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    message  TEXT NOT NULL,
    channel  TEXT NOT NULL,
    private  INTEGER NOT NULL,     -- its channel is a private thread
    holds    TEXT NOT NULL,        -- a JSON list of what its buttons belong to
    UNIQUE (campaign, message)
) STRICT;

CREATE TABLE channels (
    campaign    INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    channel     TEXT NOT NULL,
    permissions INTEGER NOT NULL,  -- the bot's, as the latest interaction gave them
    refused     INTEGER NOT NULL,  -- Discord answered 403 all the same
    PRIMARY KEY (campaign, channel)
) STRICT, WITHOUT ROWID;
