import { describe, expect, it, onTestFinished } from 'vitest';
import { lookupTokens } from '../../../../src/main/debate/research/lookup-text';
import { lookUp } from '../../../../src/main/debate/research/tools';
import { DAY_MS } from '../../../../src/shared/time';
import { startMarketServer } from '../../../support/market-server';
import { testCore } from '../../../support/test-core';
import { LATER, REPORT, addDocument } from './support';

const START = Date.parse('2024-03-01');

/** A coin's closes from 1 March, in a debate as of the end of day `lastDay`, with a horizon of two days. */
function setUp({ closes = [100, 110, 99, 99, 108.9], lastDay = closes.length, blocks = REPORT } = {}) {
  const core = testCore();
  const candles = closes.map((close, day) => {
    const time = START + day * DAY_MS;
    return { time, closedAt: time + DAY_MS - 1, open: close, high: close, low: close, close, volume: null };
  });
  const documents = [addDocument(core, '2024-03-01T12:00:00.000Z', blocks)];
  addDocument(core, '2025-01-01T00:00:00.000Z', LATER);
  const dossier = {
    symbol: 'KETL',
    asOf: new Date(START + lastDay * DAY_MS - 1).toISOString(),
    instrument: { symbol: 'KETL', assetClass: 'crypto', currency: 'USD' },
    timeframe: '1d',
    facts: [{ id: 'price.close', label: 'Close', value: 108.9, scale: 'price' }],
    reading: { documents, excerpts: [], highlights: [] },
  };
  const context = {
    dossier,
    terms: { horizonDays: 2 },
    seen: [],
    services: core.services(),
    candles: () => candles,
  };
  const askAll = (calls: string[][], tokens = 3000) =>
    lookUp(
      calls.map(([tool, input]) => ({ tool, input })),
      [],
      tokens,
      context,
    );
  return { core, dossier, askAll, ask: async (tool, input = '') => (await askAll([[tool, input]]))[0] };
}

const valuesOf = ({ facts }) =>
  Object.fromEntries(facts.map(({ id, value }) => [id, Number(value.toFixed(4))]));
const numbersOf = ({ excerpts }) => excerpts.flatMap(({ passages }) => passages.map(({ number }) => number));

describe('prices', () => {
  it('gives a day with the close before it and the move after it', async () => {
    expect(valuesOf(await setUp().ask('prices', '2024-03-03'))).toEqual({
      'close.2024-03-03': 99,
      'move.2024-03-03': -10,
      'close.2024-03-02': 110,
      'move.2024-03-04': 0,
    });
  });

  it('gives the change, the extremes and the moves between two dates', async () => {
    expect(valuesOf(await setUp().ask('prices', '2024-03-02 to 2024-03-04'))).toEqual({
      'return.2024-03-02_2024-03-04': -10,
      'move.2024-03-03': -10,
      'move.2024-03-04': 0,
      'highest.2024-03-02_2024-03-04': 110,
      'lowest.2024-03-02_2024-03-04': 99,
      'close.2024-03-02': 110,
    });
  });
});

describe('base rates', () => {
  // Falls of 10% on days 2, 3, 7 and 10. Day 3 is within day 2's horizon, and day 10's has not run out.
  const closes = [100, 90, 81, 99, 100, 100, 80, 76, 72, 60];

  it('count cases that do not overlap, and say that they are few', async () => {
    const lookup = await setUp({ closes }).ask('base_rates', 'move -9%');
    expect(valuesOf(lookup)).toEqual({
      'after.fall_9_1d.cases': 2,
      'after.fall_9_1d.higher': 1,
      // Of days 2 to 8, the price was higher two days after 2, 3 and 4.
      'after.fall_9_1d.usual': 42.8571,
      'after.fall_9_1d.median': 0,
      'after.fall_9_1d.worst': -10,
      'after.fall_9_1d.best': 10,
    });
    expect(lookup.note).toMatch(/too few/);
  });

  it('give no figure when it never happened', async () => {
    expect(await setUp({ closes }).ask('base_rates', 'move +50% in 3 days')).toMatchObject({
      facts: [],
      note: expect.stringMatching(/no such case/),
    });
  });
});

describe('documents', () => {
  it('are read by passage, by run and by heading', async () => {
    const { ask } = setUp();
    expect(numbersOf(await ask('read', 'd1.5'))).toEqual([3, 4, 5, 6]);
    expect(numbersOf(await ask('read', 'd1.2-3'))).toEqual([2, 3]);
    expect(numbersOf(await ask('read', 'd1 risk factors'))[0]).toBe(3);
  });

  it('give no passage twice, and a repeated call only a note', async () => {
    const [first, again, around] = await setUp().askAll([
      ['read', 'd1.2-3'],
      ['read', 'D1.2-3'],
      ['read', 'd1.1-4'],
    ]);
    expect([first, again, around].map(numbersOf)).toEqual([[2, 3], [], [1, 4]]);
    expect(again.note).toMatch(/already/);
  });

  it("share a round's allowance", async () => {
    const passages = Array.from(
      { length: 200 },
      (_, at) => `Sentence ${at} says that kettles boil water as they always have.`,
    );
    const { askAll, dossier } = setUp({ blocks: [{ ...REPORT[0], passages }] });
    const lookups = await askAll(
      [
        ['read', 'd1.1'],
        ['read', 'd1.100'],
      ],
      600,
    );
    const sizes = lookups.map((lookup) => lookupTokens(lookup, dossier));
    expect(Math.min(...sizes)).toBeGreaterThan(250);
    expect(sizes[0] + sizes[1]).toBeLessThanOrEqual(600);
  });

  it('stand in for statements that the SEC has not given', async () => {
    expect(numbersOf(await setUp().ask('statements', 'warranty costs'))).toContain(6);
  });
});

