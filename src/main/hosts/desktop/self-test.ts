import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Api } from '../../../shared/api';
import { messageOf } from '../../../shared/errors';
import type { UserFile } from '../../../shared/requests';
import { DAY_MS, isoDate, MINUTE_MS, type Clock } from '../../../shared/time';
import { checkFetch } from './fetch-check';
import { systemFetch } from './system-fetch';
import type { MainWindow } from './window';

/** A release's fuses keep Playwright out, so it checks itself. */
export const SELF_TEST_FLAG = '--self-test';

const TIME_LIMIT_MS = 2 * MINUTE_MS;
const POLL_MS = 100;
/** Enough that a file is read in a worker. */
const ROWS = 5000;
const SHOWS_VERDICT = `document.querySelector('section[aria-label="Verdict"]') !== null`;

interface SelfTestParts {
  api: Api;
  clock: Clock;
  window: MainWindow;
  workers: string[];
}

/** Stands in for the user's data folder, which a self-test never opens. */
export const makeScratchHome = (): string => mkdtempSync(join(tmpdir(), 'rostrum-self-test-'));

export function removeScratchHome(folder: string): void {
  try {
    rmSync(folder, { recursive: true, force: true });
  } catch {
    // On Windows, Chromium holds its files until the process ends.
  }
}

function madeUpFile(header: string, rows: number, row: (index: number) => string): UserFile {
  const lines = Array.from(
    { length: rows },
    (_, index) => `${isoDate(Date.UTC(2005, 0) + index * DAY_MS)},${row(index)}`,
  );
  return {
    name: 'TEST.csv',
    base64: Buffer.from([`date,${header}`, ...lines].join('\n')).toString('base64'),
  };
}

function stepsOf({ api, clock, window, workers }: SelfTestParts): Record<string, () => Promise<unknown>> {
  let sessionId = '';
  return {
    'the database opens': () => api.sessions.list(),
    'redirects, cookies and referrers pass': () => checkFetch(systemFetch),
    async 'the workers run'() {
      // Without its file, the work would pass unnoticed on the main thread.
      const missing = workers.find((file) => !existsSync(file));
      if (missing) throw new Error(`${missing} is missing`);
      const trades = madeUpFile('type,symbol,quantity,price', ROWS, () => 'BUY,TEST,1,100');
      await api.portfolio.import({ files: [trades] });
      const prices = madeUpFile(
        'open,high,low,close,volume',
        300,
        (day) => `100,110,90,${95 + (day % 9)},50`,
      );
      await api.backtests.plan({ assets: [{ file: prices }] });
      await api.backups.create();
      const manyPrices = madeUpFile(
        'open,high,low,close,volume',
        ROWS,
        () => '100.0000,110.0000,90.0000,95.0000,50000',
      );
      await api.market.preview({ symbol: 'TEST', file: manyPrices });
      const page = Buffer.from('<p>Revenue rose.</p>').toString('base64');
      await api.documents.add({ symbol: 'TEST', file: { name: 'TEST.html', base64: page } });
    },
    async 'the demo reaches a verdict'() {
      ({ id: sessionId } = await api.debates.start({ symbol: 'AAPL', sample: true, format: 'bull-bear' }));
      while ((await api.sessions.running()).length > 0) await clock.sleep(POLL_MS);
      const [session] = await api.sessions.list();
      if (!session?.verdict) throw new Error(`it ended as ${session?.status}`);
    },
    async 'the window shows it'() {
      await window.show(`#/debate/${sessionId}`);
      while (!(await window.evaluate(SHOWS_VERDICT))) await clock.sleep(POLL_MS);
    },
  };
}

/** Prints a line for each step, up to the first that fails, and gives the exit code. */
export async function selfTest(parts: SelfTestParts): Promise<number> {
  const finished = new AbortController();
  const late = parts.clock
    .sleep(TIME_LIMIT_MS, finished.signal)
    .then(() => Promise.reject(new Error('it took too long')));
  try {
    for (const [name, step] of Object.entries(stepsOf(parts))) {
      try {
        await Promise.race([step(), late]);
        process.stdout.write(`ok      ${name}\n`);
      } catch (error) {
        process.stdout.write(`FAILED  ${name}: ${messageOf(error)}\n`);
        return 1;
      }
    }
    return 0;
  } finally {
    finished.abort();
  }
}
