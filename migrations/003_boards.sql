-- The best runs of each daily and weekly contest, one for each profile. A team's is kept under the profile in its
-- first seat, or the one that sent it.
CREATE TABLE scores (
    period   TEXT NOT NULL,
    day      INTEGER NOT NULL, -- the contest's first, in UTC days since 1970
    profile  BLOB NOT NULL,
    names    TEXT NOT NULL,    -- a line for each player
    score    INTEGER NOT NULL,
    stage    INTEGER NOT NULL,
    seconds  INTEGER NOT NULL,
    won      INTEGER NOT NULL,
    was_sent INTEGER NOT NULL,
    ending   INTEGER NOT NULL, -- the run's last spot check
    added_at INTEGER NOT NULL DEFAULT (unixepoch()),
    PRIMARY KEY (period, day, profile),
    UNIQUE (period, day, ending)
) STRICT;

-- Saved runs whose leader has forbidden spectators.
CREATE TABLE checkpoint_unwatched (
    run INTEGER PRIMARY KEY REFERENCES checkpoints ON DELETE CASCADE
) STRICT;
