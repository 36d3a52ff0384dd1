-- Servers and players keep the same tables; docs/storage.md describes them. Keys are Ed25519 public keys,
-- times are Unix seconds, and 64-bit ids and hashes are stored as signed integers.

PRAGMA application_id = 0x54687267; -- "Thrg"

CREATE TABLE receipts (
    profile  BLOB NOT NULL CHECK (length(profile) = 32),
    issuer   BLOB NOT NULL CHECK (length(issuer) = 32),
    run      INTEGER NOT NULL,
    sequence INTEGER NOT NULL,
    points   INTEGER NOT NULL,
    hash     INTEGER NOT NULL,
    text     TEXT NOT NULL, -- as signed; the other columns repeat parts of it
    PRIMARY KEY (profile, issuer, run)
) STRICT;

CREATE INDEX receipts_by_hash ON receipts (profile, hash, issuer);

CREATE TABLE discards (
    profile BLOB NOT NULL,
    issuer  BLOB NOT NULL CHECK (length(issuer) = 32),
    PRIMARY KEY (profile, issuer)
) STRICT, WITHOUT ROWID;

-- A server's

CREATE TABLE visitors (
    profile    BLOB PRIMARY KEY,
    name       TEXT NOT NULL,
    first_seen INTEGER NOT NULL DEFAULT (unixepoch()),
    last_seen  INTEGER NOT NULL DEFAULT (unixepoch())
) STRICT, WITHOUT ROWID;

-- What each profile's receipts add up to, so that joining does not read them. Safe to delete.
CREATE TABLE careers (
    profile BLOB PRIMARY KEY,
    basis   INTEGER NOT NULL, -- a hash of the version, content and trust it was added up under
    career  TEXT NOT NULL
) STRICT;

CREATE TABLE checkpoints (
    run        INTEGER PRIMARY KEY,
    room       TEXT NOT NULL,
    is_private INTEGER NOT NULL CHECK (is_private IN (0, 1)),
    saved_at   INTEGER NOT NULL DEFAULT (unixepoch()),
    content    INTEGER NOT NULL, -- a fingerprint in content_files
    checksum   INTEGER NOT NULL, -- of the world
    world      TEXT NOT NULL
) STRICT;

CREATE TABLE checkpoint_seats (
    run     INTEGER NOT NULL REFERENCES checkpoints ON DELETE CASCADE,
    seat    INTEGER NOT NULL CHECK (seat BETWEEN 0 AND 3),
    profile BLOB NOT NULL CHECK (length(profile) = 32), -- all zeros for a bot
    name    TEXT NOT NULL,
    PRIMARY KEY (run, seat)
) STRICT, WITHOUT ROWID;

CREATE TABLE checkpoint_kicks (
    run     INTEGER NOT NULL REFERENCES checkpoints ON DELETE CASCADE,
    profile BLOB NOT NULL CHECK (length(profile) = 32),
    PRIMARY KEY (run, profile)
) STRICT, WITHOUT ROWID;

CREATE TABLE bans (
    target    TEXT PRIMARY KEY, -- a profile's key in hex, an IPv4 address, or a block such as 203.0.113.0/24
    note      TEXT NOT NULL,    -- the name that the player had
    banned_at INTEGER NOT NULL DEFAULT (unixepoch())
) STRICT, WITHOUT ROWID;

CREATE TABLE content_files (
    fingerprint INTEGER NOT NULL,
    position    INTEGER NOT NULL,
    name        TEXT NOT NULL,
    text        TEXT NOT NULL,
    PRIMARY KEY (fingerprint, position)
) STRICT;

-- A player's

CREATE TABLE upgrades (
    profile BLOB NOT NULL,
    upgrade TEXT NOT NULL,
    level   INTEGER NOT NULL CHECK (level BETWEEN 0 AND 255),
    PRIMARY KEY (profile, upgrade)
) STRICT, WITHOUT ROWID;

CREATE TABLE known_servers (
    address TEXT PRIMARY KEY,
    key     BLOB NOT NULL CHECK (length(key) = 32)
) STRICT, WITHOUT ROWID;

-- Where a seat may still be held for the profile.
CREATE TABLE held_seats (
    profile BLOB PRIMARY KEY,
    address TEXT NOT NULL
) STRICT, WITHOUT ROWID;
