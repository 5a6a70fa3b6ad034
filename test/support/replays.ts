import { openReplay } from '../../src/main/features/backtest/replay/replay';
import { importSeries } from '../../src/main/features/prices/series';
import { FORMATS } from '../../src/main/debate/formats';
import { DAY_MS, isoDate } from '../../src/shared/time';
import { applyEvent, type Session } from '../../src/shared/debate/session';
import { generatedCandles, seededRandom, toCsv } from './generated-candles';
import { asFile } from './test-core';

export const replayOn = (core, request, options = {}) =>
  openReplay(
    request,
    { off: [], blind: false, ...options },
    { services: core.services(), settings: core.settings.get() },
  );

/** A verdict and the votes behind it, without the marks on figures, which a replay's own `decide` does not place. */
export const outcomeOf = ({ verdict, jury, rounds }: Session) => ({
  ...verdict,
  // A backtest's decision has neither.
  levels: undefined,
  memo: undefined,
  summary: verdict.summary.map(({ title, text, check }) => ({ title, text, check })),
  rounds: rounds.map(({ judgement, tally }) => judgement ?? tally),
  jury: jury.map((ballot) => ballot.status === 'voted' && ballot.vote),
});

const MODEL = { provider: 'custom', baseUrl: 'http://127.0.0.1', model: 'any' } as const;

/** What a model would have been asked at each turn of the rule agents' debate. */
export function promptsOf(opened: Session): string[] {
  const prompts = [];
  let session = opened;
  while (session.status === 'running') {
    const step = FORMATS[session.format].next(session);
    const turns = 'turns' in step ? step.turns : [];
    for (const { prompts: asked, schema } of turns.map((turn) => turn.byModel(MODEL))) {
      prompts.push(JSON.stringify([asked[0], schema]));
    }
    session = ('event' in step ? [step.event] : turns.map((turn) => turn.byRules())).reduce(
      applyEvent,
      session,
    );
  }
  return prompts;
}

const SERIES = {
  T10Y2Y: [-1, 2],
  DCOILWTICO: [50, 100],
  VIXCLS: [10, 40],
  'cnn-fear-greed': [5, 95],
  'crypto-fear-greed': [5, 95],
};
const STORIES = ['beats forecasts by 12%', 'soars to a record', 'is sued over fraud', 'plunges on a recall'];

/** Invented prices, daily series and headlines over the same days. */
export function inventedPast(symbol: string, { seed = 1, count = 420 } = {}) {
  const random = seededRandom(seed);
  const candles = generatedCandles({
    seed,
    count,
    weekdaysOnly: !symbol.includes('/'),
    drift: (index) => 0.007 * Math.sin(index / 25 + seed),
  });
  const days = Array.from({ length: count * 1.5 }, (_, index) => candles[0].time + index * DAY_MS);
  const series = Object.entries(SERIES).map(([name, [least, most]]) => ({
    name,
    rows: days.map((time) => ({ time, value: Math.round((least + random() * (most - least)) * 10) / 10 })),
  }));
  const headlines = days.map((time, index) => ({
    time,
    title: `Acme unit ${index} ${STORIES[Math.floor(random() * STORIES.length)]}`,
  }));
  return { symbol, candles, series, headlines };
}
export type Past = ReturnType<typeof inventedPast>;

/** Imports the series, and gives the data part of a request on the rest. */
export function load(core, { symbol, candles, series, headlines }: Past) {
  const csv = (header: string, lines: string[]) => [header, ...lines].join('\n');
  const files = series.map(({ name, rows }) =>
    asFile(
      `${name}.csv`,
      csv(
        'date,value',
        rows.map(({ time, value }) => `${isoDate(time)},${value}`),
      ),
    ),
  );
  importSeries(core.series, { files }, core.clock.now());
  const news = csv(
    'date,source,headline',
    headlines.map(({ time, title }) => `${isoDate(time)},Reuters,${title}`),
  );
  return { symbol, file: asFile('prices.csv', toCsv(candles)), news: asFile('news.csv', news) };
}
