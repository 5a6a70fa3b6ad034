import type { ReactNode } from 'react';
import { ODDS_HEADINGS, describeOutlook, oddsCells } from '../../shared/debate/odds-cells';
import { FORMAT_NAMES } from '../../shared/debate/seats';
import { labelsOf, type SessionSummary } from '../../shared/debate/session-views';
import { linkTo, pageOf } from '../route';
import { ActionBadge } from '../ui/action-badge';
import { Table } from '../ui/table';
import { localTime } from '../ui/time';

/** A deleted session has no page to link to. */
export function SymbolCell({ session, deleted }: { session: SessionSummary; deleted?: boolean }): ReactNode {
  const { id, symbol, name } = session;
  return (
    <>
      {deleted ? <b>{symbol}</b> : <a href={linkTo(pageOf(session), id)}>{symbol}</a>}{' '}
      {labelsOf(session).map(({ text, caution }) => (
        <span key={text}>
          <span className={caution ? 'tag warn' : 'tag'}>{text}</span>{' '}
        </span>
      ))}
      <span className="muted">{name}</span>
    </>
  );
}

export function VerdictCell({ session: { verdict, plan, status } }: { session: SessionSummary }): ReactNode {
  if (verdict) {
    return (
      <span title={`${verdict.headline}\n${describeOutlook(verdict)}`.trim()}>
        <ActionBadge action={verdict.action} />{' '}
        {verdict.headline !== verdict.action && <small>{verdict.headline}</small>}
      </span>
    );
  }
  if (plan) return <span title={plan}>{plan}</span>;
  return <span className="muted">{status === 'running' ? 'Running…' : `No verdict: ${status}`}</span>;
}

export function agentsOf({ origin, models }: SessionSummary): string {
  return origin === 'imported' ? '' : models.join(', ') || 'rules';
}

const HEADING = [
  'Symbol',
  'Verdict',
  ODDS_HEADINGS.right,
  ODDS_HEADINGS.range,
  'As of',
  'Format',
  'Bars',
  'Agents',
  'Run',
];

function cellsOf(session: SessionSummary): ReactNode[] {
  const { format, timeframe, asOf, createdAt, verdict } = session;
  const { right, range } = oddsCells(verdict);
  return [
    <SymbolCell key="symbol" session={session} />,
    <VerdictCell key="verdict" session={session} />,
    right,
    range,
    asOf.slice(0, 10),
    FORMAT_NAMES[format],
    timeframe,
    agentsOf(session),
    <span key="run" className="muted">
      {localTime(createdAt)}
    </span>,
  ];
}

/** For a handful of sessions. */
export function SessionTable({ sessions }: { sessions: SessionSummary[] }): ReactNode {
  return (
    <div className="card sessions">
      <Table heading={HEADING} rows={sessions.map(cellsOf)} figures={[2, 3, 4, 8]} />
    </div>
  );
}
