import { expect, it } from 'vitest';
import { commandLine } from '../../../support/cli';
import { generatedCandles, toCsv } from '../../../support/generated-candles';

it('starts a paper account, and erases one only when told to', async () => {
  const { run, json, write } = commandLine();
  const refusal = (words) => ({ code: 2, stderr: expect.stringContaining(words) });
  expect(await run('paper', 'follow', 'abc')).toMatchObject(refusal('rostrum paper start'));
  expect(await run('paper', 'start', '--capital', '1,5')).toMatchObject(refusal('plain amount'));
  expect(await json('paper', 'start', '--capital', '500', '--currency', 'eur')).toMatchObject({
    equity: '500',
    currency: 'EUR',
  });
  expect(await run('paper', 'start', '--capital', '9')).toMatchObject(refusal('--erase'));
  const file = write('XYZ.csv', toCsv(generatedCandles({ count: 70 })));
  expect(await run('paper', '--prices', file)).toMatchObject(refusal('or paper position on XYZ'));
  expect(await json('paper')).toMatchObject({ cash: '500', positions: [] });
});
