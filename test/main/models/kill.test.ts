import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { VOTE, VOTE_JSON, deferred, setUp } from './harness';

const RUN_TYPESCRIPT = `
  const { runnerImport } = await import('vite');
  await runnerImport(process.argv[1]);`;

it('pays for nothing twice after a kill, and charges the call in flight at its worst', async () => {
  const prices = [{ provider: 'custom', model: 'gpt-4o-mini', input: '0', output: '30', asOf: '2026-01-01' }];
  const replies = [VOTE_JSON, '{"action":"MAYBE"}', deferred<string>().promise, VOTE_JSON];
  const { askAbout, server, home, choice, models, userPrompts } = await setUp({
    provider: 'custom',
    limits: { prices },
    reply: (_body, index) => replies[index],
  });
  const topics = ['gold', 'oil'];
  const child = spawn(
    process.execPath,
    ['--input-type=module', '-e', RUN_TYPESCRIPT, join(import.meta.dirname, 'doomed-caller.ts')],
    {
      env: { ...process.env, CALLS: JSON.stringify({ home, choice, limits: { prices }, topics }) },
      stdio: 'inherit',
    },
  );
  onTestFinished(() => void child.kill('SIGKILL'));
  await expect.poll(() => server.requests).toHaveLength(3);
  const before = models.usage('one');
  child.kill('SIGKILL');
  await once(child, 'exit');

  expect(models.usage('one').costUsd - before.costUsd).toBeCloseTo(0.006, 9);
  for (const topic of topics) expect(await askAbout(topic, { fresh: true })).toEqual(VOTE);
  expect(server.requests).toHaveLength(4);
  expect(userPrompts()[3]).toBe(userPrompts()[2]);
  expect(models.usage('one').calls).toBe(3);
});
