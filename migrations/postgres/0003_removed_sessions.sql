-- The sessions of guests whom the host has removed, so that they can be told when they come back.
CREATE TABLE removed_sessions (
    id TEXT PRIMARY KEY,
    room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE
);
CREATE INDEX removed_sessions_by_room ON removed_sessions (room);

-- A save file names its levels, and they may be published in any pack.
CREATE INDEX levels_by_key ON levels (key);
