import type { ReactNode } from 'react';
import {
  IMPORTED_NOTICE,
  auditEnding,
  describeNotVoting,
  type Audit,
  type AuditRound,
} from '../../shared/harvest/audit';
import { agentName } from '../../shared/harvest/seats';
import type { ImportedSession } from '../../shared/harvest/session';
import { ExportMenu } from '../export/export-menu';
import { FigureList, Table } from '../ui/table';
import { DecisionBadge } from './decision-badge';
import { ExportButton } from './export-button';

function Round({ round }: { round: AuditRound }): ReactNode {
  return (
    <section className="card">
      <h2>
        Round {round.round_number}{' '}
        <span className="tag">consensus: {round.consensus_status ?? 'not given'}</span>
      </h2>
      <Table
        rowHeadings
        figures={[2]}
        rows={round.agent_statements.map(({ agent, symbol, position, confidence, key_points: points }) => [
          agentName(agent),
          symbol,
          <>
            <DecisionBadge decision={position} /> <small>{confidence}</small>
          </>,
          points.map((point, index) => <p key={index}>{point}</p>),
        ])}
      />
      {describeNotVoting(round).map((line) => (
        <p key={line} className="muted">
          {line}
        </p>
      ))}
      {round.supervisor_feedback && (
        <p>
          <b>Supervisor:</b> {round.supervisor_feedback}
        </p>
      )}
    </section>
  );
}

export function AuditRounds({ rounds }: { rounds: AuditRound[] }): ReactNode {
  return rounds.map((round, index) => <Round key={index} round={round} />);
}

export function AuditResult({ audit }: { audit: Audit }): ReactNode {
  return (
    <section className="card plan" aria-label="Result">
      <h2>{auditEnding(audit)}</h2>
      <p>{audit.supervisor_conclusion}</p>
      <FigureList
        figures={Object.entries(audit.final_strategy).map(([symbol, decision]) => [
          symbol,
          <DecisionBadge key={symbol} decision={decision} />,
        ])}
      />
    </section>
  );
}

export function ImportedView({ session: { id, audit } }: { session: ImportedSession }): ReactNode {
  return (
    <>
      <header className="row">
        <h1>Imported harvest debate</h1>
        <span className="muted grow">
          {audit.session_id}, started {audit.started_at}
        </span>
        <ExportMenu id={id} />
        <ExportButton id={id} kind="audit" />
      </header>
      <p className="callout">{IMPORTED_NOTICE}</p>
      <AuditResult audit={audit} />
      <AuditRounds rounds={audit.rounds} />
    </>
  );
}
