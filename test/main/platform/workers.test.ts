import { setImmediate as nextTurn } from 'node:timers/promises';
import { MessageChannel } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import { describe, expect, it, onTestFinished } from 'vitest';
import { LongWrites } from '../../../src/main/platform/long-writes';
import { channelOf } from '../../../src/main/platform/worker-channel';
import { damageError, stemsFromDamage } from '../../../src/main/store/files';
import { RostrumError, badInput, unavailable } from '../../../src/shared/errors';

/** Calls the function from the other end of a channel. */
function across<Result>(work: () => Result): Promise<Result> {
  const { port1, port2 } = new MessageChannel();
  onTestFinished(() => port1.close());
  createBirpc({ work }, channelOf(port1));
  return createBirpc<{ work(): any }>({}, channelOf(port2)).work();
}

const thrownAcross = (error: unknown) => across(() => Promise.reject(error)).catch((thrown) => thrown);

describe('between threads', () => {
  it('an error keeps its kind, message, code and cause', async () => {
    const refusal = await thrownAcross(badInput('Choose a file.'));
    expect(refusal).toBeInstanceOf(RostrumError);
    expect(refusal).toMatchObject({ kind: 'bad-input', message: 'Choose a file.' });
    expect(stemsFromDamage(await thrownAcross(unavailable('Restore it.', damageError('page 3'))))).toBe(true);

    const foreign = await thrownAcross(Object.assign(new TypeError('no'), { uncloneable() {} }));
    expect(foreign).not.toBeInstanceOf(RostrumError);
    expect(foreign).toMatchObject({ name: 'TypeError', message: 'no' });
  });

  it("a long list arrives whole and in order, as one list wherever it is held, and the sender's is intact", async () => {
    const numbered = () => Array.from({ length: 12_345 }, (_, at) => ({ at }));
    const bars = numbered();
    const result = await across(() => ({ bars, deep: [{ bars }], closes: Float64Array.of(1, 2) }));
    expect([result.bars, bars]).toEqual([numbered(), numbered()]);
    expect(result.deep[0].bars).toBe(result.bars);
    expect(result.closes).toEqual(Float64Array.of(1, 2));
  });
});

it('long writes take turns, and are over once the last has ended, even by failing', async () => {
  const [writes, first, second] = [new LongWrites(), Promise.withResolvers(), Promise.withResolvers()];
  const seen: string[] = [];
  await writes.begin(first.promise);
  void writes.begin(second.promise).then(() => seen.push('second'));
  const over = writes.over().then(() => seen.push('over'));
  await nextTurn();
  expect(seen).toEqual([]);
  first.resolve(null);
  await nextTurn();
  expect(seen).toEqual(['second']);
  second.reject(new Error('stopped'));
  await over;
  expect(seen).toEqual(['second', 'over']);
});
