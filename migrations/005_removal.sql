-- A large campaign is removed in small writes, so it is first put out of reach in one.
-- 'filling' is an import that is being stored, 'dropped' one that failed or a campaign that an import replaced.
ALTER TABLE campaigns ADD COLUMN status TEXT NOT NULL DEFAULT 'kept'
    CHECK (status IN ('kept', 'filling', 'deleted', 'dropped'));
CREATE INDEX campaigns_by_status ON campaigns (status) WHERE status != 'kept';
