-- The same tables as in ../sqlite, where they are explained.

CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

CREATE TABLE versions (
    id TEXT PRIMARY KEY,
    pack TEXT,
    key TEXT,
    number BIGINT,
    digest TEXT NOT NULL,
    info TEXT NOT NULL,
    next TEXT NOT NULL,
    warnings TEXT NOT NULL,
    verdict TEXT,
    uploaded BIGINT NOT NULL,
    UNIQUE (pack, key, number)
);

CREATE TABLE files (
    version TEXT PRIMARY KEY REFERENCES versions ON DELETE CASCADE,
    bytes BYTEA NOT NULL
);

CREATE TABLE levels (
    pack TEXT NOT NULL,
    key TEXT NOT NULL,
    version TEXT NOT NULL REFERENCES versions,
    retired BIGINT NOT NULL,
    by_admin BIGINT NOT NULL,
    PRIMARY KEY (pack, key)
);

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
    version TEXT NOT NULL,
    invite TEXT NOT NULL UNIQUE,
    listed BIGINT NOT NULL DEFAULT 0,
    host BIGINT NOT NULL,
    last_player BIGINT NOT NULL,
    epoch BIGINT NOT NULL DEFAULT 0,
    unloaded_epoch BIGINT NOT NULL DEFAULT 0,
    node TEXT,
    players_here BIGINT NOT NULL DEFAULT 0,
    watchers BIGINT NOT NULL DEFAULT 0,
    kept BIGINT NOT NULL,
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

CREATE TABLE errands (
    room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    errand TEXT NOT NULL,
    PRIMARY KEY (room, errand)
);

CREATE TABLE journal (
    id BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    lines TEXT NOT NULL
);

CREATE TABLE bundles (
    room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    first_input BIGINT NOT NULL,
    last_input BIGINT NOT NULL,
    inputs BYTEA NOT NULL,
    PRIMARY KEY (room, last_input, first_input)
);

CREATE TABLE snapshots (
    room TEXT PRIMARY KEY REFERENCES rooms ON DELETE CASCADE,
    last_input BIGINT NOT NULL,
    state BYTEA NOT NULL
);

CREATE TABLE plays (
    room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    version TEXT NOT NULL,
    PRIMARY KEY (room, version)
);
CREATE INDEX plays_by_version ON plays (version);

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

-- Its rows live for seconds, so compressing them would be wasted work.
ALTER TABLE journal ALTER lines SET STORAGE EXTERNAL;
