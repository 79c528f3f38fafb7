-- Books that do not say when they were opened are known by that entry's title, unless they came with the campaign.
UPDATE campaigns SET document = json_set(document, '$.campaign.books.opened', coalesce((
    SELECT max(position) FROM entries WHERE campaign = campaigns.id AND NOT undone AND kind = 'change'
    AND json_valid(report) AND report ->> 'title' LIKE 'The %''s books are open'), 0))
WHERE json_valid(document) AND document ->> '$.campaign.books' IS NOT NULL
AND document ->> '$.campaign.books.opened' IS NULL;

UPDATE undo SET document = json_set(document, '$.campaign.books.opened', coalesce((
    SELECT max(position) FROM entries WHERE campaign = undo.campaign AND position < undo.position AND NOT undone
    AND kind = 'change' AND json_valid(report) AND report ->> 'title' LIKE 'The %''s books are open'), 0))
WHERE json_valid(document) AND document ->> '$.campaign.books' IS NOT NULL
AND document ->> '$.campaign.books.opened' IS NULL;
