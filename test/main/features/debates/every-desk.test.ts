import { describe, expect, it, onTestFinished } from 'vitest';
import { decideByRules } from '../../../../src/main/debate/round-loop';
import { SPECIALISTS } from '../../../../src/shared/debate/war-room';
import { startMarketServer } from '../../../support/market-server';
import { startPanel } from '../../../support/scripted-panel';
import { testCore } from '../../../support/test-core';

const NOW = '2025-03-12T15:10:00.000Z';

async function engine() {
  const server = await startMarketServer({ now: NOW });
  onTestFinished(server.close);
  const env = { ROSTRUM_SEC_CONTACT: 'tests@example.com', X_BEARER_TOKEN: 'stand-in' };
  const hosts = () => [...new Set(server.requests.splice(0).map(({ host }) => host))];
  return { core: testCore({ mirror: server.url, now: NOW, env }), hosts };
}

describe.each(['NVDA', 'BTC/USDT'])('the dossier of %s', (symbol) => {
  it('is the same for bull and bear as for the war room', async () => {
    const { core } = await engine();
    const room = await core.debates.research({ symbol, format: 'war-room' });
    const { dossier } = await core.debates.research({ symbol, format: 'bull-bear' });
    expect(Object.keys(dossier.desks)).toEqual(SPECIALISTS);
    expect(dossier.facts).toEqual(room.dossier.facts);
  });

  it.each(['bull-bear', 'war-room'])(
    "is smaller for a watch's check in %s, with the same decision",
    async (format) => {
      const { core, hosts } = await engine();
      const decided = async (purpose) => {
        const [session] = (await core.debates.prepare({ symbol, format }, purpose)).sessions;
        const { action, consensus, position, plan } = decideByRules(session).verdict;
        return { count: session.dossier.facts.length, decision: { action, consensus, position, plan } };
      };
      const check = await decided('check');
      expect(hosts().filter((host) => /llama|gecko/.test(host))).toEqual([]);
      const whole = await decided('estimate');
      expect(check.count).toBeLessThan(whole.count);
      expect(check.decision).toEqual(whole.decision);
    },
  );
});

it('asks X, which charges, for bull and bear only when a model will read it', async () => {
  const { core, hosts } = await engine();
  const request = { symbol: 'NVDA', format: 'bull-bear' } as const;
  await core.debates.prepare(request);
  expect(hosts()).not.toContain('api.x.com');
  await core.debates.prepare({ ...request, ...(await startPanel()).seated });
  expect(hosts()).toContain('api.x.com');
});
