import type { SeriesName } from '../../../shared/series';
import { DAY_MS } from '../../../shared/time';
import { startOfMonth, type DatedValue } from '../../analysis/dated-series';
import { percentile, roundTo } from '../../analysis/statistics';
import { PUBLICATIONS } from './publication';

type Band = readonly [least: number, most: number];

interface Shape {
  /** Holds every value. */
  range: Band;
  /** Holds the median of six values or more. */
  usual?: Band;
  /** In percent, to two decimals. */
  isRate?: boolean;
  /** Roughly where it stood in some months. They tell apart series of one scale. */
  landmarks?: Record<string, Band>;
}

const rate = (range: Band, landmarks: Shape['landmarks']): Shape => ({ range, isRate: true, landmarks });
const SURVEY: Shape = {
  range: [-90, 90],
  usual: [-60, 40],
  landmarks: { '2009-02': [-55, -15], '2020-04': [-90, -35] },
};
const mood = (landmarks: Shape['landmarks']): Shape => ({ range: [0, 100], usual: [2, 100], landmarks });

// prettier-ignore
const SHAPES: Record<SeriesName, Shape> = {
  DGS3MO: rate([-1, 20], { '2010-04': [0, 0.4], '2015-06': [0, 0.2], '2022-04': [0.5, 1.2], '2023-05': [5, 5.6] }),
  DGS2: rate([0, 20], { '2010-04': [0.8, 1.3], '2015-06': [0.5, 0.9], '2021-05': [0.1, 0.3], '2022-04': [2.3, 2.8] }),
  DGS5: rate([0.1, 20], { '2010-04': [2.3, 2.9], '2015-06': [1.4, 2], '2021-05': [0.6, 1.1], '2023-05': [3.2, 4] }),
  DGS10: rate([0.3, 20], { '2010-04': [3.6, 4.1], '2015-06': [2.1, 2.6], '2021-05': [1.4, 1.9], '2023-05': [3.2, 3.9] }),
  DGS30: rate([0.5, 20], { '2010-04': [4.4, 5], '2015-06': [2.8, 3.4], '2021-05': [2.1, 2.6], '2023-05': [3.5, 4.2] }),
  T10Y2Y: rate([-4, 4], { '2010-04': [2.5, 3], '2015-06': [1.4, 1.9], '2019-08': [-0.2, 0.3], '2023-07': [-1.2, -0.6] }),
  FEDFUNDS: rate([0, 25], { '2010-04': [0.1, 0.3], '2015-06': [0, 0.3], '2021-05': [0, 0.2], '2023-08': [5.1, 5.5] }),
  CPIAUCSL: { range: [20, 1000], landmarks: { '2010-04': [212, 222], '2015-06': [233, 242], '2023-05': [298, 309] } },
  UNRATE: rate([2, 30], { '2010-04': [9.4, 10.3], '2015-06': [5, 5.7], '2020-04': [14, 15.5], '2023-05': [3.3, 4] }),
  GACDFSA066MSFRBPHI: SURVEY,
  GACDISA066MSFRBNY: SURVEY,
  PMI: { range: [25, 80], usual: [35, 70] },
  DCOILWTICO: { range: [-50, 300], usual: [8, 300], landmarks: { '2008-06': [120, 145], '2014-06': [100, 111], '2016-02': [25, 36], '2021-11': [72, 86], '2022-06': [104, 123] } },
  DXY: { range: [60, 170], landmarks: { '2011-04': [71, 78], '2021-05': [87, 93], '2023-07': [98, 105], '2024-09': [98, 104], '2025-06': [95, 101] } },
  DTWEXBGS: { range: [75, 170], landmarks: { '2011-04': [83, 90], '2021-05': [107, 115], '2023-07': [115, 123], '2024-09': [118, 126], '2025-06': [117, 124] } },
  VIXCLS: { range: [5, 150], landmarks: { '2008-11': [50, 80], '2017-10': [9, 12], '2020-03': [40, 75], '2023-12': [11, 15] } },
  'cnn-fear-greed': mood({ '2021-02': [45, 75], '2022-08': [40, 70], '2022-11': [50, 75], '2023-07': [70, 90], '2024-12': [20, 60] }),
  'crypto-fear-greed': mood({ '2021-02': [78, 98], '2022-06': [5, 20], '2022-11': [15, 35], '2023-07': [45, 65], '2024-12': [68, 90] }),
};

const ENOUGH_FOR_A_MEDIAN = 6;
/** One miss may be a slip in the file. */
const MOST_MISSED_LANDMARKS = 1;
const LONGEST_USUAL_GAP_DAYS = 4;

const isWithin = (value: number, [least, most]: Band): boolean => value >= least && value <= most;
const median = (values: number[]): number => roundTo(percentile(values, 0.5), 4);

export const isInRange = (name: SeriesName, value: number): boolean => isWithin(value, SHAPES[name].range);

export const rangeOf = (name: SeriesName): string => SHAPES[name].range.join(' to ');

function missedLandmarks({ landmarks = {} }: Shape, rows: readonly DatedValue[]): string[] {
  return Object.entries(landmarks).flatMap(([month, band]) => {
    const [from, to] = [Date.parse(month), startOfMonth(Date.parse(month), 1)];
    const values = rows.filter(([day]) => day >= from && day < to).map(([, value]) => value);
    return values.length === 0 || isWithin(median(values), band)
      ? []
      : [`it has about ${median(values)} for ${month}, when that stood between ${band.join(' and ')}`];
  });
}

/** Why sorted rows, each within range, can't be this series; null if they can. */
export function doubtAbout(name: SeriesName, rows: readonly DatedValue[]): string | null {
  const shape = SHAPES[name];
  const values = rows.map(([, value]) => value);
  const gaps = rows.slice(1).map(([day], at) => (day - (rows[at]?.[0] ?? day)) / DAY_MS);
  // An average over a week or a quarter is dated at its start, and so would give away the future.
  const longestGap = PUBLICATIONS[name].period === 'day' ? LONGEST_USUAL_GAP_DAYS : 31;
  if (gaps.length > 1 && Math.min(...gaps.slice(-100)) > longestGap) {
    return `its rows are ${median(gaps)} days apart, and that has one a ${PUBLICATIONS[name].period}`;
  }
  const isTiny = values.every((value) => Math.abs(value) < 0.25);
  if (shape.isRate && isTiny && values.some((value) => roundTo(value, 2) !== value)) {
    return 'its values look like fractions, and that is in percent (4.25, not 0.0425)';
  }
  if (shape.usual && values.length >= ENOUGH_FOR_A_MEDIAN && !isWithin(median(values), shape.usual)) {
    return `its values centre on ${median(values)}, and that centres between ${shape.usual.join(' and ')}`;
  }
  const missed = missedLandmarks(shape, rows);
  return missed.length > MOST_MISSED_LANDMARKS ? (missed[0] ?? null) : null;
}
