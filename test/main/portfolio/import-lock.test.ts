import { expect, it } from 'vitest';
import { generatedTrades } from '../../support/generated-trades';
import { asFile, testCore } from '../../support/test-core';

const files = [asFile('trades.csv', generatedTrades(30))];

/** An import that has planned its rows and waits for the lock, while another process does `meanwhile`. */
async function importAround(meanwhile: (other: ReturnType<typeof testCore>) => Promise<unknown>) {
  const core = testCore();
  const other = testCore({ home: core.host.home });
  core.longWrites.over = async () => void (await meanwhile(other));
  const [imported] = await core.portfolio.import(files);
  return { imported, total: core.portfolio.rows({ symbol: '', page: 0 }).total };
}

it('plans again if the same file was imported while it planned', async () => {
  expect(await importAround(({ portfolio }) => portfolio.import(files))).toMatchObject({
    imported: { importId: null, counts: { added: 0, known: 30 } },
    total: 30,
  });
});

it('stores a file once when a batch repeats it, and counts the next file against what is stored', async () => {
  const { portfolio } = testCore();
  const longer = asFile('longer.csv', `${generatedTrades(30)}\n2025-01-02,BUY,NEW,1,10`);
  const imported = await portfolio.import([...files, ...files, longer]);
  expect(imported.map(({ importId, counts }) => [importId, counts.added])).toEqual([
    [1, 30],
    [null, 0],
    [2, 1],
  ]);
  expect(portfolio.imports()).toMatchObject([
    { rows: 31, ownRows: 1 },
    { rows: 30, ownRows: 0 },
  ]);
});
