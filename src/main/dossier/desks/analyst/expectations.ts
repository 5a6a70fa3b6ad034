import type { Exhibit } from '../../../../shared/dossier/desk';
import type { Message } from '../../../../shared/message';
import { DAY_MS, isoDate, startOfDay } from '../../../../shared/time';
import type { Statement } from '../../../analysis/fundamentals/statements';
import { roundTo } from '../../../analysis/statistics';
import {
  ANALYSTS_CURRENT_FOR_MS,
  type Analysts,
  type Consensus,
  type Surprise,
} from '../../../sources/company/yahoo/analysts';
import { YAHOO_NAME } from '../../../sources/markets/yahoo/client';
import { reading, type FactDraft, type FactSheet } from '../../fact-sheet';
import { quartersBefore } from './quarters';

const SURPRISES = 'Earnings surprises';
const ESTIMATES = 'Estimates and their revisions';
const RATINGS = 'Rating changes';
const NONE = `${YAHOO_NAME} has none for this symbol.`;

/** Against less than this, a cent is a vast percentage. */
const SMALLEST_EPS = 0.05;
/** Yahoo dates a fiscal quarter at the nearest end of a month. */
const SAME_QUARTER_MS = 20 * DAY_MS;
const RATING_DAYS = 90;

/** Positive for more, also between two losses. */
const beyond = (base: number | null, value: number | null): number | null =>
  base === null || value === null || Math.abs(base) < SMALLEST_EPS
    ? null
    : ((value - base) / Math.abs(base)) * 100;

/** A company may report in another currency than its price, so any but the dollar is named. */
function money(
  id: string,
  label: string,
  value: number | null,
  currency: string | null,
  scale: 'price' | 'amount',
): FactDraft {
  return reading(
    id,
    currency === 'USD' ? label : `${label}, in ${currency}`,
    currency === null || value === null ? null : roundTo(value, Math.abs(value) < 0.1 ? 3 : 2),
    scale,
    { unit: currency ?? '' },
  );
}

const surpriseFact = ({ end, actual, estimate }: Surprise, newest: Surprise): FactDraft =>
  reading(
    `surprise.${quartersBefore(newest.end, end) + 1}`,
    `EPS surprise, quarter to ${isoDate(end)}`,
    beyond(estimate, actual),
    'percent',
  );

/** Yahoo gives no report dates, so a past debate has only the quarters that had been filed with the SEC by then. */
function addSurprises(sheet: FactSheet, { atTheTime, latest }: Analysts, filed: readonly Statement[]): void {
  if ('value' in atTheTime) {
    const { surprises } = atTheTime.value;
    const [newest] = surprises;
    if (!newest) return sheet.lack(SURPRISES, NONE);
    const { actual, estimate, currency, end } = newest;
    return sheet.add({ source: YAHOO_NAME, knownAtMs: atTheTime.knownAt }, [
      money('surprise.actual', `Reported EPS, quarter to ${isoDate(end)}`, actual, currency, 'price'),
      money('surprise.expected', `Expected EPS, quarter to ${isoDate(end)}`, estimate, currency, 'price'),
      ...surprises.map((surprise) => surpriseFact(surprise, newest)),
    ]);
  }
  if ('missing' in latest) return sheet.lack(SURPRISES, latest.missing);
  const known = (latest.value?.surprises ?? []).flatMap((surprise) => {
    const filing = filed.find(({ end }) => Math.abs(end - surprise.end) <= SAME_QUARTER_MS);
    return filing ? { surprise, filing } : [];
  });
  const [newest] = known;
  // An old copy would pass an earlier quarter off as the last.
  if (!newest || newest.filing !== filed[0]) {
    return sheet.lack(
      SURPRISES,
      `${YAHOO_NAME} keeps only the last four, with no report dates, and no filing shows that one was the latest on that date.`,
    );
  }
  for (const { surprise, filing } of known)
    sheet.add({ source: YAHOO_NAME, knownAtMs: filing.knownAt }, [surpriseFact(surprise, newest.surprise)]);
}

