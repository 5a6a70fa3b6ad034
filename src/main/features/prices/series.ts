import { badInput } from '../../../shared/errors';
import {
  SERIES_TITLES,
  type SeriesImport,
  type SeriesImported,
  type SeriesName,
  type SeriesSummary,
} from '../../../shared/series';
import { isoDate } from '../../../shared/time';
import type { DatedValue } from '../../analysis/dated-series';
import { seriesNamed } from '../../sources/files/series-columns';
import { readSeriesFile, type SeriesRows } from '../../sources/files/series-file';
import type { ImportedSeries } from '../../sources/series/imported-series';
import { PUBLICATIONS } from '../../sources/series/publication';

/** Two copies of a series that is never revised agree to within rounding. */
const SAME_VALUE = { absolute: 0.02, relative: 0.03 };
const ENOUGH_TO_COMPARE = 5;

function summary(name: SeriesName, rows: readonly DatedValue[]): SeriesSummary {
  const dateAt = (at: number): string => isoDate(rows.at(at)?.[0] ?? 0);
  return { name, title: SERIES_TITLES[name], rows: rows.length, first: dateAt(0), last: dateAt(-1) };
}

function merge(store: ImportedSeries, file: string, { series, rows, skipped }: SeriesRows): SeriesImported {
  const stored = new Map(store.rows(series));
  const shared = rows.filter(([day]) => stored.has(day));
  const changed = shared.filter(([day, value]) => stored.get(day) !== value);
  const clashes = changed.filter(
    ([day, value]) =>
      Math.abs(value - (stored.get(day) ?? value)) >
      SAME_VALUE.absolute + SAME_VALUE.relative * Math.abs(value),
  );
  if (
    !PUBLICATIONS[series].revised &&
    clashes.length >= ENOUGH_TO_COMPARE &&
    clashes.length > shared.length / 2
  ) {
    throw badInput(
      `${file} disagrees with the stored ${series} on ${clashes.length} of ${shared.length} dates, so one of them is another series: check the file, or remove ${series} first.`,
    );
  }
  const merged = [...new Map([...stored, ...rows])].sort(([a], [b]) => a - b);
  const added = rows.length - shared.length;
  if (added + changed.length > 0) store.write(series, merged);
  return { ...summary(series, merged), file, added, changed: changed.length, skipped };
}

/** Stores every file or none. A date that is already stored takes the file's value. */
export function importSeries(
  store: ImportedSeries,
  { files, as }: SeriesImport,
  nowMs: number,
): SeriesImported[] {
  const asked = as === undefined ? null : seriesNamed(as);
  const read = files.flatMap((file) => readSeriesFile(file, asked, nowMs).map((rows) => ({ file, rows })));
  return store.atomically(() => read.map(({ file, rows }) => merge(store, file.name, rows)));
}

export function listSeries(store: ImportedSeries): SeriesSummary[] {
  return store.names().map((name) => summary(name, store.rows(name)));
}

/** Returns what was removed. */
export function removeSeries(store: ImportedSeries, typed: string): SeriesSummary {
  const name = seriesNamed(typed);
  const rows = store.rows(name);
  if (rows.length === 0) throw badInput(`${name} has not been imported; list the series to see what has.`);
  store.delete(name);
  return summary(name, rows);
}
