-- Contests, and profiles that are bots. Columns that end in "_ms" are Unix milliseconds.

ALTER TABLE profiles ADD bot BIGINT NOT NULL DEFAULT 0;

CREATE TABLE contests (
    code TEXT PRIMARY KEY,
    organiser TEXT REFERENCES profiles, -- null in a race, and after he has been erased
    title TEXT NOT NULL,
    seconds BIGINT NOT NULL,
    undo BIGINT NOT NULL,
    bots BIGINT NOT NULL,
    race BIGINT NOT NULL,
    seed BIGINT NOT NULL,
    created BIGINT NOT NULL,
    locked BIGINT NOT NULL DEFAULT 0,
    starts_ms BIGINT,
    ends_ms BIGINT,
    rematch TEXT,
    revision BIGINT NOT NULL DEFAULT 1 -- raised by each change of the contest or of an entrant
);
CREATE INDEX contests_by_organiser ON contests (organiser, created);
CREATE INDEX contests_by_end ON contests (ends_ms, created);

CREATE TABLE contest_levels (
    contest TEXT NOT NULL REFERENCES contests ON DELETE CASCADE,
    number BIGINT NOT NULL, -- from 1
    chain TEXT NOT NULL REFERENCES chains, -- of this one level
    PRIMARY KEY (contest, number)
);
CREATE INDEX contest_levels_by_chain ON contest_levels (chain);

CREATE TABLE entrants (
    id TEXT PRIMARY KEY,
    contest TEXT NOT NULL REFERENCES contests ON DELETE CASCADE,
    profile TEXT NOT NULL REFERENCES profiles,
    nickname TEXT NOT NULL,
    name_key TEXT NOT NULL, -- equal for all spellings of the nickname
    bot BIGINT NOT NULL,
    joined_ms BIGINT NOT NULL,
    revision BIGINT NOT NULL, -- the contest's, when he last changed
    won BIGINT NOT NULL DEFAULT 0, -- this and the next two sum up his rows of entrant_levels
    turns BIGINT NOT NULL DEFAULT 0,
    reached_ms BIGINT NOT NULL DEFAULT 0,
    on_level BIGINT, -- the level that he opened last, unless he has won it since
    on_since_ms BIGINT,
    ready_ms BIGINT, -- in a race, when his page last said that he is there
    handover_hash TEXT, -- of the code that moves the entry to another profile
    handover_expires BIGINT,
    UNIQUE (contest, name_key)
);
CREATE INDEX entrants_by_revision ON entrants (contest, revision);
CREATE INDEX entrants_by_profile ON entrants (profile, joined_ms);

-- A level that an entrant has opened, with his latest game of it and his best win.
CREATE TABLE entrant_levels (
    entrant TEXT NOT NULL REFERENCES entrants ON DELETE CASCADE,
    number BIGINT NOT NULL,
    room TEXT NOT NULL,
    turns BIGINT,
    won_ms BIGINT,
    replay TEXT,
    PRIMARY KEY (entrant, number)
);

CREATE TABLE contest_games (
    room TEXT PRIMARY KEY REFERENCES rooms ON DELETE CASCADE,
    contest TEXT NOT NULL,
    number BIGINT NOT NULL,
    entrant TEXT REFERENCES entrants ON DELETE SET NULL
);
CREATE INDEX contest_games_by_entrant ON contest_games (entrant);

-- The rooms that take no move after some time. A removed entrant's are closed already.
CREATE VIEW closing_times AS
SELECT room, coalesce(ends_ms, 0) AS closes_ms FROM contest_games
LEFT JOIN entrants ON entrants.id = entrant LEFT JOIN contests ON code = entrants.contest;

-- A contest's game shows the name under which its player entered.
DROP VIEW named_seats;
CREATE VIEW named_seats AS
SELECT seats.room, player, seats.profile,
    coalesce(entrants.nickname, profiles.nickname, seats.nickname) AS nickname,
    coalesce(banned, 0) AS banned
FROM seats LEFT JOIN profiles ON profiles.id = seats.profile
LEFT JOIN contest_games ON contest_games.room = seats.room
LEFT JOIN entrants ON entrants.id = entrant;
