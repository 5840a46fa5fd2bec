-- Null unless the run is a tuning. JSON: how far each of its races has got, so that it can be resumed.
ALTER TABLE runs ADD COLUMN races TEXT;
