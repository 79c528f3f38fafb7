-- Takes a JSON list of [server, channel, parent, interaction], and finds the campaign of each:
-- the channel's own or the one it is linked to, or else its parent's.
WITH asked AS (
    SELECT key, value ->> 0 AS server, value ->> 1 AS channel, value ->> 2 AS parent, value ->> 3 AS interaction
    FROM json_each(?)
)
SELECT key, id, campaigns.channel, position, entries, worlds, document, remind_hours, pin_message,
       EXISTS (SELECT 1 FROM entries WHERE interaction = asked.interaction)
FROM asked CROSS JOIN campaigns
WHERE campaigns.server = asked.server AND id = coalesce(
    (SELECT id FROM campaigns WHERE channel = coalesce((SELECT home FROM links WHERE channel = asked.channel), asked.channel)),
    (SELECT id FROM campaigns WHERE channel = coalesce((SELECT home FROM links WHERE channel = asked.parent), asked.parent))
);
