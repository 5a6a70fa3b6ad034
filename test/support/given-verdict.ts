/** A plan and odds in round figures, for prices that end near 100. */
export const GIVEN_VERDICT = {
  action: 'BUY',
  proposed: 'BUY',
  headline: 'BUY',
  position: 40,
  shareOfCapital: 10,
  step: 'buy',
  sizing: null,
  sale: null,
  holderStop: undefined,
  horizonDays: 30,
  plan: { entry: 100, stop: 88, target: 124 },
  odds: {
    range: { p05: 75, p10: 80, p25: 92, p50: 100, p75: 108, p90: 116, p95: 130 },
    up: 0.52,
    right: 0.51,
    stopTouched: 0.22,
    targetTouched: 0.07,
  },
  levels: [
    {
      side: 'below',
      price: 99.5,
      timeframe: '1d',
      action: 'HOLD',
      basis: { kind: 'rules', reading: null, until: null },
    },
  ],
  ruling: {
    result: 'reduced',
    articles: [
      { number: 1, name: 'Fresh data', result: 'passed', detail: 'the last bar is new' },
      { number: 3, name: 'Concentration', result: 'reduced', detail: 'the cap is 10%' },
    ],
  },
  warnings: ['Earnings are due.', 'The vote is thin.'],
};

/** What a verdict from before there were odds lacks. */
export const OLD_VERDICT = {
  ...GIVEN_VERDICT,
  odds: undefined,
  levels: undefined,
  step: undefined,
  held: undefined,
};

/** Nearly flat, so that they end near 100. */
export const NEAR_100 = { price: 100, noise: 0.002, count: 120 };

/** An exported session under another id, with those fields in its verdict, and a forecast that starts from 100. */
export function withVerdict(exported: string, id: string, fields: object): string {
  const document = JSON.parse(exported);
  for (const { event } of document.events) {
    if (event.type === 'started') event.dossier.forecast.price = 100;
    if (event.type === 'verdict') Object.assign(event.verdict, fields);
  }
  return JSON.stringify({ ...document, id });
}
