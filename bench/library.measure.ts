import { statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import type { Core } from '../src/main/app/core';
import { writeBackup } from '../src/main/store/backup/write-backup';
import { isoTime } from '../src/shared/time';
import { storeEarlierCalls } from '../test/main/features/record/earlier-calls';
import { storeAgain } from '../test/support/stored-sessions';
import { tempFolder } from '../test/support/temp-folder';
import { debateToEnd, onGenerated, testCore } from '../test/support/test-core';
import { report, timed } from './report';

const MANY = Number(process.env.ROSTRUM_BENCH_SESSIONS ?? 50_000);
const FEW = MANY / 10;

async function medianMs(work: () => unknown) {
  const times: number[] = [];
  while (times.length < 41) times.push((await timed(async () => work())).ms);
  return times.sort((a, b) => a - b)[20];
}

/** The worst case for a chart: every session is on one symbol, spread over its bars. */
async function libraryOf(count: number) {
  const core = testCore();
  const first = await debateToEnd(core, onGenerated('BTC/USDT'));
  const bars = core.log.candles(first.id);
  core.library.journals.write(first.id, { tags: [], note: 'quokka 삼성전자를', did: '' });
  core.log.atomically(() => {
    for (let index = 1; index < count; index++) {
      const dossier = { asOf: isoTime(bars[index % bars.length].closedAt) };
      storeAgain(core, first, { said: '전자 업종은 삼월에 성장했다', dossier, bars: [] });
    }
  });
  const { ms: indexingMs } = await timed(async () => {
    while (core.library.index.step(true));
  });
  await storeEarlierCalls(core, first.id, count);
  return { core, id: first.id, indexingMs };
}

const WORK: Record<string, (core: Core, id: string) => unknown[] | Promise<unknown[]>> = {
  'List a page': ({ library }) => library.page({ limit: 50 }).items,
  'Open a session and its chart': ({ sessions }, id) => sessions.chart(sessions.read(id).id).verdicts,
  'Set its verdict beside as many scored calls': async ({ record }, id) => (await record.about(id)).alike,
  'Find its lessons': ({ record, log }, id) => record.teach(log.read(id)).dossier.lessons,
  'Search for a rare word': ({ library }) => library.page({ text: 'quokka', limit: 50 }).items,
  'Search for a rare Korean word': ({ library }) => library.page({ text: '삼성전자', limit: 50 }).items,
};

it('the library at two sizes', { timeout: 1_200_000 }, async () => {
  const [few, many] = [await libraryOf(FEW), await libraryOf(MANY)];
  const measures = [];
  for (const [what, work] of Object.entries(WORK)) {
    expect((await work(many.core, many.id)).length).toBeGreaterThan(0);
    const fewMs = await medianMs(() => work(few.core, few.id));
    const manyMs = await medianMs(() => work(many.core, many.id));
    measures.push(
      { what: `${what} (ms)`, value: manyMs },
      { what: `  times as long as with ${FEW}`, value: manyMs / fewMs, atMost: 2 },
    );
  }
  const file = join(tempFolder(), 'backup.db');
  const backup = await timed(() => writeBackup(many.core.host.home, file));
  report(`Library, ${MANY} sessions`, [
    ...measures,
    { what: 'Index them all (s)', value: many.indexingMs / 1000 },
    { what: 'Database (MB)', value: statSync(file).size / 1e6 },
    { what: 'Back it up (s)', value: backup.ms / 1000 },
  ]);
});
