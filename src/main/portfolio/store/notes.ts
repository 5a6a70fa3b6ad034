import { noteKey, noteSchema, type Note } from '../../../shared/portfolio/notes';
import type { Database } from '../../store/database';

/** Oldest first. */
export function readNotes(database: Database): Note[] {
  return database
    .prepare<[], string>('SELECT json FROM portfolio_notes ORDER BY rowid')
    .pluck()
    .all()
    .map((json) => noteSchema.parse(JSON.parse(json)));
}

export function writeNote(database: Database, note: Note): void {
  database
    .prepare('INSERT OR REPLACE INTO portfolio_notes (key, json) VALUES (?, ?)')
    .run(noteKey(note), JSON.stringify(note));
}

/** Says whether there was such a note. */
export function forgetNote(database: Database, key: string): boolean {
  return database.prepare('DELETE FROM portfolio_notes WHERE key = ?').run(key).changes > 0;
}
