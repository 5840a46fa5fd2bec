-- Apart from the evidence, which is rewritten after every round: figures are large and never change.
CREATE TABLE figures (
  result  INTEGER PRIMARY KEY REFERENCES results ON DELETE CASCADE,
  figures TEXT NOT NULL -- JSON
) STRICT;
