-- The faces that a user has given with /dice, for their next throw. They belong to no state of the game, so that a
-- secret roll can use them up and an undo cannot bring them back.
CREATE TABLE typed_dice (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    person   TEXT NOT NULL,
    faces    TEXT NOT NULL,  -- a digit for each die
    PRIMARY KEY (campaign, person)
) STRICT, WITHOUT ROWID;
