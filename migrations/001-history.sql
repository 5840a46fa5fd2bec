-- Sources, and descriptions of devices and workloads, each stored once under its SHA-256.
CREATE TABLE texts (
  hash TEXT PRIMARY KEY,
  text TEXT NOT NULL
) STRICT;

CREATE TABLE runs (
  key          INTEGER PRIMARY KEY,
  id           TEXT NOT NULL UNIQUE,
  state        TEXT NOT NULL,
  started_at   TEXT NOT NULL,
  finished_at  TEXT,
  deleted_at   TEXT,
  is_baseline  INTEGER NOT NULL DEFAULT 0,
  label        TEXT NOT NULL,
  -- Lower case, of everything that a search looks at.
  search_text  TEXT NOT NULL,
  case_count   INTEGER NOT NULL,
  -- Set before each launch, so that it names the culprit after a driver takes the machine down.
  active_case  INTEGER,
  weir_version TEXT NOT NULL,
  host         TEXT NOT NULL, -- JSON
  request      TEXT NOT NULL, -- JSON
  notes        TEXT NOT NULL
) STRICT;
CREATE INDEX runs_by_date ON runs (deleted_at, started_at);
CREATE INDEX runs_by_label ON runs (deleted_at, label);
CREATE INDEX runs_running ON runs (key) WHERE state = 'running';
CREATE UNIQUE INDEX one_baseline ON runs (is_baseline) WHERE is_baseline;

CREATE TABLE run_devices (
  run         INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  position    INTEGER NOT NULL,
  device_id   TEXT NOT NULL,
  name        TEXT NOT NULL,
  driver      TEXT NOT NULL,
  description TEXT NOT NULL REFERENCES texts,
  PRIMARY KEY (run, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE run_workloads (
  run         INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  position    INTEGER NOT NULL,
  workload    TEXT NOT NULL,
  description TEXT NOT NULL REFERENCES texts,
  PRIMARY KEY (run, position)
) STRICT, WITHOUT ROWID;

-- One point of a workload's axes on one device, across all runs.
CREATE TABLE cases (
  key       INTEGER PRIMARY KEY,
  workload  TEXT NOT NULL,
  device_id TEXT NOT NULL,
  params    TEXT NOT NULL, -- JSON pairs, sorted
  UNIQUE (workload, device_id, params)
) STRICT;

CREATE TABLE results (
  key      INTEGER PRIMARY KEY,
  run      INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  position INTEGER NOT NULL,
  case_key INTEGER NOT NULL REFERENCES cases,
  -- Null until the run reaches the case.
  status   TEXT,
  source   TEXT REFERENCES texts,
  result   TEXT NOT NULL, -- JSON, as `weir show --json` prints it
  UNIQUE (run, position)
) STRICT;
CREATE INDEX results_by_status ON results (run, status);
CREATE INDEX results_by_case ON results (case_key, run);

CREATE TABLE evidence (
  result    INTEGER PRIMARY KEY REFERENCES results ON DELETE CASCADE,
  build_log TEXT NOT NULL,
  output    TEXT NOT NULL,
  samples   TEXT NOT NULL -- JSON: seconds, round by round
) STRICT;
