-- A search then reads this index alone, not the runs' wide rows.
DROP INDEX runs_by_date;
CREATE INDEX runs_by_date ON runs (deleted_at, started_at, key, search_text);
