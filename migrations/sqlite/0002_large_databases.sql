-- What keeps a large database as quick as a small one.

-- Deleting a version looks here for levels that refer to it.
CREATE INDEX levels_by_version ON levels (version);
CREATE INDEX rooms_by_age ON rooms (kept, touched);
CREATE INDEX drafts_by_age ON drafts (touched);

-- Each change of a level gives it a higher revision than any level has. So a node that holds the
-- catalogue in memory can ask what has changed.
ALTER TABLE levels ADD revision BIGINT NOT NULL DEFAULT 0;
CREATE INDEX levels_by_revision ON levels (revision);

-- JSON: the turn, the status and so on. It is true while the room's epoch is progress_epoch.
ALTER TABLE rooms ADD progress TEXT;
ALTER TABLE rooms ADD progress_epoch BIGINT;

-- The versions of a level that play the same have the same board, and share their rankings.
-- The server fills this in as it starts, for the versions that have no row.
CREATE TABLE boards (
    version TEXT PRIMARY KEY REFERENCES versions ON DELETE CASCADE,
    board TEXT NOT NULL
);
CREATE INDEX boards_by_board ON boards (board);

-- The board of its version, if the attempt was ranked.
ALTER TABLE replays ADD board TEXT;
DROP INDEX replays_by_version;
CREATE INDEX replays_by_turns ON replays (board, turns, coalesce(points, 0) DESC, finished, id)
    WHERE ranked = 1;
CREATE INDEX replays_by_points ON replays (board, points DESC, turns, finished, id)
    WHERE ranked = 1 AND points IS NOT NULL;
CREATE INDEX replays_won ON replays (version, room, last_input) WHERE won = 1;
