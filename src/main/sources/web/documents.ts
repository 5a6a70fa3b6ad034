import type { Database } from '../../store/database';

export interface Cached<T> {
  value: T;
  fetchedAt: number;
}

export function readDocument<T>(database: Database, key: string): Cached<T> | null {
  const row = database
    .prepare<[string], { json: string; fetchedAt: number }>(
      'SELECT json, fetched_at AS fetchedAt FROM market_documents WHERE key = ?',
    )
    .get(key);
  return row ? { value: JSON.parse(row.json) as T, fetchedAt: row.fetchedAt } : null;
}

export function writeDocument<T>(database: Database, key: string, { value, fetchedAt }: Cached<T>): void {
  database
    .prepare('INSERT OR REPLACE INTO market_documents (key, json, fetched_at) VALUES (?, ?, ?)')
    .run(key, JSON.stringify(value), fetchedAt);
}
