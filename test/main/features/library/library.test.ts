import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { Core } from '../../../../src/main/app/core';
import { DAY_MS, isoTime } from '../../../../src/shared/time';
import { THREE_LOSERS, harvestToEnd, onList } from '../../../support/harvest';
import { startPanel } from '../../../support/scripted-panel';
import { storeAgain } from '../../../support/stored-sessions';
import { asFile, debateToEnd, onGenerated, testCore, untilEnded } from '../../../support/test-core';

const ids = (core: Core, wanted = {}) => core.library.page(wanted).items.map(({ id }) => id);

async function withDebate(options = {}) {
  const core = testCore(options);
  return { core, first: await debateToEnd(core, onGenerated('BTC/USDT')) };
}

describe('search', () => {
  it('finds what was said in each format, and marks it', async () => {
    const { core, first } = await withDebate();
    const room = await debateToEnd(core, onGenerated('BRK.B'));
    const harvest = await harvestToEnd(core, onList(THREE_LOSERS));
    const imported = core.harvestRecords.import(
      asFile('a.json', core.harvestRecords.export(harvest.id, 'audit').text),
    );
    for (const { id, rounds } of [first, room, harvest]) {
      const { text } = rounds[0].statements.find(({ status }) => status === 'spoke')['points'][0];
      expect(ids(core, { text: `"${text}"` })).toContain(id);
    }
    expect(ids(core, { text: 'birch' })).toEqual([imported, harvest.id]);
    expect(ids(core, { text: 'btc/usdt' })).toEqual([first.id]);
    expect(core.library.page({ text: 'BRK.B' }).items).toMatchObject([
      { id: room.id, snippet: [{ text: 'BRK.B', match: true }] },
    ]);
  });

  it('reads Korean and Chinese, short words and particles too', async () => {
    const { core, first } = await withDebate();
    const texts = {
      korean: '삼성전자는 금을 샀고 NVDA는 과매수 상태다',
      spaced: '이번 주 가격',
      chinese: '贵州茅台的股价上涨了5%',
      latin: 'Nestlé AND ＦＵＬＬ',
    };
    const names = new Map(
      Object.entries(texts).map(([name, said]) => [storeAgain(core, first, { said }), name]),
    );
    const found = (text: string) =>
      core.library
        .page({ text })
        .items.map(
          ({ id, snippet }) =>
            `${names.get(id)}:${snippet.filter(({ match }) => match).map((part) => part.text)}`,
        )
        .join();
    const expected = {
      삼성: 'korean:삼성',
      전자: 'korean:전자',
      금: 'korean:금',
      삼성전자가: 'korean:삼성전자는',
      ['삼성'.normalize('NFD')]: 'korean:삼성',
      nvda: 'korean:NVDA',
      NVDA를: 'korean:NVDA',
      과매도: '',
      주가: '',
      茅台: 'chinese:茅台',
      涨: 'chinese:涨',
      了: 'chinese:了',
      '股价 贵州': 'chinese:贵州,股价',
      股票: '',
      'nestle AND full': 'latin:Nestlé,AND,ＦＵＬＬ',
      '"nestl"': '',
      '*': '',
      '-': '',
    };
    expect(Object.fromEntries(Object.keys(expected).map((text) => [text, found(text)]))).toEqual(expected);
  });

  it('takes any text as a query, and finds it once it is in a note', async () => {
    const { core, first } = await withDebate();
    const piece = fc.constantFrom(
      ...'" \' * - ( ) ^ : + . \0 \\ AND OR NOT NEAR words: 가 는 台 é İ 🚀 x 7'.split(' '),
      ' ',
    );
    const typed = fc.oneof(fc.string({ unit: piece }), fc.string({ unit: 'grapheme' }));
    const holds = fc.property(typed, (text) => {
      core.library.journals.note(first.id, { field: 'note', text: `zebra ${text}` });
      expect(ids(core, { text: `zebra ${text}` })).toEqual([first.id]);
    });
    fc.assert(holds, { seed: 1, numRuns: 100 });
  });

  it('says how many sessions it has yet to index, and pages without gaps', async () => {
    const { core, first } = await withDebate();
    const stored = Array.from({ length: 60 }, () =>
      storeAgain(core, first, { said: 'quokka', bars: [] }),
    ).reverse();
    expect(core.library.page({ text: 'quokka' })).toMatchObject({ unindexed: 11 });
    for (const text of ['quokka', '']) {
      const page = core.library.page({ text, limit: 40 });
      const rest = ids(core, { text, before: page.next, limit: 20 });
      expect([page.unindexed, ...page.items.map(({ id }) => id), ...rest]).toEqual([0, ...stored]);
    }
  });
});

it('filters by symbol, format, verdict, model, outcome, tag and date', async () => {
  const { core, first } = await withDebate();
  const seating = { bull: { provider: 'ollama', model: 'tiny', baseUrl: 'http://127.0.0.1:1' } } as never;
  const other = storeAgain(core, first, {
    terms: { seating },
    dossier: { symbol: 'BTCX', asOf: '2001-02-03T23:59:59.999Z' },
  });
  const harvest = (await harvestToEnd(core, onList(THREE_LOSERS))).id;
  core.library.journals.tag(other, ['#Earnings  Play'], []);
  core.database.exec('DELETE FROM calls');
  core.database
    .prepare(
      `INSERT INTO calls (session_id, symbol, record, question, due_at, call_json, source_json, result) VALUES (?, '', 'forward', '', 0, '{}', '{}', 'wrong')`,
    )
    .run(first.id);
  expect(ids(core, { symbol: 'btc' })).toEqual([first.id]);
  expect(ids(core, { format: 'harvest' })).toEqual([harvest]);
  expect(ids(core, { verdict: first.verdict.action })).toEqual([other, first.id]);
  expect(ids(core, { verdict: 'none' })).toEqual([]);
  expect([
    ids(core, { model: 'tiny', baseUrl: 'http://127.0.0.1:1' }),
    ids(core, { model: 'rules' }),
  ]).toEqual([[other], [harvest, first.id]]);
  expect([ids(core, { outcome: 'wrong' }), ids(core, { outcome: 'pending' })]).toEqual([[first.id], []]);
  expect(ids(core, { tag: 'Earnings play', text: 'earnings' })).toEqual([other]);
  expect(ids(core, { from: '2001-02-03', to: '2001-02-03' })).toEqual([other]);
  expect(core.library.facets()).toEqual({ models: ['tiny'], tags: ['earnings play'], inBin: 0 });
});

