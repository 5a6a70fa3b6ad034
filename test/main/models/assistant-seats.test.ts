import { expect, it, onTestFinished } from 'vitest';
import { createCore } from '../../../src/main/app/core';
import { memorySecrets } from '../../../src/main/platform/system-host';
import { MINUTE_MS } from '../../../src/shared/time';
import { manualClock } from '../../support/manual-clock';
import { tempFolder } from '../../support/temp-folder';
import { onGenerated } from '../../support/test-core';

async function seated(request = {}) {
  const clock = manualClock('2025-01-06T12:00:00Z');
  const host = { home: tempFolder(), processId: 'test', offline: true, clock, fetch, env: {} };
  const core = createCore({ ...host, kind: 'terminal', secrets: memorySecrets() });
  onTestFinished(() => core.close());
  const { assistant } = core.models;
  assistant.isPresent = true;
  const panel = { model: { provider: 'assistant', baseUrl: null, model: 'assistant:test' }, seats: {} };
  const asked = { ...onGenerated('ACME'), format: 'bull-bear', panel, ...request };
  const id = core.debates.start(await core.debates.prepare(asked));
  await expect.poll(() => assistant.waiting(id)).toHaveLength(2);
  return { core, clock, assistant, id };
}

it('stops a debate 20 minutes after the assistant was last heard from, with no seat marked as failed', async () => {
  const { core, clock, assistant, id } = await seated();
  clock.advance(15 * MINUTE_MS);
  assistant.handIn(id, assistant.waiting(id)[0].id, '{}');
  clock.advance(19 * MINUTE_MS);
  await new Promise(setImmediate);
  expect(assistant.waiting(id)).toHaveLength(2);

  clock.advance(MINUTE_MS);
  await expect.poll(() => core.sessions.read(id).failure?.fault).toBe('no-assistant');
  expect(core.sessions.read(id).rounds.flatMap(({ statements }) => statements)).toEqual([]);
  core.debates.resume({ id });
  await expect.poll(() => assistant.waiting(id)).toHaveLength(2);
});

it('tells the assistant no amount of the holding or the capital', async () => {
  const { assistant, id } = await seated({ capital: '987654', held: '123456' });
  expect(JSON.stringify(assistant.waiting(id))).not.toMatch(/987,?654|123,?456/);
});
