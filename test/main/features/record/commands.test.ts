import { expect, it } from 'vitest';
import { commandLine } from '../../../support/cli';

it('rostrum record scores a call from a later file, and refuses one that does not match', async () => {
  const { run, json, prices } = commandLine();
  const { stdout } = await run('debate', 'BTC/USDT', '--prices', prices({ count: 300, drift: 0.006 }));
  expect(stdout).toMatch(/Calls like it: Any BUY here has a \d+% chance[^]*Outcome: Not scored yet/);
  expect(await run('record', '--prices', prices({ seed: 2 }), '--symbol', 'BTC/USDT')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('does not match'),
  });
  const { records, calls } = await json('record', '--prices', prices({ count: 320, drift: 0.006 }));
  expect(records[1]).toMatchObject({
    kind: 'rules-replay',
    unscored: 0,
    scorecard: { hitRate: { count: 1 } },
  });
  const shown = await run('sessions', 'show', calls[0].sessionId);
  expect(shown.stdout).toContain(`"rostrum sessions outcome ${calls[0].sessionId}"`);
  expect(shown.stdout).not.toMatch(/The call was|: the price moved/);
  const asked = await run('sessions', 'outcome', calls[0].sessionId);
  expect(asked.stdout).toContain(`The call was ${calls[0].result}: the price moved`);
});
