-- Content is named by id, so rows keep their meaning when content changes. Times are Unix seconds.

CREATE TABLE profiles (
    key        BLOB PRIMARY KEY CHECK (length(key) = 32), -- Ed25519 public key
    name       TEXT NOT NULL,
    first_seen INTEGER NOT NULL DEFAULT (unixepoch()),
    last_seen  INTEGER NOT NULL DEFAULT (unixepoch())
) STRICT, WITHOUT ROWID;

CREATE TABLE runs (
    id           INTEGER PRIMARY KEY, -- 64 random bits
    ended_at     INTEGER NOT NULL DEFAULT (unixepoch()),
    game_version TEXT NOT NULL,
    mode         TEXT NOT NULL,
    map          TEXT NOT NULL,
    danger       TEXT NOT NULL,
    modifiers    TEXT NOT NULL, -- ids, separated by spaces
    seed         INTEGER NOT NULL,
    outcome      TEXT NOT NULL,
    stage        INTEGER NOT NULL,
    ticks        INTEGER NOT NULL,
    kills        INTEGER NOT NULL,
    cheated      INTEGER NOT NULL
) STRICT;

CREATE TABLE run_players (
    profile   BLOB NOT NULL REFERENCES profiles,
    run       INTEGER NOT NULL REFERENCES runs,
    character TEXT NOT NULL,
    kills     INTEGER NOT NULL,
    damage    INTEGER NOT NULL,
    points    INTEGER NOT NULL,
    PRIMARY KEY (profile, run)
) STRICT, WITHOUT ROWID;
