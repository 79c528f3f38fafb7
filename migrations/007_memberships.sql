-- The servers that have the bot as a member. A server can use the commands without that, so its absence from the
-- bot's list is evidence of a removal only if it was once here.
CREATE TABLE memberships (
    server TEXT PRIMARY KEY
) STRICT, WITHOUT ROWID;

-- Earlier releases took such a server for gone within hours of its first campaign, however long it played on.
DELETE FROM departures
WHERE at < 86400 + (SELECT min(created) FROM campaigns WHERE server = departures.server)
   OR at < (SELECT max(entries.at) FROM campaigns JOIN entries ON campaign = id AND entries.position = campaigns.position
            WHERE server = departures.server);

-- Tells this file's daily backups from those of another bot in the same folder.
INSERT INTO settings (name, value) VALUES ('identity', hex(randomblob(8)));
