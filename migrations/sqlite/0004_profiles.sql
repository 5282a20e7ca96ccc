-- Profiles, and what belongs to them. The server fills `seats` and `records` for older games as it
-- starts, since `plansza copy` may bring such games in after this migration.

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
    name TEXT NOT NULL, -- such as "Firefox, Android"
    created BIGINT NOT NULL,
    seen BIGINT NOT NULL
);
CREATE INDEX devices_by_profile ON devices (profile, seen);

-- The codes that add a device to a profile.
CREATE TABLE pairings (
    code_hash TEXT PRIMARY KEY,
    profile TEXT NOT NULL REFERENCES profiles ON DELETE CASCADE,
    device TEXT REFERENCES devices ON DELETE CASCADE, -- that asked for it, if the code ends with it
    expires BIGINT -- null in a recovery code
);
CREATE INDEX pairings_by_profile ON pairings (profile);
CREATE INDEX pairings_by_device ON pairings (device);

-- Everyone who has ever had a seat in a room. Unlike a session, the row stays when he leaves.
-- Rooms take their nicknames from here, and `sessions.nickname` is now always empty.
CREATE TABLE seats (
    room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    player BIGINT NOT NULL,
    profile TEXT REFERENCES profiles,
    nickname TEXT NOT NULL, -- empty if he has a profile
    joined BIGINT NOT NULL, -- in Unix milliseconds
    hidden BIGINT NOT NULL DEFAULT 0, -- he has taken the game off his list
    named_in_inputs BIGINT NOT NULL DEFAULT 0, -- as earlier releases stored nicknames
    PRIMARY KEY (room, player)
);
CREATE INDEX seats_by_profile ON seats (profile, joined);
CREATE INDEX seats_by_nickname ON seats (nickname) WHERE nickname <> '';

CREATE VIEW named_seats AS
SELECT room, player, profile, coalesce(profiles.nickname, seats.nickname) AS nickname,
    coalesce(banned, 0) AS banned
FROM seats LEFT JOIN profiles ON id = profile;

-- `profile` and `nickname` are copies from the seat. `board` is no longer used.
ALTER TABLE replays ADD profile TEXT;
ALTER TABLE replays ADD hinted BIGINT NOT NULL DEFAULT 0;
ALTER TABLE replays ADD medals BIGINT NOT NULL DEFAULT 0; -- a bit for each
DROP INDEX replays_by_turns;
DROP INDEX replays_by_points;
CREATE INDEX replays_by_holder ON replays ((coalesce(profile, '~' || nickname)), version)
    WHERE won = 1;

-- One person's best win of one board, in each of the kinds that store/records.rs lists.
CREATE TABLE records (
    holder TEXT NOT NULL, -- a profile's ID, or else "~" and a nickname
    board TEXT NOT NULL,
    kind TEXT NOT NULL,
    league TEXT NOT NULL, -- whom he is ranked with: "people" or "banned"
    score BIGINT NOT NULL, -- lower is better
    version TEXT NOT NULL,
    room TEXT REFERENCES rooms ON DELETE SET NULL, -- null if the game is not kept
    replay TEXT,
    turns BIGINT NOT NULL,
    points BIGINT,
    ranked BIGINT NOT NULL,
    hinted BIGINT NOT NULL,
    finished BIGINT NOT NULL,
    medals BIGINT NOT NULL, -- of all the wins of this kind
    first_won BIGINT NOT NULL, -- the earliest of them
    PRIMARY KEY (holder, board, kind)
);
CREATE INDEX records_in_order ON records (board, kind, league, score, finished, replay);
CREATE INDEX records_by_room ON records (room);
CREATE INDEX records_by_replay ON records (replay) WHERE room IS NULL;

ALTER TABLE drafts ADD profile TEXT REFERENCES profiles ON DELETE CASCADE;
CREATE INDEX drafts_by_profile ON drafts (profile);

-- Who has sent which level files, so that erasing him finds them after their drafts have expired.
CREATE TABLE uploads (
    profile TEXT NOT NULL REFERENCES profiles ON DELETE CASCADE,
    version TEXT NOT NULL REFERENCES versions ON DELETE CASCADE,
    PRIMARY KEY (profile, version)
);
CREATE INDEX uploads_by_version ON uploads (version);

-- The editor's documents. The server does not read them.
CREATE TABLE documents (
    profile TEXT NOT NULL REFERENCES profiles ON DELETE CASCADE,
    id TEXT NOT NULL,
    stamp TEXT NOT NULL, -- new with each change
    saved BIGINT NOT NULL,
    bytes BIGINT NOT NULL, -- before compression
    content BLOB NOT NULL, -- an LZ4 frame of JSON
    PRIMARY KEY (profile, id)
);
