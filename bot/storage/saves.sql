-- One row inserted into `saves` is one whole action: state, log entry, worlds and undo copy.
-- So a save is one statement and one thread hop, and many saves can share a commit.
-- The view is temporary: it is made for each connection, and is no part of the stored format.

-- The worlds of saves that are about to be made. One with no document goes.
CREATE TEMP TABLE changed_worlds (parcel, id, sector, hex, folded, document);

CREATE TEMP VIEW saves AS
SELECT entries.*, NULL AS server, NULL AS channel, NULL AS document, NULL AS parcel, NULL AS worlds_before,
       NULL AS undoes, NULL AS undo_depth, NULL AS dice_typed_by
FROM entries;

CREATE TEMP TRIGGER save INSTEAD OF INSERT ON saves BEGIN
    SELECT RAISE(ABORT, 'out of reach') FROM campaigns WHERE id = NEW.campaign AND channel IS NULL;

    INSERT INTO campaigns (id, server, channel, position, entries, document)
    SELECT NEW.campaign, NEW.server, NEW.channel, 0, 0, '{}' WHERE NEW.position = 1;

    INSERT INTO entries (
        campaign, position, number, kind, day, at, actor_id, actor_name,
        stores, answers, undone, world, throws, folded, report, interaction, settles, pinned
    ) VALUES (
        NEW.campaign, NEW.position, NEW.number, NEW.kind, NEW.day, NEW.at, NEW.actor_id, NEW.actor_name,
        NEW.stores, NEW.answers, NEW.undone, NEW.world, NEW.throws, NEW.folded, NEW.report, NEW.interaction,
        NEW.settles, NEW.pinned
    );

    INSERT INTO undo (campaign, position, document, worlds)
    SELECT id, NEW.position, iif(NEW.number IS NULL, NULL, document), NEW.worlds_before
    FROM campaigns WHERE id = NEW.campaign AND NEW.kind = 'change';
    DELETE FROM undo WHERE campaign = NEW.campaign AND position = coalesce(NEW.undoes, (
        SELECT position FROM undo WHERE campaign = NEW.campaign ORDER BY position DESC LIMIT 1 OFFSET NEW.undo_depth
    ));
    UPDATE entries SET undone = 1 WHERE campaign = NEW.campaign AND position = NEW.undoes;

    DELETE FROM typed_dice WHERE NEW.dice_typed_by IS NOT NULL AND campaign = NEW.campaign AND person = NEW.dice_typed_by;

    UPDATE campaigns
    SET position = NEW.position, entries = coalesce(NEW.number, entries), document = coalesce(NEW.document, document)
    WHERE id = NEW.campaign;

    DELETE FROM worlds WHERE NEW.parcel IS NOT NULL AND campaign = NEW.campaign
    AND id IN (SELECT id FROM changed_worlds WHERE parcel = NEW.parcel);
    INSERT INTO worlds (campaign, id, sector, hex, folded, document)
    SELECT NEW.campaign, id, sector, hex, folded, document FROM changed_worlds
    WHERE NEW.parcel IS NOT NULL AND parcel = NEW.parcel AND document IS NOT NULL;
    UPDATE campaigns SET worlds = (SELECT count(*) FROM worlds WHERE campaign = NEW.campaign)
    WHERE id = NEW.campaign AND NEW.parcel IS NOT NULL;
END;

-- An import takes a channel, and the campaign that had it goes, in one statement.
CREATE TEMP TRIGGER replacing BEFORE UPDATE OF channel ON campaigns WHEN NEW.channel IS NOT NULL BEGIN
    UPDATE campaigns SET channel = NULL, status = 'dropped' WHERE channel = NEW.channel;
END;

CREATE TEMP TRIGGER deleting AFTER UPDATE OF status ON campaigns WHEN NEW.status = 'deleted' BEGIN
    DELETE FROM links WHERE home = OLD.channel;
END;
