-- Null unless the run has devices in other machines. JSON: each of those by the name that its devices give.
ALTER TABLE runs ADD COLUMN machines TEXT;
-- Null unless the run went to Slurm. JSON: its folder, and what has become of each shard.
ALTER TABLE runs ADD COLUMN batch TEXT;
-- Of the run's experiment files and data, which must not change before it is resumed. Null where unknown.
ALTER TABLE runs ADD COLUMN fingerprint TEXT;
