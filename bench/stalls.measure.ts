import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { expect, it } from 'vitest';
import { databasePath } from '../src/main/store/files';
import type { Api } from '../src/shared/api';
import { profileFromFlag } from '../src/shared/portfolio/tax-profile';
import { isoTime } from '../src/shared/time';
import { served } from '../test/faults/support/served';
import { storeEarlierCalls } from '../test/main/features/record/earlier-calls';
import { makeItABuy } from '../test/main/features/paper/make-it-a-buy';
import { commandLine } from '../test/support/cli';
import { generatedCandles, toCsv } from '../test/support/generated-candles';
import { generatedTrades } from '../test/support/generated-trades';
import { storeAgain } from '../test/support/stored-sessions';
import { tempFolder } from '../test/support/temp-folder';
import { hasTestData, testData } from '../test/support/test-data';
import { asFile, debateToEnd, onGenerated, testCore } from '../test/support/test-core';
import { report, timed, type Measure } from './report';

const PROBE = new URL('stall-probe.mjs', import.meta.url);
const LONGEST_STALL_MS = 100;

/** The built engine behind its API, as the window has it. `prepare` fills its data folder first. */
async function engine(title: string, prepare: (home: string) => Promise<void> = async () => {}) {
  const log = join(tempFolder(), 'stalls.jsonl');
  const cli = commandLine({ env: { NODE_OPTIONS: `--import ${PROBE}`, STALL_LOG: log } });
  await prepare(cli.home);
  const { api, stop } = await served(cli);
  const [measures, waits]: Measure[][] = [[], []];
  return {
    api: api as Api,
    cli,
    async measure<Result>(what: string, work: () => Promise<Result>) {
      writeFileSync(log, '');
      const result = await work();
      // The probe logs a stall once it is over.
      await delay(200);
      const lines = readFileSync(log, 'utf8').split('\n').filter(Boolean);
      const longest = (field: string) =>
        Math.round(Math.max(0, ...lines.map((line) => JSON.parse(line)[field])));
      const cpu = process.platform === 'linux' ? ` (${longest('cpuMs')} of CPU)` : '';
      measures.push(
        { what: what + cpu, value: longest('heldMs'), atMost: LONGEST_STALL_MS },
        ...waits.splice(0),
      );
      return result;
    },
    /** Keeps the main thread writing, so that a worker's hold on the write lock shows. A write then waits its turn. */
    async whileWriting<Result>(work: Promise<Result>) {
      let [isOver, longestMs] = [false, 0];
      const result = work.finally(() => (isOver = true));
      const { account } = await api.settings.get();
      for (let capital = 1; !isOver; capital++) {
        const { ms } = await timed(() =>
          api.settings.update({ account: { ...account, capital: `${capital}` } }),
        );
        longestMs = Math.max(longestMs, ms);
        await delay(50);
      }
      waits.push({ what: '  no stall, but the longest wait for an answer', value: Math.round(longestMs) });
      return result;
    },
    async finish() {
      await stop();
      report(`Longest stall of the main thread, ms: ${title}`, measures);
    },
  };
}

async function debate(api: Api, request: Parameters<Api['debates']['start']>[0]): Promise<string> {
  const started = await api.debates.start(request);
  await Array.fromAsync(await api.sessions.watch(started));
  return started.id;
}

/** Five-minute bars that end an hour ago. */
function barsUntilNow(count: number) {
  const barMs = 300_000;
  const start = new Date((Math.floor(Date.now() / barMs) - count - 12) * barMs).toISOString();
  return generatedCandles({ count, timeframe: '5m', start, noise: 0.001 });
}

it('a large portfolio', async () => {
  const { api, measure, whileWriting, finish } = await engine('100,000 trades');
  await api.settings.update({ taxProfile: profileFromFlag('us') });
  const files = [asFile('trades.csv', generatedTrades(100_000))];
  const [{ importId }] = await measure('Import, while saving settings', () =>
    whileWriting(api.portfolio.import({ files })),
  );
  const { positions } = await measure('Positions', () => api.portfolio.view({ live: false }));
  expect(positions).toHaveLength(50);
  await measure('Realised gains as CSV', () => api.portfolio.realisedCsv({ year: 2020 }));
  const { rows } = await measure('A page of rows', () => api.portfolio.rows({ symbol: '', page: 0 }));
  await measure('Edit a row', () => api.portfolio.saveRow(rows[0]));
  await measure('Undo, while saving settings', () => whileWriting(api.portfolio.undo({ id: importId })));
  await finish();
});

