import { SERIES_NAMES, type SeriesName } from '../../../shared/series';
import { currentAt, type DatedValue, type Point, type Points } from '../../analysis/dated-series';
import type { Database } from '../../store/database';
import { PUBLICATIONS, published } from './publication';

/** A series as it stood at some time. Look only backward from `latest`: `points` runs on beyond it. */
export interface SeriesAt {
  latest: Point;
  points: Points;
  source: string;
}

/** Null when no value was current. It does no more than a binary search. */
export function seriesAt(name: SeriesName, points: Points, source: string, asOfMs: number): SeriesAt | null {
  const latest = currentAt(points, asOfMs, PUBLICATIONS[name].maxAgeMs);
  return latest && { latest, points, source };
}

/** The series that the user has imported. Each is parsed once, and again only after any process changes it. */
export class ImportedSeries {
  private readonly loaded = new Map<SeriesName, { revision: number; points: Points }>();

  constructor(private readonly database: Database) {}

  /** Empty if it was never imported. */
  points(name: SeriesName): Points {
    const stored = this.database
      .prepare<[string], { revision: number }>('SELECT revision FROM imported_series WHERE name = ?')
      .get(name);
    if (!stored) return [];
    const held = this.loaded.get(name);
    if (held?.revision === stored.revision) return held.points;
    const points = published(name, this.rows(name));
    this.loaded.set(name, { ...stored, points });
    return points;
  }

  at(name: SeriesName, asOfMs: number): SeriesAt | null {
    const caveat = PUBLICATIONS[name].revised ? ', as later revised and not the first prints' : '';
    return seriesAt(name, this.points(name), `imported ${name}${caveat}`, asOfMs);
  }

  rows(name: SeriesName): DatedValue[] {
    const stored = this.database
      .prepare<[string], { json: string }>('SELECT rows_json AS json FROM imported_series WHERE name = ?')
      .get(name);
    return stored ? (JSON.parse(stored.json) as DatedValue[]) : [];
  }

  names(): SeriesName[] {
    const stored = this.database.prepare('SELECT name FROM imported_series').pluck().all();
    return SERIES_NAMES.filter((name) => stored.includes(name));
  }

  write(name: SeriesName, rows: readonly DatedValue[]): void {
    this.database
      .prepare('INSERT OR REPLACE INTO imported_series (name, rows_json) VALUES (?, ?)')
      .run(name, JSON.stringify(rows));
  }

  delete(name: SeriesName): void {
    this.database.prepare('DELETE FROM imported_series WHERE name = ?').run(name);
  }

  /** After a restore, when a revision may stand for other rows than it did. */
  forgetLoaded(): void {
    this.loaded.clear();
  }

  /** Undoes all of the work if it throws. */
  atomically<T>(work: () => T): T {
    return this.database.transaction(work).immediate();
  }
}
