-- Times are microseconds since 1970.

CREATE TABLE bugs (
    id          INTEGER PRIMARY KEY,
    fingerprint TEXT NOT NULL,
    site        TEXT NOT NULL,    -- '' where there is none
    kind        TEXT NOT NULL,
    cause       TEXT NOT NULL,    -- '' for a kind that has none
    summary     TEXT NOT NULL,
    frame       TEXT NOT NULL,    -- the site, or else the frame to open first
    words       TEXT NOT NULL,    -- what a search looks at, in lower case
    detail      INTEGER NOT NULL, -- how much its trace showed
    diagnosed   INTEGER NOT NULL,
    UNIQUE (fingerprint, site)
) STRICT;

-- Apart from the bugs, which lists scan. Both values are compressed with zstd.
CREATE TABLE diagnoses (
    bug     INTEGER PRIMARY KEY REFERENCES bugs ON DELETE CASCADE,
    finding BLOB NOT NULL, -- as in a JSON report of schema 1
    sample  BLOB           -- a trace, as text
) STRICT;

CREATE TABLE sightings (
    id        INTEGER PRIMARY KEY,
    bug       INTEGER NOT NULL REFERENCES bugs ON DELETE CASCADE,
    service   TEXT NOT NULL,
    status    TEXT NOT NULL,
    regressed INTEGER NOT NULL DEFAULT 0,
    count     INTEGER NOT NULL DEFAULT 0,
    repeats   INTEGER NOT NULL DEFAULT 0,
    unsettled INTEGER NOT NULL DEFAULT 0, -- of count: traces that later lines may still change
    handled   INTEGER NOT NULL DEFAULT 0, -- of count: traces that have had their effect on status and alerts
    first     INTEGER NOT NULL,           -- by the log's clock, where it has one
    last      INTEGER NOT NULL,
    clock     TEXT NOT NULL,              -- of last: 'utc', 'received', or '' for a log without a zone
    received  INTEGER NOT NULL,           -- by ours, as are the next two
    starts    INTEGER NOT NULL DEFAULT 0, -- of the present episode
    ends      INTEGER NOT NULL DEFAULT 0,
    UNIQUE (bug, service)
) STRICT;

CREATE TABLE names (
    sighting INTEGER NOT NULL REFERENCES sightings ON DELETE CASCADE,
    sort     TEXT NOT NULL, -- 'thread', 'source' or 'input'
    name     TEXT NOT NULL,
    PRIMARY KEY (sighting, sort, name)
) STRICT, WITHOUT ROWID;

CREATE TABLE hours (
    sighting INTEGER NOT NULL REFERENCES sightings ON DELETE CASCADE,
    hour     INTEGER NOT NULL, -- since 1970
    count    INTEGER NOT NULL,
    PRIMARY KEY (sighting, hour)
) STRICT, WITHOUT ROWID;

-- The statuses that were set, so that a mute also covers the sites and services that come later. NULL means all.
CREATE TABLE decisions (
    id          INTEGER PRIMARY KEY,
    fingerprint TEXT NOT NULL,
    site        TEXT,
    service     TEXT,
    status      TEXT NOT NULL
) STRICT;
CREATE INDEX decisions_by_fingerprint ON decisions (fingerprint);

-- The targets that have, or are to get, an alert that is not resolved.
CREATE TABLE alerted (
    sighting INTEGER NOT NULL REFERENCES sightings ON DELETE CASCADE,
    target   TEXT NOT NULL,
    answered INTEGER NOT NULL DEFAULT 0, -- the quiet period runs from here
    PRIMARY KEY (sighting, target)
) STRICT, WITHOUT ROWID;

CREATE TABLE outbox (
    id       INTEGER PRIMARY KEY AUTOINCREMENT, -- never used twice, as a row may go while it is being sent
    sighting INTEGER NOT NULL REFERENCES sightings ON DELETE CASCADE,
    target   TEXT NOT NULL,
    resolve  INTEGER NOT NULL,
    due      INTEGER NOT NULL
) STRICT;
CREATE INDEX outbox_by_sighting ON outbox (sighting, target);
CREATE INDEX outbox_by_due ON outbox (target, due);

-- The last requests in which a bug was counted, by OpenTelemetry's trace ID.
CREATE TABLE requests (
    id   INTEGER PRIMARY KEY,
    hash INTEGER NOT NULL UNIQUE
) STRICT;

-- The sources that stopped inside a trace. Its rest, after a restart, is no second bug.
CREATE TABLE unfinished (
    id   INTEGER PRIMARY KEY,
    hash INTEGER NOT NULL UNIQUE
) STRICT;

CREATE TABLE receipts (
    service TEXT PRIMARY KEY,
    records INTEGER NOT NULL,
    last    INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE totals (traces INTEGER NOT NULL, ungrouped INTEGER NOT NULL) STRICT;
INSERT INTO totals VALUES (0, 0);

CREATE TABLE remarks (
    id      INTEGER PRIMARY KEY,
    input   TEXT NOT NULL, -- of a warning; '' for a hint
    message TEXT NOT NULL,
    UNIQUE (input, message)
) STRICT;
