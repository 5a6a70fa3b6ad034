import { daysBefore, monthsBefore, type Point } from '../../../analysis/dated-series';
import { mean, percentChange, roundTo } from '../../../analysis/statistics';
import { SERIES_TITLES } from '../../../../shared/series';
import type { Economy } from '../../../sources/macro/economy';
import type { SeriesAt } from '../../../sources/series/imported-series';
import { reading, type FactDraft, type FactSheet } from '../../fact-sheet';

type Found = Economy[keyof Economy];

const NEEDS_EARLIER = 'The series has no figure for the earlier date.';

export const isThere = (found: Found): found is SeriesAt => 'latest' in found;

function add(sheet: FactSheet, what: string, found: Found, drafts: (series: SeriesAt) => FactDraft[]): void {
  if (!isThere(found)) return sheet.lack(what, found.missing);
  sheet.add({ source: found.source, knownAtMs: found.latest.knownAt }, drafts(found));
}

function change(id: string, label: string, from: Point | null, to: Point): FactDraft {
  // Oil has traded below zero, and a percentage across zero means nothing.
  if (from && Math.min(from.value, to.value) <= 0)
    return { id, label, value: null, scale: 'percent', needs: 'A price was not positive.' };
  const value = from && roundTo(percentChange(from.value, to.value), 9);
  return { id, label, value, scale: 'percent', needs: NEEDS_EARLIER };
}

/** A level with its 30-day change. */
function addPrice(sheet: FactSheet, id: string, label: string, found: Found, unit?: string): void {
  add(sheet, label, found, (series) => [
    reading(id, label, series.latest.value, unit ? 'price' : 'number', { unit }),
    change(
      `${id}.change`,
      `${label}, 30-day change`,
      daysBefore(series.points, series.latest, 30),
      series.latest,
    ),
  ]);
}

/** A monthly rate with its 6-month change. */
function addRate(sheet: FactSheet, id: string, label: string, found: Found): void {
  add(sheet, label, found, (series) => {
    const earlier = monthsBefore(series.points, series.latest, 6);
    const value = earlier && roundTo(series.latest.value - earlier.value, 9);
    const moved = `${label}, 6-month change in points`;
    return [
      reading(id, label, series.latest.value, 'percent'),
      { id: `${id}.change`, label: moved, value, scale: 'number', unit: 'points', needs: NEEDS_EARLIER },
    ];
  });
}

/** FRED's own spread, or else the difference of two yields of one day. */
function spreadOf({ T10Y2Y: spread, DGS10: long, DGS2: short }: Economy): Found {
  if (isThere(spread) || !isThere(long) || !isThere(short) || long.latest.day !== short.latest.day)
    return spread;
  const knownAt = Math.max(long.latest.knownAt, short.latest.knownAt);
  const latest = { day: long.latest.day, value: long.latest.value - short.latest.value, knownAt };
  return { latest, points: [latest], source: `${long.source} less ${short.source}` };
}

/** The user's PMI comes first. A regional survey goes under its own name, since it is neutral at 0 and not 50. */
function addManufacturing(sheet: FactSheet, economy: Economy): void {
  const names = ['PMI', 'GACDFSA066MSFRBPHI', 'GACDISA066MSFRBNY'] as const;
  const name = names.find((candidate) => isThere(economy[candidate])) ?? 'GACDFSA066MSFRBPHI';
  const [id, label] = [name === 'PMI' ? 'pmi' : 'fed_survey', SERIES_TITLES[name]];
  add(sheet, 'Manufacturing', economy[name], (series) => {
    const [last, before] = [1, 2].map((months) => monthsBefore(series.points, series.latest, months));
    const average = last && before ? roundTo(mean([series.latest.value, last.value, before.value]), 9) : null;
    const common = { scale: 'number', needs: NEEDS_EARLIER } as const;
    return [
      reading(id, label, series.latest.value, 'number'),
      { ...common, id: `${id}.previous`, label: `${label}, month before`, value: last?.value ?? null },
      { ...common, id: `${id}.mean`, label: `${label}, 3-month mean`, value: average },
    ];
  });
}

/** The facts about the economy, which are the same for every asset. */
export function addSeriesFacts(sheet: FactSheet, economy: Economy): void {
  const spread = 'Yield curve spread, 10-year minus 2-year';
  add(sheet, spread, spreadOf(economy), ({ latest }) => [
    { id: 'curve.spread', label: spread, value: roundTo(latest.value, 9), scale: 'percent' },
  ]);
  for (const [id, name] of [
    ['yield.10y', 'DGS10'],
    ['yield.2y', 'DGS2'],
  ] as const) {
    const label = SERIES_TITLES[name];
    add(sheet, label, economy[name], ({ latest }) => [reading(id, label, latest.value, 'percent')]);
  }
  addRate(sheet, 'fed_funds', 'Fed funds rate', economy.FEDFUNDS);
  addRate(sheet, 'unemployment', 'US unemployment', economy.UNRATE);
  add(sheet, 'US inflation', economy.CPIAUCSL, ({ points, latest }) => [
    change('inflation', 'US inflation', monthsBefore(points, latest, 12), latest),
  ]);
  addManufacturing(sheet, economy);
  addPrice(sheet, 'oil', 'WTI oil', economy.DCOILWTICO, 'USD');
  addPrice(sheet, 'dxy', 'Dollar index (DXY)', economy.DXY);
  if (!isThere(economy.DXY) && isThere(economy.DTWEXBGS))
    addPrice(sheet, 'broad_dollar', 'Broad dollar', economy.DTWEXBGS);
  add(sheet, 'VIX', economy.VIXCLS, (series) => [reading('vix', 'VIX', series.latest.value, 'number')]);
}
