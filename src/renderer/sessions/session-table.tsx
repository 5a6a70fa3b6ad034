import type { ReactNode } from 'react';
import { formatNumber, signed } from '../../shared/figures';
import { FORMAT_NAMES } from '../../shared/debate/seats';
import type { SessionSummary } from '../../shared/debate/session-views';
import { Table } from '../ui/table';
import { localTime } from '../ui/time';
import { SymbolCell, VerdictCell, agentsOf } from './session-cells';

const HEADING = ['Symbol', 'Verdict', 'Consensus', 'Confidence', 'As of', 'Format', 'Bars', 'Agents', 'Run'];

function cellsOf(session: SessionSummary): ReactNode[] {
  const { format, timeframe, asOf, createdAt, verdict } = session;
  return [
    <SymbolCell key="symbol" session={session} />,
    <VerdictCell key="verdict" session={session} />,
    verdict && signed(formatNumber(verdict.consensus, 1)),
    verdict?.confidence.toFixed(2),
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
