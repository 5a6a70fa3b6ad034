import {
  IMPORTED_NOTICE,
  auditEnding,
  describeNotVoting,
  type Audit,
  type AuditRound,
} from '../../../shared/harvest/audit';
import { wrapped } from '../print/layout';
import type { Terminal } from '../terminal';
import { bullets, section } from './plan-lines';

function roundLines(round: AuditRound, terminal: Terminal): string[] {
  const statements = round.agent_statements.flatMap(
    ({ agent, symbol, position, confidence, key_points: points }) => [
      terminal.paint(`${agent}${symbol ? ` on ${symbol}` : ''}: ${position}, confidence ${confidence}`),
      ...bullets(points, terminal),
    ],
  );
  const feedback = round.supervisor_feedback
    ? wrapped('Supervisor: ', terminal.paint(round.supervisor_feedback), terminal)
    : [];
  const title = `Round ${round.round_number}, consensus: ${round.consensus_status ?? 'not given'}`;
  return section(
    title,
    [...statements, ...bullets(describeNotVoting(round), terminal), ...feedback],
    terminal,
  );
}

export function importedLines(audit: Audit, terminal: Terminal): string[] {
  const strategy = Object.entries(audit.final_strategy).map(([symbol, decision]) => `${symbol}: ${decision}`);
  return [
    terminal.paint(`Harvest debate ${audit.session_id}, started ${audit.started_at}`, 'bold'),
    ...wrapped('', terminal.paint(IMPORTED_NOTICE, 'yellow'), terminal),
    ...audit.rounds.flatMap((round) => roundLines(round, terminal)),
    ...section(auditEnding(audit), bullets(strategy, terminal), terminal),
    ...section(
      'Conclusion',
      wrapped('  ', terminal.paint(audit.supervisor_conclusion ?? ''), terminal),
      terminal,
    ),
  ];
}
