-- A checkpoint is now a packed keyframe and the steps that follow it. The earlier tables keep their columns, so that
-- repairing copies the rows of either version. A run's steps are counted from its start, or from a checkpoint of
-- version 1.

-- For a checkpoint whose own world is empty. Its checksum is then of these bytes, with the step as the seed.
CREATE TABLE checkpoint_keyframes (
    run      INTEGER PRIMARY KEY REFERENCES checkpoints ON DELETE CASCADE,
    step     INTEGER NOT NULL, -- how many led to it
    keyframe BLOB NOT NULL
) STRICT;

-- These outlive each keyframe, and may be written before the first.
CREATE TABLE checkpoint_steps (
    run        INTEGER NOT NULL,
    first_step INTEGER NOT NULL,
    checksum   INTEGER NOT NULL,
    steps      BLOB NOT NULL,
    PRIMARY KEY (run, first_step)
) STRICT, WITHOUT ROWID;

-- Replays that were begun and did not end, so that steps which crash a server are given up.
CREATE TABLE checkpoint_replays (
    run      INTEGER PRIMARY KEY REFERENCES checkpoints ON DELETE CASCADE,
    attempts INTEGER NOT NULL
) STRICT;
