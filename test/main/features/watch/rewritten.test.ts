import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { restoreWhileOpen } from '../../../../src/main/features/backup/restore';
import { writeBackup } from '../../../../src/main/store/backup/write-backup';
import { toCsv } from '../../../support/generated-candles';
import { asFile, debateToEnd } from '../../../support/test-core';
import { bars, kindsOf, onFile, setUpEntry } from './rig';

describe('a price file', () => {
  it('that is read half-written repeats no alert and loses none', async () => {
    const { see } = await onFile({ move: {} });
    const fallen = [80, 80, 80];
    expect(await see(bars(fallen))).toHaveLength(1);
    expect(await see(bars([], { quiet: 70 }))).toEqual([]);
    expect(await see(bars(fallen))).toEqual([]);
    expect(await see(bars())).toEqual([]);
    const [{ reasons }] = await see(bars([...fallen, 100]));
    expect(reasons).toMatchObject([{ text: expect.stringMatching(/^Rose/) }]);
  });

  it('that is cut back and then goes another way is followed', async () => {
    const { see } = await onFile({ move: {} }, bars([100]));
    await see(bars());
    expect(await see(bars([80]))).toHaveLength(1);
  });

  it('whose last row is rewritten has that row read again, and only what is new told', async () => {
    const { core, id, see } = await onFile({ level: {}, move: {}, volume: {} });
    setUpEntry(core, id, { levels: [{ side: 'below', price: 98 }] });
    const kinds = async (bar: object) => (await see(bars([bar]))).flatMap(kindsOf);
    expect(await kinds({ close: 100, low: 97.5, volume: 90 })).toEqual(['level']);
    expect(await kinds({ close: 100, low: 97.5, volume: 9000 })).toEqual(['volume']);
    expect(await kinds({ close: 110, low: 97.5, volume: 9500 })).toEqual(['move']);
  });

  it('is not exchanged for another in silence', async () => {
    const { watch, writePrices } = await onFile({});
    expect(await watch.add({ text: 'BTC/USDT', prices: writePrices('other.csv', bars()) })).toMatchObject([
      { status: 'failed', message: expect.stringContaining('remove it first') },
    ]);
  });
});

describe('the last debate', () => {
  const debateOn = (core, candles) =>
    debateToEnd(core, { symbol: 'BTC/USDT', file: asFile('p.csv', toCsv(candles)) });

  it('is not one that was deleted, whose alert stays with nothing to open', async () => {
    const { core, watch, see } = await onFile({ move: {} });
    const [{ sessionId }] = await see(bars([80]));
    core.library.bin.put([sessionId]);
    expect(watch.alerts()).toMatchObject([{ sessionId: null }]);
    expect(watch.lists.view().entries[0].lastVerdict).toBeNull();
    expect(await see(bars([80, 100]))).toMatchObject([{ changes: null }]);
  });

  it('is not one that was imported', async () => {
    const { core, watch } = await onFile({});
    const { id } = await debateOn(core, bars());
    core.database
      .prepare("UPDATE sessions SET summary_json = json_set(summary_json, '$.imported', json('true'))")
      .run();
    expect(core.log.isImported(id)).toBe(true);
    expect(watch.lists.view().entries[0].lastVerdict).toBeNull();
  });

  it('is not one on later prices than the watched file has', async () => {
    const { core, see } = await onFile({ move: {} });
    const earlier = await debateOn(core, bars());
    await debateOn(core, bars([100, 100, 100]));
    expect((await see(bars([80])))[0].changes.since.sessionId).toBe(earlier.id);
  });
});

it("gives no symbol another's prices when a backup is restored during a check", async () => {
  const [ours, theirs] = [await onFile({ move: {} }), await onFile({ move: {} }, bars(), 'ETH/USDT')];
  const backup = join(theirs.home, 'backup.db');
  await writeBackup(theirs.home, backup);
  const { debates } = ours.core;
  const prepare = debates.prepare.bind(debates);
  debates.prepare = async (...request) => {
    await restoreWhileOpen(ours.core, backup);
    return prepare(...request);
  };
  expect(await ours.see(bars([80]))).toEqual([]);
  expect(ours.watch.lists.view().entries).toMatchObject([{ symbol: 'ETH/USDT', price: { price: 100.2 } }]);
});
