-- The table of bans keeps its columns, so that repairing copies the rows of any version.
CREATE TABLE ban_terms (
    target  TEXT PRIMARY KEY REFERENCES bans ON DELETE CASCADE,
    reason  TEXT NOT NULL,
    ends_at INTEGER NOT NULL -- 0 is never
) STRICT, WITHOUT ROWID;

CREATE TABLE access (
    list    TEXT NOT NULL, -- mutes, allowed or admins
    target  TEXT NOT NULL, -- a profile's key in hex
    name    TEXT NOT NULL,
    reason  TEXT NOT NULL,
    ends_at INTEGER NOT NULL,
    PRIMARY KEY (list, target)
) STRICT, WITHOUT ROWID;

-- The newest runs that have ended here.
CREATE TABLE runs (
    number   INTEGER PRIMARY KEY,
    run      INTEGER NOT NULL UNIQUE,
    ended_at INTEGER NOT NULL DEFAULT (unixepoch()),
    room     TEXT NOT NULL,
    mode     TEXT NOT NULL,
    map      TEXT NOT NULL,
    danger   TEXT NOT NULL,
    outcome  TEXT NOT NULL,
    stage    INTEGER NOT NULL,
    seconds  INTEGER NOT NULL,
    players  TEXT NOT NULL, -- a line for each: a key in hex, or zeros for a bot, then a space and the name
    mods     TEXT NOT NULL  -- ids, with a space between two
) STRICT;
