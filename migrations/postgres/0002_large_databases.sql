-- The same as in ../sqlite, where it is explained.

CREATE INDEX levels_by_version ON levels (version);
CREATE INDEX rooms_by_age ON rooms (kept, touched);
CREATE INDEX drafts_by_age ON drafts (touched);

ALTER TABLE levels ADD revision BIGINT NOT NULL DEFAULT 0;
CREATE INDEX levels_by_revision ON levels (revision);

ALTER TABLE rooms ADD progress TEXT;
ALTER TABLE rooms ADD progress_epoch BIGINT;

CREATE TABLE boards (
    version TEXT PRIMARY KEY REFERENCES versions ON DELETE CASCADE,
    board TEXT NOT NULL
);
CREATE INDEX boards_by_board ON boards (board);

ALTER TABLE replays ADD board TEXT;
DROP INDEX replays_by_version;
CREATE INDEX replays_by_turns ON replays (board, turns, coalesce(points, 0) DESC, finished, id)
    WHERE ranked = 1;
CREATE INDEX replays_by_points ON replays (board, points DESC, turns, finished, id)
    WHERE ranked = 1 AND points IS NOT NULL;
CREATE INDEX replays_won ON replays (version, room, last_input) WHERE won = 1;
