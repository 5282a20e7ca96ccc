-- The same as in ../sqlite, where it is explained.

CREATE TABLE shelf (
    id TEXT PRIMARY KEY,
    author TEXT REFERENCES profiles,
    live TEXT REFERENCES versions,
    latest TEXT REFERENCES versions,
    status TEXT NOT NULL,
    refusal TEXT,
    replay TEXT,
    based_on TEXT,
    submitted BIGINT NOT NULL,
    published BIGINT,
    number BIGINT,
    likes BIGINT NOT NULL DEFAULT 0,
    plays BIGINT NOT NULL DEFAULT 0,
    board TEXT,
    tries BIGINT NOT NULL DEFAULT 0,
    wins BIGINT NOT NULL DEFAULT 0,
    revision BIGINT NOT NULL
);
CREATE INDEX shelf_by_revision ON shelf (revision);
CREATE INDEX shelf_by_author ON shelf (author, submitted, id);
CREATE INDEX shelf_by_status ON shelf (status, submitted, id);
CREATE INDEX shelf_by_live ON shelf (live);
CREATE INDEX shelf_by_latest ON shelf (latest);

CREATE TABLE shelf_likes (
    level TEXT NOT NULL REFERENCES shelf,
    profile TEXT NOT NULL REFERENCES profiles,
    PRIMARY KEY (level, profile)
);
CREATE INDEX shelf_likes_by_profile ON shelf_likes (profile);

CREATE TABLE shelf_reports (
    level TEXT NOT NULL REFERENCES shelf,
    profile TEXT NOT NULL REFERENCES profiles,
    reason TEXT NOT NULL,
    reported BIGINT NOT NULL,
    PRIMARY KEY (level, profile)
);
CREATE INDEX shelf_reports_by_profile ON shelf_reports (profile);

CREATE TABLE shelf_tallies (
    room TEXT NOT NULL,
    won BIGINT NOT NULL,
    version TEXT NOT NULL,
    PRIMARY KEY (room, won)
);

CREATE TABLE unlisted_packs (
    name TEXT PRIMARY KEY
);

CREATE TABLE admin_log (
    number BIGINT PRIMARY KEY,
    act TEXT NOT NULL,
    subject TEXT NOT NULL
);

ALTER TABLE rooms ADD closed BIGINT NOT NULL DEFAULT 0;
ALTER TABLE rooms ADD restored BIGINT NOT NULL DEFAULT 0;
