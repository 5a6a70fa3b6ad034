import { expect, it } from 'vitest';
import { commandLine } from '../../../support/cli';

it('asks, argues and supposes in the terminal', async () => {
  const { run, json, prices } = commandLine();
  const { id } = await json('debate', 'BTC/USDT', '--prices', prices({ drift: 0.003 }));
  const asked = await run('sessions', 'ask', id, '--to', 'bear', 'What would change your mind?');
  expect(asked.stdout).toMatch(/Bear \(rule agent\)\n {2}What would change it/);
  const argued = await json('sessions', 'thesis', id, '--action', 'sell', 'RSI is 99.');
  expect(argued).toMatchObject({ action: 'SELL', said: { check: 'contradicted' } });

  const supposed = await run('sessions', 'what-if', id, '--move', '-10', '--set', 'rsi.14=20');
  expect(supposed.stdout).toMatch(/Hypothetical: a what-if[^]*falls 10\.0%[^]*sessions compare/);
  const kept = await json('sessions', 'ask', id);
  expect([kept.followUps.length, kept.whatIfs.length]).toEqual([2, 1]);
  expect(await run('sessions', 'what-if', id, '--move', 'ten')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('like --move -10'),
  });
});
