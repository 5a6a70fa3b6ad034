// The Analyst's readings of the last quarters and of other analysts. Nothing has shown that they foretell a price,
// so they are quoted and carry no weight.

import { graded, type ReadingRule } from './specialist';

/** In points. Less is noise. */
const NOTABLE = { surprise: 2, revision: 1, margin: 1 };

export const lastSurprise: ReadingRule = (facts) => {
  if (!facts.has('surprise.1')) return null;
  const surprise = facts.get('surprise.1');
  const claim = facts.say((q) =>
    facts.has('surprise.actual', 'surprise.expected')
      ? `The last reported EPS was ${q.value('surprise.actual')} against an expected EPS of ${q.value('surprise.expected')}, an EPS surprise of ${q.value('surprise.1')}.`
      : `The last EPS surprise was ${q.value('surprise.1')}.`,
  );
  return graded(claim, [
    [surprise >= NOTABLE.surprise, 'its last beat', 0, 'It beat the estimates, as most companies do.'],
    [surprise <= -NOTABLE.surprise, 'its last miss', 0, 'It missed the estimates, which few companies do.'],
    [true, 'its last results', 0, 'It earned about what was expected.'],
  ]);
};

export const revisions: ReadingRule = (facts) => {
  if (!facts.has('revision.30d')) return null;
  const revision = facts.get('revision.30d');
  const claim = facts.say((q) => {
    const counts = facts.has('revision.raised', 'revision.cut')
      ? ` Upward revisions number ${q.value('revision.raised')}, and downward revisions number ${q.value('revision.cut')}.`
      : '';
    return `The 30-day revision of this year's consensus EPS is ${q.value('revision.30d')}.${counts}`;
  });
  return graded(claim, [
    [
      revision >= NOTABLE.revision,
      'the rising estimates',
      0,
      'Analysts expect more of this year than they did.',
    ],
    [
      revision <= -NOTABLE.revision,
      'the falling estimates',
      0,
      'Analysts expect less of this year than they did.',
    ],
    [true, 'the steady estimates', 0, 'What analysts expect of this year has hardly changed.'],
  ]);
};

const MARGINS = [
  ['gross_margin', 'Gross margin'],
  ['operating_margin', 'Operating margin'],
] as const;

/** Judged against the same quarter a year before, since margins have seasons. */
export const marginTrend: ReadingRule = (facts) => {
  const [id, name = ''] = MARGINS.find(([line]) => facts.has(`quarter.1.${line}`, `quarter.5.${line}`)) ?? [];
  if (!id) return null;
  const [last, previous, yearBefore] = [`quarter.1.${id}`, `quarter.2.${id}`, `quarter.5.${id}`];
  const change = facts.get(last) - facts.get(yearBefore);
  const claim = facts.say(
    (q) =>
      `${name} was ${q.value(last)} in the last quarter filed, against ${facts.has(previous) ? `${q.value(previous)} in the quarter before and ` : ''}${q.value(yearBefore)} a year earlier.`,
  );
  return graded(claim, [
    [change >= NOTABLE.margin, 'its widening margin', 0, 'It keeps more of each sale than a year ago.'],
    [change <= -NOTABLE.margin, 'its narrowing margin', 0, 'It keeps less of each sale than a year ago.'],
    [true, 'its steady margin', 0, 'It keeps about as much of each sale as a year ago.'],
  ]);
};

export const ratings: ReadingRule = (facts) => {
  const [up, down] = [facts.get('ratings.up'), facts.get('ratings.down')];
  if (!(up + down > 0)) return null;
  const claim = facts.say(
    (q) =>
      `Upgrades in 90 days: ${q.value('ratings.up')}. Downgrades in 90 days: ${q.value('ratings.down')}.`,
  );
  return graded(claim, [
    [up > down, 'the upgrades', 0, 'Brokers have warmed to it, though they often follow the price.'],
    [up < down, 'the downgrades', 0, 'Brokers have cooled on it, though they often follow the price.'],
    [true, 'the rating changes', 0, 'Brokers are divided.'],
  ]);
};

/** Lenders start to worry under this. */
const THIN_COVER = 3;

export const interestCover: ReadingRule = (facts) =>
  facts.get('debt.interest_cover') < THIN_COVER
    ? {
        name: 'its thin interest cover',
        contribution: 0,
        claim: facts.say((q) => `Interest cover is ${q.value('debt.interest_cover')}.`),
        why: 'Its operating income leaves little or nothing over once the lenders are paid.',
      }
    : null;
