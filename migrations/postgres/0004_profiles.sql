-- The same as in ../sqlite, where it is explained.

CREATE TABLE profiles (
    id TEXT PRIMARY KEY,
    nickname TEXT NOT NULL,
    banned BIGINT NOT NULL DEFAULT 0,
    created BIGINT NOT NULL
);

CREATE TABLE devices (
    id TEXT PRIMARY KEY,
    profile TEXT NOT NULL REFERENCES profiles ON DELETE CASCADE,
    key_hash TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    created BIGINT NOT NULL,
    seen BIGINT NOT NULL
);
CREATE INDEX devices_by_profile ON devices (profile, seen);

CREATE TABLE pairings (
    code_hash TEXT PRIMARY KEY,
    profile TEXT NOT NULL REFERENCES profiles ON DELETE CASCADE,
    device TEXT REFERENCES devices ON DELETE CASCADE,
    expires BIGINT
);
CREATE INDEX pairings_by_profile ON pairings (profile);
CREATE INDEX pairings_by_device ON pairings (device);

CREATE TABLE seats (
    room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    player BIGINT NOT NULL,
    profile TEXT REFERENCES profiles,
    nickname TEXT NOT NULL,
    joined BIGINT NOT NULL,
    hidden BIGINT NOT NULL DEFAULT 0,
    named_in_inputs BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (room, player)
);
CREATE INDEX seats_by_profile ON seats (profile, joined);
CREATE INDEX seats_by_nickname ON seats (nickname) WHERE nickname <> '';

CREATE VIEW named_seats AS
SELECT room, player, profile, coalesce(profiles.nickname, seats.nickname) AS nickname,
    coalesce(banned, 0) AS banned
FROM seats LEFT JOIN profiles ON id = profile;

ALTER TABLE replays ADD profile TEXT;
ALTER TABLE replays ADD hinted BIGINT NOT NULL DEFAULT 0;
ALTER TABLE replays ADD medals BIGINT NOT NULL DEFAULT 0;
DROP INDEX replays_by_turns;
DROP INDEX replays_by_points;
CREATE INDEX replays_by_holder ON replays ((coalesce(profile, '~' || nickname)), version)
    WHERE won = 1;

CREATE TABLE records (
    holder TEXT NOT NULL,
    board TEXT NOT NULL,
    kind TEXT NOT NULL,
    league TEXT NOT NULL,
    score BIGINT NOT NULL,
    version TEXT NOT NULL,
    room TEXT REFERENCES rooms ON DELETE SET NULL,
    replay TEXT,
    turns BIGINT NOT NULL,
    points BIGINT,
    ranked BIGINT NOT NULL,
    hinted BIGINT NOT NULL,
    finished BIGINT NOT NULL,
    medals BIGINT NOT NULL,
    first_won BIGINT NOT NULL,
    PRIMARY KEY (holder, board, kind)
);
CREATE INDEX records_in_order ON records (board, kind, league, score, finished, replay);
CREATE INDEX records_by_room ON records (room);
CREATE INDEX records_by_replay ON records (replay) WHERE room IS NULL;

ALTER TABLE drafts ADD profile TEXT REFERENCES profiles ON DELETE CASCADE;
CREATE INDEX drafts_by_profile ON drafts (profile);

CREATE TABLE uploads (
    profile TEXT NOT NULL REFERENCES profiles ON DELETE CASCADE,
    version TEXT NOT NULL REFERENCES versions ON DELETE CASCADE,
    PRIMARY KEY (profile, version)
);
CREATE INDEX uploads_by_version ON uploads (version);

CREATE TABLE documents (
    profile TEXT NOT NULL REFERENCES profiles ON DELETE CASCADE,
    id TEXT NOT NULL,
    stamp TEXT NOT NULL,
    saved BIGINT NOT NULL,
    bytes BIGINT NOT NULL,
    content BYTEA NOT NULL,
    PRIMARY KEY (profile, id)
);
