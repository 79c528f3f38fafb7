-- A request is an entry of the kind 'request'. It is open until an entry that is not undone settles it.
ALTER TABLE entries ADD COLUMN settles INTEGER;
CREATE INDEX entries_by_settled ON entries (campaign, settles) WHERE settles IS NOT NULL;
CREATE INDEX entries_by_request ON entries (campaign, position) WHERE kind = 'request';
