-- The shelf of players' levels, unlisted packs, and moderation.

-- A level on the shelf has versions with the pack "shelf" and its ID as their key, but no row in
-- `levels`. When its author is erased the row stays, empty, so that every node learns of that.
CREATE TABLE shelf (
    id TEXT PRIMARY KEY,
    author TEXT REFERENCES profiles,
    live TEXT REFERENCES versions, -- what players get; null while the level is not on the shelf
    latest TEXT REFERENCES versions, -- what the author sent last
    status TEXT NOT NULL, -- of the latest version: waiting, published, refused or withdrawn
    refusal TEXT, -- the admin's reason; it stays until a version is approved
    replay TEXT, -- the author's win of the latest version
    based_on TEXT, -- the level that it is a remix of
    submitted BIGINT NOT NULL,
    published BIGINT, -- when it first came on the shelf
    number BIGINT, -- the revision at that moment, which orders the levels by age
    likes BIGINT NOT NULL DEFAULT 0,
    plays BIGINT NOT NULL DEFAULT 0,
    board TEXT, -- of the version that was on the shelf last
    tries BIGINT NOT NULL DEFAULT 0, -- the plays of that board
    wins BIGINT NOT NULL DEFAULT 0, -- of those
    revision BIGINT NOT NULL -- as in `levels`
);
CREATE INDEX shelf_by_revision ON shelf (revision);
CREATE INDEX shelf_by_author ON shelf (author, submitted, id);
CREATE INDEX shelf_by_status ON shelf (status, submitted, id);
-- Deleting a version looks in these two.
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

-- Games begun (won = 0) and won on the shelf's levels, until they are added to `shelf`. If each
-- were added at once, all the games on a popular level would wait for its row.
CREATE TABLE shelf_tallies (
    room TEXT NOT NULL,
    won BIGINT NOT NULL,
    version TEXT NOT NULL,
    PRIMARY KEY (room, won)
);

CREATE TABLE unlisted_packs (
    name TEXT PRIMARY KEY
);

-- What admins have done. It names things by their IDs, so it never keeps an erased name.
CREATE TABLE admin_log (
    number BIGINT PRIMARY KEY, -- the time in Unix microseconds
    act TEXT NOT NULL,
    subject TEXT NOT NULL
);

ALTER TABLE rooms ADD closed BIGINT NOT NULL DEFAULT 0; -- when an admin last closed it
ALTER TABLE rooms ADD restored BIGINT NOT NULL DEFAULT 0; -- it began from a save file
