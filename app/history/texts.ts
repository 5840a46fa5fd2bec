import { sha256 } from '../system/hash.ts';
import type { Database } from './database.ts';

export function storeText(db: Database, text: string): string {
  const hash = sha256(text);
  db.run('INSERT OR IGNORE INTO texts (hash, text) VALUES (?, ?)', hash, text);
  return hash;
}

export function readText(db: Database, hash: string): string | null {
  return db.get<{ text: string }>('SELECT text FROM texts WHERE hash = ?', hash)?.text ?? null;
}