function consensusFacts(consensus: Consensus | null, id: string, span: string): FactDraft[] {
  if (!consensus) return [];
  const { earningsPerShare, earningsCurrency, revenue, revenueCurrency } = consensus;
  const period = `${span} to ${isoDate(consensus.end)}`;
  return [
    money(`estimate.${id}.eps`, `Consensus EPS, ${period}`, earningsPerShare, earningsCurrency, 'price'),
    money(`estimate.${id}.revenue`, `Consensus revenue, ${period}`, revenue, revenueCurrency, 'amount'),
  ];
}

function revisionFacts(year: Consensus | null): FactDraft[] {
  if (!year?.earningsPerShare) return [];
  return [
    ...([30, 90] as const).map((days) =>
      reading(
        `revision.${days}d`,
        `${days}-day revision of this year's consensus EPS`,
        beyond(year.before[days], year.earningsPerShare),
        'percent',
      ),
    ),
    reading('revision.raised', 'Upward revisions in 30 days', year.raised, 'count'),
    reading('revision.cut', 'Downward revisions in 30 days', year.cut, 'count'),
  ];
}

function addEstimates(sheet: FactSheet, { atTheTime }: Analysts): void {
  if ('missing' in atTheTime) return sheet.lack(ESTIMATES, atTheTime.missing);
  const { quarter, year, nextYear } = atTheTime.value.consensus;
  const drafts = [
    ...consensusFacts(quarter, 'quarter', 'quarter'),
    ...consensusFacts(year, 'year', 'year'),
    ...consensusFacts(nextYear, 'next_year', 'year'),
    ...revisionFacts(year),
  ];
  if (drafts.every(({ value }) => value === null)) return sheet.lack(ESTIMATES, NONE);
  sheet.add({ source: YAHOO_NAME, knownAtMs: atTheTime.knownAt }, drafts);
}

function addRatings(sheet: FactSheet, { latest }: Analysts, asOfMs: number): Exhibit[] {
  const lack = (why: Message): [] => {
    sheet.lack(RATINGS, why);
    return [];
  };
  if ('missing' in latest) return lack(latest.missing);
  if (asOfMs - latest.fetchedAt > ANALYSTS_CURRENT_FOR_MS)
    return lack(latest.stale ?? 'The stored copy is too old.');
  const ratings = latest.value?.ratings;
  const fromMs = asOfMs - RATING_DAYS * DAY_MS;
  if (!ratings) return lack(NONE);
  if (ratings.since > fromMs)
    return lack(`${YAHOO_NAME}'s list does not cover the last ${RATING_DAYS} days.`);
  const recent = ratings.changes.filter(({ at }) => at > fromMs && at <= asOfMs);
  const upgrades = recent.filter(({ isUpgrade }) => isUpgrade).length;
  const [last] = recent;
  sheet.add({ source: YAHOO_NAME, knownAtMs: Math.min(latest.fetchedAt, asOfMs) }, [
    reading('ratings.up', `Upgrades in ${RATING_DAYS} days`, upgrades, 'count'),
    reading('ratings.down', `Downgrades in ${RATING_DAYS} days`, recent.length - upgrades, 'count'),
  ]);
  if (!last) return [];
  const label = `Days since the last rating change (${last.isUpgrade ? 'up' : 'down'}, ${isoDate(last.at)})`;
  sheet.add({ source: YAHOO_NAME, knownAtMs: last.at }, [
    reading('ratings.days', label, (startOfDay(asOfMs) - startOfDay(last.at)) / DAY_MS, 'count', {
      unit: 'days',
    }),
  ]);
  return [
    {
      kind: 'table',
      title: `Rating changes in ${RATING_DAYS} days`,
      source: YAHOO_NAME,
      columns: ['Date', 'Firm', 'Change', 'From', 'To'],
      rows: recent.map(({ at, firm, isUpgrade, from, to }) => [
        isoDate(at),
        firm,
        isUpgrade ? 'up' : 'down',
        from,
        to,
      ]),
    },
  ];
}

/** What analysts expected, expect and advise. `filed` are the quarters that the SEC had at the as-of time. */
export function addExpectations(
  sheet: FactSheet,
  analysts: Analysts,
  { filed, asOfMs }: { filed: readonly Statement[]; asOfMs: number },
): Exhibit[] {
  addSurprises(sheet, analysts, filed);
  addEstimates(sheet, analysts);
  return addRatings(sheet, analysts, asOfMs);
}