it('calculates, and takes a number with no source as an assumption', async () => {
  const [, sourced, invented] = await setUp().askAll([
    ['read', 'd1.1-1'],
    ['calculate', '(420/350-1)*100'],
    ['calculate', '(163.35/price.close-1)*100'],
  ]);
  expect(sourced.facts).toEqual([expect.objectContaining({ value: expect.closeTo(20), scale: 'percent' })]);
  expect(sourced.facts[0].assumed).toBeUndefined();
  expect(invented.facts).toEqual([expect.objectContaining({ value: expect.closeTo(50), assumed: true })]);
});

it.each([
  ['fetch', 'the news', /no such tool. Choose from search, read/],
  ['constructor', '', /no such tool/],
  ['search', '', /Give the words/],
  ['search', 'd2: outlook', /no such document/],
  ['read', 'the outlook', /Name a passage/],
  ['read', 'd0.1', /no such document/],
  ['read', 'd1.900', /no such passage/],
  ['prices', 'March 3', /YYYY-MM-DD/],
  ['prices', '2024-02-31', /YYYY-MM-DD/],
  ['prices', '2020-01-01', /run from 2024-03-01 to 2024-03-05/],
  ['base_rates', 'a bad day', /move -8%/],
  ['calculate', '1/0', /no finite value/],
  ['peers', 'OTHER', /No peers/],
])('answers %s on "%s" with a note', async (tool, input, note) => {
  expect(await setUp().ask(tool, input)).toMatchObject({
    facts: [],
    excerpts: [],
    note: expect.stringMatching(note),
  });
});

it('shows nothing of later prices or documents', async () => {
  const calls = [
    ['prices', ''],
    ['prices', '2024-03-04'],
    ['prices', '2024-03-05'],
    ['prices', '2024-03-02 2024-12-31'],
    ['base_rates', 'move -5%'],
    ['base_rates', 'move +5%'],
    ['search', 'revenue growth takeover Zeppelin'],
    ['read', 'd2.1'],
  ];
  const after = (later: number[]) =>
    setUp({ closes: [100, 110, 99, 99, ...later], lastDay: 4 }).askAll(calls);
  const seen = await after([]);
  expect(await after([777, 888])).toEqual(seen);
  expect(seen.flatMap(({ facts }) => facts).length).toBeGreaterThan(10);
  expect(JSON.stringify(seen.map(({ excerpts }) => excerpts))).not.toContain('Zeppelin');
});

it("gives statements and peers from what the dossier fetched, and sends none of a model's words", async () => {
  const markets = await startMarketServer();
  onTestFinished(markets.close);
  const core = testCore({ mirror: markets.url, env: { ROSTRUM_SEC_CONTACT: 'tester@example.com' } });
  const { dossier, terms } = (await core.debates.prepare({ symbol: 'NVDA' })).sessions[0];
  const before = markets.requests.length;
  const calls = [
    { tool: 'statements', input: 'revenue, net margin' },
    { tool: 'statements', input: 'kettle revenue' },
    { tool: 'peers', input: 'KETL' },
  ];
  const context = { dossier, terms, seen: [], services: core.services(), candles: () => [] };
  const [statements, part, peers] = await lookUp(calls, [], 4000, context);
  expect(statements.facts[0]).toMatchObject({
    id: expect.stringMatching(/^quarter\.[\d-]+\.revenue$/),
    scale: 'amount',
  });
  expect(statements.facts.at(-1)).toMatchObject({
    label: expect.stringMatching(/^Net margin/),
    scale: 'percent',
  });
  expect(part.facts).toEqual([]);
  expect(peers.facts.some(({ id }) => /^peer\.\w+\.pe$/.test(id))).toBe(true);
  expect(markets.requests.slice(before)).toEqual([]);
});

it('reads no more of a document whose date has been corrected to after the as-of time', async () => {
  const { core, ask } = setUp();
  const read = async () => [
    await ask('search', 'tariffs'),
    await ask('read', 'd1.1'),
    await ask('read', 'd1 Outlook'),
  ];
  expect((await read()).map(({ excerpts }) => excerpts.length > 0)).toEqual([true, true, true]);
  addDocument(core, '2024-04-01T12:00:00.000Z');
  expect((await read()).flatMap(({ excerpts }) => excerpts)).toEqual([]);
});
