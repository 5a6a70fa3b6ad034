import { voiceName } from '../../../../shared/debate/seats';
import {
  auditEnding,
  describeNotVoting,
  isWithheld,
  modelOf,
  type Audit,
  type AuditRound,
} from '../../../../shared/harvest/audit';
import { agentName } from '../../../../shared/harvest/seats';
import {
  cards,
  headed,
  list,
  minuteOf,
  muted,
  paragraph,
  section,
  strong,
  table,
  toneOf,
  type Block,
  type Body,
  type Card,
} from './blocks';
import { decisionOf } from './harvest-debate';

function voteCard(said: AuditRound['agent_statements'][number]): Card {
  const { agent, symbol, position, confidence, key_points: points } = said;
  const model = modelOf(said);
  return {
    title: [
      `${agentName(agent)}${symbol ? ` on ${symbol}` : ''}`,
      ...(model === undefined ? [] : [' ', muted(`(${voiceName(model)})`)]),
    ],
    tone: toneOf(position),
    stance: [decisionOf(position), ' ', muted(`(conviction ${confidence})`)],
    blocks: list(points),
  };
}

function roundBlocks(round: AuditRound): Block[] {
  return headed(`Round ${round.round_number}, consensus: ${round.consensus_status ?? 'not given'}`, [
    ...cards(round.agent_statements.map(voteCard)),
    ...list(describeNotVoting(round)),
    ...(round.supervisor_feedback ? [paragraph(strong('Supervisor:'), ` ${round.supervisor_feedback}`)] : []),
  ]);
}

export function auditReport(audit: Audit): Body {
  const decisions = Object.entries(audit.final_strategy).map(([symbol, decision]) => [
    symbol,
    [decisionOf(decision)],
  ]);
  return {
    title: `Harvest debate ${audit.session_id}`,
    subtitle: `${isWithheld(audit) ? 'Votes only' : 'From an audit file'}, started ${minuteOf(audit.started_at)}`,
    verdict: {
      title: [auditEnding(audit)],
      tone: 'flat',
      blocks: [
        ...(audit.supervisor_conclusion ? [paragraph(audit.supervisor_conclusion)] : []),
        ...table(['Position', 'Decision'], decisions),
      ],
    },
    sections: section('The debate', audit.rounds.flatMap(roundBlocks)),
  };
}
