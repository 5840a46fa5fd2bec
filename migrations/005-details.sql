-- Parts of the evidence that never change once known: `compiler` and `timeline`.
CREATE TABLE details (
  result INTEGER NOT NULL REFERENCES results ON DELETE CASCADE,
  name   TEXT NOT NULL,
  value  BLOB NOT NULL, -- JSON, deflated
  PRIMARY KEY (result, name)
) STRICT;
