import { plural } from '../../../../shared/figures';
import type { Rules } from '../../../../shared/settings/rules';
import { HOUR_MS, startOfDay } from '../../../../shared/time';
import type { Mood } from '../../../analysis/crowd';
import { mean } from '../../../analysis/statistics';
import type { Dated, Observed } from '../../../sources/social/readings';
import { reading, type FactSheet } from '../../fact-sheet';

export interface Forum {
  id: 'stocktwits' | 'x';
  name: string;
  observed: Observed<Mood>;
  /** Stands in until the symbol has a history. */
  assumedUsual: number;
}

/** The readings whose sample was large enough. */
export function soundMoods(readings: readonly Dated<Mood>[], rules: Rules): Dated<number>[] {
  return readings.flatMap(({ value: { mood, authors }, knownAtMs }) =>
    mood !== null && authors >= rules.leastMoodAuthors ? { value: mood, knownAtMs } : [],
  );
}

export function addMood(sheet: FactSheet, { id, name, observed, assumedUsual }: Forum, rules: Rules): void {
  const { current, history } = observed;
  const label = `${name} mood`;
  if ('missing' in current) return sheet.lack(label, current.missing);
  const { value, knownAtMs } = current;
  if (soundMoods([current], rules).length === 0) {
    return sheet.lack(
      label,
      `On ${name}, ${plural(value.authors, 'author')} took a side lately, and a mood needs ${rules.leastMoodAuthors}.`,
    );
  }
  sheet.add({ source: name, knownAtMs }, [
    { id: `mood.${id}`, label, value: value.mood, scale: 'number', unit: '-1 to 1' },
    reading(`mood.${id}.authors`, `${name} authors sampled`, value.authors, 'count'),
    reading(`mood.${id}.span`, `${name} sample span in hours`, value.spanMs / HOUR_MS, 'number', {
      unit: 'hours',
    }),
  ]);

  const earlier = soundMoods(history, rules).filter((kept) => kept.knownAtMs < startOfDay(knownAtMs));
  const usual = {
    id: `mood.${id}.usual`,
    label: `Usual ${name} mood`,
    scale: 'number',
    unit: '-1 to 1',
  } as const;
  if (earlier.length >= rules.usualMoodDays) {
    sheet.add({ source: `${name}, mean of ${earlier.length} earlier days`, knownAtMs }, [
      { ...usual, value: mean(earlier.map((kept) => kept.value)) },
    ]);
  } else {
    sheet.add({ source: 'your settings', knownAtMs }, [
      { ...usual, value: assumedUsual, kind: 'reading', assumed: true },
    ]);
  }
}
