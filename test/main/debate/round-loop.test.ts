import { expect, it } from 'vitest';
import { debateByRules, debateInMemory } from '../../../src/main/debate/round-loop';
import { compileSubjects } from '../../../src/main/dossier/check/subjects';
import { onGenerated, testCore } from '../../support/test-core';

it('pauses before every event of a rule debate, and comes to the same end', async () => {
  const { sessions } = await testCore().debates.prepare({ ...onGenerated('BTC/USDT'), format: 'war-room' });
  await compileSubjects(async () => {});
  let pauses = 0;
  const { events, ended } = await debateInMemory(sessions[0], { pause: async () => void pauses++ });
  expect(events.length).toBeGreaterThan(8);
  expect(pauses).toBeGreaterThanOrEqual(events.length);
  expect(ended).toEqual(debateByRules(sessions[0]));
});