it('a large library and record', async () => {
  let id: string;
  const { api, cli, measure, finish } = await engine('5,000 sessions, 50,000 calls', async (home) => {
    const core = testCore({ home });
    const first = await debateToEnd(core, onGenerated('BTC/USDT'));
    id = first.id;
    await storeEarlierCalls(core, id, 50_000);
    core.log.atomically(() => {
      for (let count = 1; count < 5000; count++) storeAgain(core, first, { said: 'quokka', bars: [] });
    });
    core.database.exec('UPDATE sessions SET enrolled = 1');
    await core.close();
  });
  await measure('Index for search', () => delay(3000));
  await measure('Search', () => api.library.page({ text: 'quokka', limit: 50 }));
  const { records } = await measure('Scorecard', () => api.record.view({ live: false }));
  expect(Math.max(...records.map(({ scorecard }) => scorecard.verdicts))).toBeGreaterThanOrEqual(50_000);
  await measure('Export a session', () => api.exports.session({ id, to: 'html' }));
  const { text } = await measure('Export the list', () => api.exports.list({}));
  expect(text.split('\n').length).toBeGreaterThan(5000);
  await measure('Doctor', () => api.app.doctor());
  const backup = await measure('Backup, which the daily copy is too', () => api.backups.create());
  await measure(`Check a backup of ${Math.round(backup.bytes / 1e6)} MB`, () => api.backups.check(backup));
  await measure('Restore it', () => api.backups.restore(backup));
  const { items } = await api.library.page({ limit: 200 });
  await api.library.delete({ ids: items.map((item) => item.id) });
  await measure('Empty a bin of 200', () => api.library.emptyBin());

  const path = databasePath(cli.home);
  const database = new Sqlite(path);
  await measure('2,000 expire from the bin', () => {
    database.exec(
      'UPDATE sessions SET deleted_at = 1 WHERE number IN (SELECT number FROM sessions LIMIT 2000)',
    );
    return api.library.page({ limit: 50 });
  });
  const sound = await api.backups.create();
  database.pragma('wal_checkpoint(TRUNCATE)');
  database.close();
  const file = await open(path, 'r+');
  await file.write(Buffer.alloc(65_536, 7), 0, 65_536, Math.floor(statSync(path).size / 2));
  await file.close();
  const { replacedKeptAt } = await measure('Restore over a damaged database', () =>
    api.backups.restore(sound),
  );
  expect(replacedKeptAt).toContain('damaged-');
  await finish();
});

it('a long record of war rooms', async () => {
  const request = { ...onGenerated('BTC/USDT'), format: 'war-room' as const };
  const { api, measure, finish } = await engine('50,000 calls of war rooms', async (home) => {
    const core = testCore({ home });
    await storeEarlierCalls(core, (await debateToEnd(core, request)).id, 50_000);
    await core.close();
  });
  await measure('A war room, which learns from them', () => debate(api, request));
  const { weights } = await measure('Freeze the weights', () =>
    api.record.changeWeights({ change: 'freeze' }),
  );
  expect(Math.max(...weights.map(({ count }) => count))).toBeGreaterThanOrEqual(50_000);
  await finish();
});

it('a large price file', async () => {
  const csv = toCsv(generatedCandles({ count: 510_000, timeframe: '5m', start: '2020-01-01', noise: 0.001 }));
  const { api, measure, finish } = await engine(`a price file of ${Math.round(csv.length / 1e6)} MB`);
  const request = { symbol: 'BTC/USDT', file: asFile('BTC-USDT.csv', csv) };
  await measure('Preview', () => api.market.preview(request));
  await measure('Estimate', () => api.debates.estimate(request));
  const id = await measure('Debate', () => debate(api, request));
  const { candles } = await measure('Its chart', () => api.sessions.chart({ id }));
  expect(candles).toHaveLength(1000);
  await measure('Enter it in the record', () => api.record.about({ id }));
  await measure('Export it', () => api.exports.session({ id, to: 'html' }));
  await finish();
});

it('a large headline file', async () => {
  const rows = Array.from(
    { length: 200_000 },
    (_, at) => `${isoTime(Date.UTC(2021, 0) + at * 600_000)},Wire,Story ${at}`,
  );
  const news = asFile('news.csv', ['date,source,headline', ...rows].join('\n'));
  const { api, measure, finish } = await engine('a file of 200,000 headlines');
  const id = await measure('A war room', () =>
    debate(api, { ...onGenerated('AAPL'), news, format: 'war-room' }),
  );
  const [{ events }] = await Array.fromAsync(await api.sessions.watch({ id }));
  expect(events[0].dossier.news.origin).toBe('your headline file');
  await finish();
});