it('gives the outcome of the verdict that was given last', async () => {
  const core = testCore();
  const request = onGenerated('BTC/USDT', { drift: 0.01, count: 150, start: '2024-01-01' });
  const { id } = await debateToEnd(core, { ...request, asOf: '2024-05-01' });
  const { items } = await core.library.scoredPage({});
  const { call } = await core.record.about(id);
  expect(call).toMatchObject({ result: expect.any(String) });
  expect(items).toMatchObject([{ id, outcome: 'result' in call && call.result }]);
});

it('keeps backtests out of lists, and them and what-ifs off charts and the remembered market', async () => {
  const { core, first } = await withDebate();
  const bars = core.log.candles(first.id);
  const on = (back: number, exchange: string) => ({
    asOf: isoTime(bars.at(-back).closedAt),
    origin: { ...first.dossier.origin, kind: 'exchange' as const, exchange },
  });
  storeAgain(core, first, { dossier: on(5, 'upbit') });
  const older = storeAgain(core, first, { dossier: on(9, 'upbit') });
  const watched = storeAgain(core, first, { terms: { startedBy: 'watch' }, dossier: on(5, 'kraken') });
  const whatIf = storeAgain(core, first, {
    terms: { hypothetical: { of: first.id, changes: [] } },
    dossier: on(4, 'okx'),
  });
  const step = storeAgain(core, first, {
    said: 'quokka',
    terms: { startedBy: 'backtest' },
    dossier: on(3, 'okx'),
  });
  expect(core.sessions.list().slice(0, 2)).toMatchObject([
    { id: whatIf, hypothetical: { of: first.id } },
    { startedBy: 'watch' },
  ]);
  expect([ids(core, { text: 'quokka' }), ids(core, { text: 'quokka', backtests: true })]).toEqual([
    [],
    [step],
  ]);
  expect(core.sessions.chart(first.id).verdicts.map(({ id }) => id)).toEqual([older, watched]);
  expect(core.sessions.lastMarket('BTC/USDT').exchange).toBe('kraken');
});

it('keeps both texts when two windows edit one note', async () => {
  const { core, first } = await withDebate();
  const edit = (text: string, seen: string) =>
    core.library.journals.note(first.id, { field: 'did', text, seen }).did;
  expect([edit('Bought', ''), edit('Sold', ''), edit('Held', 'Bought\n\nSold')]).toEqual([
    'Bought',
    'Bought\n\nSold',
    'Held',
  ]);
});

describe('the bin', () => {
  it('survives a restart, gives back the journal, and erases after 30 days', async () => {
    let now = Date.parse('2026-01-01');
    const { core, first } = await withDebate({ now: () => now });
    const twin = storeAgain(core, first);
    const journal = core.library.journals.write(first.id, { tags: ['a'], note: 'quokka', did: 'Nothing' });
    core.library.bin.put([first.id]);
    const later = testCore({ home: core.host.home, now: () => now });
    expect([ids(later), ids(later, { text: 'quokka' }), ids(later, { bin: true })]).toEqual([
      [twin],
      [],
      [first.id],
    ]);
    expect(() => later.sessions.read(first.id)).toThrow(/deleted on 2026-01-01. Until 2026-01-31/);
    later.library.bin.restore([first.id]);
    expect([later.sessions.read(first.id), later.library.journals.read(first.id)]).toEqual([first, journal]);

    later.library.bin.put([first.id]);
    now += 30 * DAY_MS - 1;
    expect(ids(later, { bin: true })).toEqual([first.id]);
    now += 1;
    expect(ids(later, { bin: true })).toEqual([]);
    expect(() => later.library.bin.restore([first.id])).toThrow(/deleted for good on 2026-01-31/);
    expect(later.log.candles(twin).length).toBeGreaterThan(0);
  });

  it('refuses a running session, and erases all of an ended one but its spending and its call', async () => {
    const [core, model] = [testCore(), await startPanel()];
    const id = core.debates.start(
      await core.debates.prepare({ ...onGenerated('BTC/USDT'), ...model.seated }),
    );
    expect(() => core.library.bin.put([id])).toThrow(/still running/);
    await untilEnded(core, id);
    core.library.journals.write(id, { tags: ['a'], note: 'quokka', did: '' });
    expect(ids(core, { text: 'quokka' })).toEqual([id]);
    const spending = core.models.spending();
    core.library.bin.put([id]);
    expect(core.library.bin.empty()).toBe(1);
    expect(core.database.prepare('SELECT session_id FROM calls').pluck().all()).toEqual([id]);
    const tables =
      'sessions events model_replies candle_sets session_search session_tags session_notes'.split(' ');
    expect(tables.filter((table) => core.database.prepare(`SELECT 1 FROM ${table}`).get())).toEqual([]);
    expect([spending.rows.length, core.models.spending()]).toEqual([1, spending]);
    core.database.pragma('wal_checkpoint(TRUNCATE)');
    expect(readFileSync(core.database.name).includes('quokka')).toBe(false);
  });
});
