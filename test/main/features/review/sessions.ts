import { FAULTS } from '../../../support/model-server';
import { panelReply, roleOf, roundOf, startPanel } from '../../../support/scripted-panel';
import { asFile, debateToEnd, onGenerated, testCore } from '../../../support/test-core';

export const COIN = onGenerated('BTC/USDT', { drift: 0.003 });
export const STOCK = onGenerated('ACME', { drift: 0.003 });

/** `script` answers the turns that it wants to, such as `bear2`; the rest get a healthy reply. */
export async function withModel(script: (turn: string, body) => any = () => undefined) {
  const model = await startPanel({
    reply: (body) => script(`${roleOf(body)}${roundOf(body) || ''}`, body) ?? panelReply(body),
  });
  const core = testCore();
  return {
    model,
    core,
    debate: (request = {}) => debateToEnd(core, { ...COIN, ...model.seated, ...request }),
  };
}

export const failing = (failed: string) => (turn: string) =>
  turn === failed ? FAULTS.noCredit() : undefined;

const said = (agent: string, position: string, confidence: number, symbol?: string) => ({
  agent,
  position,
  confidence,
  symbol,
  key_points: [`${agent} has a reason.`],
});

/** Invented. Of three seats on ALDER, the one that would keep it gives way in the second round. */
export const AUDIT = asFile(
  'audit.json',
  JSON.stringify({
    session_id: 'elsewhere',
    started_at: '2026-12-01T09:30:00',
    total_rounds: 2,
    final_status: 'consensus_reached',
    positions: [{ symbol: 'ALDER' }, { symbol: 'DAMSON' }],
    final_strategy: { ALDER: 'HARVEST', DAMSON: 'KEEP' },
    supervisor_conclusion: 'Sell the alder.',
    rounds: [
      {
        round_number: 1,
        agent_statements: [
          said('TaxOptimizer', 'PRIORITY_HARVEST', 90, 'ALDER'),
          said('RiskManager', 'HARVEST', 60, 'ALDER'),
          said('My own seat', 'KEEP', 60, 'ALDER'),
          said('TaxOptimizer', 'KEEP', 50),
          said('TaxOptimizer', 'HARVEST', 70),
        ],
      },
      { round_number: 2, agent_statements: [said('My own seat', 'HARVEST', 75, 'ALDER')] },
    ],
  }),
);