it('later work on a large price file', async () => {
  const candles = barsUntilNow(450_000);
  const { api, cli, measure, finish } = await engine('later work on a file of 450,000 bars');
  const [symbol, file] = ['BTC/USDT', asFile('BTC-USDT.csv', toCsv(candles))];
  const { rules } = await api.settings.get();
  await api.settings.update({ rules: { ...rules, staleCryptoBars: 30 } });
  const id = await debate(api, { symbol, file, timeframe: '5m' });
  await measure('A what-if', async () => {
    await Array.fromAsync(await api.sessions.watch(await api.followUps.whatIf({ id, move: -5 })));
  });

  makeItABuy(cli.home, id);
  await api.paper.start({ capital: '10000', currency: 'USDT' });
  await measure('Follow it on paper', () => api.paper.follow({ sessionId: id }));
  await api.record.addPrices({ file, symbol });
  await measure('Catch the paper account up', () => api.paper.view({ catchUp: true }));

  const path = join(tempFolder(), 'BTC-USDT.csv');
  writeFileSync(path, toCsv(candles.slice(0, -1)));
  await cli.run('watch', 'add', symbol, '--prices', path);
  const last = candles.at(-1);
  writeFileSync(path, toCsv(candles.with(-1, { ...last, high: last.open * 1.05, close: last.open * 1.05 })));
  await measure('A watch check that alerts', () => api.watch.checkNow({ ids: [1] }));
  expect(await api.watch.alerts({})).toHaveLength(1);
  await finish();
});

it('a large session file', async () => {
  const core = testCore();
  const { id } = await debateToEnd(
    core,
    onGenerated('BTC/USDT', { count: 200_000, timeframe: '5m', noise: 0.001 }),
  );
  const { name, text } = core.exports.session(id, 'json');
  const { api, measure, finish } = await engine(`a session file of ${Math.round(text.length / 1e6)} MB`);
  const file = asFile(name, text);
  const { result } = await measure('Import it', () => api.exports.import(file));
  expect(result).toBe('added');
  await finish();
});

it('a long backtest', async () => {
  const { api, measure, finish } = await engine('a backtest of 10,000 bars');
  const file = asFile('AAA-USDT.csv', toCsv(generatedCandles({ count: 10_000, start: '1990-01-01' })));
  const id = await measure('Run', async () => {
    const started = await api.backtests.start({ assets: [{ file }] });
    while ((await api.backtests.summary(started)).status === 'running') await delay(100);
    return started.id;
  });
  const asset = 'AAA/USDT';
  await measure('Report', () => api.backtests.report({ id }));
  await measure('Fills', () => api.backtests.fills({ id, asset }));
  const decisions = await measure('Decisions', () => api.backtests.decisions({ id, asset }));
  expect(decisions.length).toBeGreaterThan(9000);
  await measure('Open a decision', () => api.backtests.open({ id, asset, asOf: decisions.at(-1).asOf }));
  await finish();
});

it.skipIf(!hasTestData)('long documents', async () => {
  const { api, measure, whileWriting, finish } = await engine('long documents');
  const add = (path: string, date?: string) => {
    const file = asFile(path.split('/').at(-1), readFileSync(testData('documents', path)));
    return whileWriting(api.documents.add({ file, symbol: 'ACME', date }));
  };
  await measure('Add a 2 MB 10-K, while saving settings', () =>
    add('edgar/NVDA-10-K-2025-01-26.htm', '2025-02-26'),
  );
  const { id } = await measure('Add a PDF of 252 pages, while saving settings', () =>
    add('financebench/pdfs/3M_2022_10K.pdf'),
  );
  const hits = await measure('Search', () =>
    api.documents.search({ symbol: 'ACME', query: 'Why did the operating margin fall?' }),
  );
  expect(hits).not.toEqual([]);
  await measure('Remove the PDF, while saving settings', () => whileWriting(api.documents.remove({ id })));
  await add('edgar/NVDA-10-K-2024-01-28.htm', '2024-02-21');
  for (const day of ['2024-11-20', '2025-02-26']) {
    await add(`releases/NVDA-${day}.html`, day);
    await add(`transcripts/NVDA-${day}.txt`, day);
  }
  const file = asFile('ACME.csv', readFileSync(testData('prices', 'NVDA.csv')));
  await measure('A deep war room on six documents', () =>
    debate(api, {
      symbol: 'ACME',
      file,
      asOf: '2025-02-27',
      depth: 'deep',
      question: 'Do export controls matter?',
    }),
  );
  await finish();
});
