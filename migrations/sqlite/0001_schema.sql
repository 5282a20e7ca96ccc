-- Times are Unix seconds, flags are 0 or 1, and IDs are UUIDs.

CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

-- One immutable level file. A draft's or a save's has no pack, key or number.
CREATE TABLE versions (
    id TEXT PRIMARY KEY,
    pack TEXT,
    key TEXT, -- the name, in lower case and without ".txt"
    number BIGINT,
    digest TEXT NOT NULL,
    info TEXT NOT NULL, -- JSON: game, title, size and so on
    next TEXT NOT NULL, -- JSON: the next level's name and where it stands, or null
    warnings TEXT NOT NULL, -- JSON
    verdict TEXT,
    uploaded BIGINT NOT NULL,
    UNIQUE (pack, key, number)
);

CREATE TABLE files (
    version TEXT PRIMARY KEY REFERENCES versions ON DELETE CASCADE,
    bytes BLOB NOT NULL
);

-- Which version a name means today.
CREATE TABLE levels (
    pack TEXT NOT NULL,
    key TEXT NOT NULL,
    version TEXT NOT NULL REFERENCES versions,
    retired BIGINT NOT NULL,
    by_admin BIGINT NOT NULL, -- an upgrade leaves such a level alone
    PRIMARY KEY (pack, key)
);

-- The versions that a game pinned when it started. Games that pinned the same ones share a chain.
CREATE TABLE chains (
    id TEXT PRIMARY KEY
);

CREATE TABLE links (
    chain TEXT NOT NULL REFERENCES chains ON DELETE CASCADE,
    place BIGINT NOT NULL,
    version TEXT NOT NULL REFERENCES versions,
    next_place BIGINT,
    PRIMARY KEY (chain, place)
);
CREATE INDEX links_by_version ON links (version);

CREATE TABLE drafts (
    id TEXT PRIMARY KEY,
    chain TEXT NOT NULL REFERENCES chains,
    touched BIGINT NOT NULL
);
CREATE INDEX drafts_by_chain ON drafts (chain);

CREATE TABLE nodes (
    id TEXT PRIMARY KEY,
    seen BIGINT NOT NULL
);

CREATE TABLE rooms (
    id TEXT PRIMARY KEY,
    game TEXT NOT NULL,
    clock TEXT NOT NULL,
    chain TEXT NOT NULL REFERENCES chains,
    version TEXT NOT NULL, -- the level being played
    invite TEXT NOT NULL UNIQUE,
    listed BIGINT NOT NULL DEFAULT 0,
    host BIGINT NOT NULL,
    last_player BIGINT NOT NULL,
    epoch BIGINT NOT NULL DEFAULT 0, -- raised by each load; only its holder may write
    unloaded_epoch BIGINT NOT NULL DEFAULT 0, -- the last epoch that ended with a snapshot
    node TEXT, -- where it is loaded
    players_here BIGINT NOT NULL DEFAULT 0,
    watchers BIGINT NOT NULL DEFAULT 0,
    kept BIGINT NOT NULL, -- known to have been played, so it does not expire
    touched BIGINT NOT NULL
);
CREATE INDEX rooms_by_chain ON rooms (chain);
CREATE INDEX rooms_loaded ON rooms (listed) WHERE node IS NOT NULL;

CREATE TABLE sessions (
    id TEXT PRIMARY KEY,
    room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    player BIGINT NOT NULL,
    nickname TEXT NOT NULL,
    UNIQUE (room, player)
);

-- Changes that an HTTP route has left for the room's owner to make.
CREATE TABLE errands (
    room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    errand TEXT NOT NULL, -- JSON
    PRIMARY KEY (room, errand)
);

-- A short log in arrival order: a row for each commit, a line "ROOM NUMBER JSON" for each input.
CREATE TABLE journal (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    lines TEXT NOT NULL
);

-- What has been folded out of the journal: a run of one room's inputs. Runs may overlap.
CREATE TABLE bundles (
    room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    first_input BIGINT NOT NULL,
    last_input BIGINT NOT NULL,
    inputs BLOB NOT NULL, -- an LZ4 frame of JSON lines
    PRIMARY KEY (room, last_input, first_input)
);

CREATE TABLE snapshots (
    room TEXT PRIMARY KEY REFERENCES rooms ON DELETE CASCADE,
    last_input BIGINT NOT NULL,
    state BLOB NOT NULL -- an LZ4 frame of JSON
);

CREATE TABLE plays (
    room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    version TEXT NOT NULL,
    PRIMARY KEY (room, version)
);
CREATE INDEX plays_by_version ON plays (version);

-- An attempt that has ended.
CREATE TABLE replays (
    id TEXT PRIMARY KEY,
    room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    version TEXT NOT NULL,
    first_input BIGINT NOT NULL,
    last_input BIGINT NOT NULL,
    checksum TEXT NOT NULL,
    player BIGINT NOT NULL,
    nickname TEXT NOT NULL,
    won BIGINT NOT NULL,
    turns BIGINT NOT NULL,
    points BIGINT,
    ranked BIGINT NOT NULL,
    finished BIGINT NOT NULL
);
CREATE INDEX replays_by_room ON replays (room, last_input);
CREATE INDEX replays_by_version ON replays (version, ranked, turns);
