import { WITHHELD } from '../../../../shared/export/withheld';
import { modelOf, notVotingIn, type Audit } from '../../../../shared/harvest/audit';
import { countSchema } from '../../../../shared/harvest/statement';

const CONCLUSION = `A harvest debate is about its owner's holdings, so only the votes are given. The positions' names, every amount, the plan and the arguments are withheld as private.`;

/**
 * A harvest debate as others may see it: who voted how, on numbered positions. Its words and market facts would
 * name the holdings. It is built afresh, so that nothing else in the audit can come along.
 */
export function publicAudit(id: string, audit: Audit): Audit {
  const numbers = new Map<string, string>();
  const unnamed = (symbol: string): string => {
    if (!numbers.has(symbol)) numbers.set(symbol, `Position ${numbers.size + 1}`);
    return numbers.get(symbol) as string;
  };
  return {
    session_id: id,
    started_at: audit.started_at,
    ended_at: audit.ended_at ?? null,
    total_rounds: audit.rounds.length,
    final_status: audit.final_status,
    positions: audit.positions.map(({ symbol }) => ({ symbol: unnamed(symbol) })),
    final_strategy: Object.fromEntries(
      Object.entries(audit.final_strategy).map(([symbol, decision]) => [unnamed(symbol), decision]),
    ),
    supervisor_conclusion: CONCLUSION,
    rounds: audit.rounds.map((round) => ({
      round_number: round.round_number,
      consensus_status: countSchema.shape.consensus.safeParse(round.consensus_status).data ?? null,
      agent_statements: round.agent_statements.map((said) => ({
        agent: said.agent,
        position: said.position,
        confidence: said.confidence,
        key_points: [WITHHELD],
        symbol: said.symbol ? unnamed(said.symbol) : null,
        model: modelOf(said),
      })),
      not_voting: notVotingIn(round).map(({ agent, symbol, status }) => ({
        agent,
        symbol: unnamed(symbol),
        status,
      })),
    })),
    withheld: true,
  };
}
