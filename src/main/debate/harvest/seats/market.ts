import { inDays, lacking, readerOf, toward, type Candidate, type Reading, type Seat } from './seat';

/** In a holding review the news counts this many times over. */
const NEWS_LEAD = 2.5;
/** Concern is greatest at this many times the move that counts as a trend. */
const STRONG_TREND = 4;

function momentum(candidate: Candidate): (Reading | false)[] {
  const { facts, rules } = candidate;
  const read = readerOf(candidate);
  const change = facts.get('change.30d');
  const [lean, name, meaning] =
    change >= rules.harvestTrend
      ? [-0.4, 'rising price', 'selling now would miss the rebound']
      : change <= -rules.harvestTrend
        ? [0.35, 'falling price', 'stepping aside is unlikely to miss a rebound']
        : [0.05, 'flat price', 'there is no trend to lose by selling'];
  const isAbove = facts.get('ema.50.gap') > 0;
  return [
    facts.has('change.30d') &&
      read(lean, (q) => [`the ${name}`, `The 30-day change is ${q.value('change.30d')}, so ${meaning}.`]),
    facts.has('ema.50.gap') &&
      read(isAbove ? -0.2 : 0.15, (q) => [
        isAbove ? 'the upward trend' : 'the downward trend',
        `The close is ${q.size('ema.50.gap')} ${isAbove ? 'above' : 'below'} the EMA-50: the trend ${isAbove ? 'has turned up' : 'is still down'}.`,
      ]),
    facts.get('rsi.14') < rules.harvestOversold &&
      read(-0.25, (q) => [
        'the oversold RSI',
        `RSI is ${q.value('rsi.14')}, oversold: this may be selling at the low.`,
      ]),
    facts.get('earnings.days') <= rules.harvestSoonDays &&
      read(-0.1, (q) => [
        'the coming earnings',
        `Earnings are due ${inDays(q, 'earnings.days')}, and a seller would be out of the stock for them.`,
      ]),
  ];
}

function news(candidate: Candidate): Reading | false {
  const { facts, rules, isReview } = candidate;
  if (!facts.has('news.sentiment')) return false;
  const sentiment = facts.get('news.sentiment');
  const sign = Math.abs(sentiment) < rules.harvestNewsTone ? 0 : Math.sign(sentiment);
  const tone = ['bad', 'mixed', 'good'][sign + 1];
  const headline = facts.dossier.facts.find(
    ({ id, value }) => id.startsWith('news.headline.') && (sign === 0 ? isReview : value * sign > 0),
  );
  return readerOf(candidate)(-sign * 0.25 * (isReview ? NEWS_LEAD : 1) || 0, (q) => [
    `the ${tone} news`,
    `News sentiment is ${q.value('news.sentiment')}: the coverage is ${tone}.` +
      (headline ? ` The headline “${headline.label}” scores ${q.value(headline.id)}.` : ''),
  ]);
}

export const marketStrategist: Seat = {
  mandate: 'You want good timing. You lean toward keeping what is rising, since a seller misses the rebound.',
  facts: ['change.30d', 'ema.50.gap', 'rsi.14', 'news.sentiment', 'earnings.days'],
  abstains: (candidate) =>
    ['change.30d', 'ema.50.gap', 'news.sentiment'].some((id) => candidate.facts.has(id))
      ? null
      : lacking(candidate, 'price history or headlines'),
  readings: (candidate) => [news(candidate), ...momentum(candidate)],
  concern: ({ facts, rules, isReview }) =>
    isReview && facts.has('news.sentiment')
      ? 1
      : toward(Math.abs(facts.get('change.30d')), rules.harvestTrend * STRONG_TREND),
};
