import type { ReactNode } from 'react';
import { formatNumber, plural } from '../../../shared/figures';
import { remarkOn, statusOf } from '../../../shared/record/call-wording';
import { MOST_LISTED_CALLS, type CallView } from '../../../shared/record/views';
import { formatReturn } from '../../../shared/record/wording';
import { FORMAT_NAMES } from '../../../shared/debate/seats';
import { isoDate } from '../../../shared/time';
import { inWindow } from '../../../shared/message';
import { placeOfClose } from '../../../shared/record/odds-wording';
import { linkTo } from '../../route';
import { ActionBadge } from '../../ui/action-badge';
import { VirtualTable, type Column } from '../../ui/virtual-table';

const COLUMNS: Column[] = [
  { title: 'Symbol', width: 120 },
  { title: 'As of', width: 96 },
  { title: 'Format', width: 130 },
  { title: 'Verdict', width: 76 },
  { title: 'Horizon', width: 76, figure: true },
  { title: 'Move', width: 76, figure: true },
  { title: 'Result', width: 130 },
  { title: '80% range', width: 90 },
  { title: 'Note' },
];

function cellsOf(call: CallView): ReactNode[] {
  const { sessionId, hasSession, symbol, asOfMs, format, action, horizonDays, outcome, result } = call;
  return [
    hasSession ? <a href={linkTo('debate', sessionId)}>{symbol}</a> : symbol,
    isoDate(asOfMs),
    FORMAT_NAMES[format],
    <ActionBadge key="action" action={action} />,
    plural(horizonDays, 'day'),
    formatReturn(outcome?.change ?? null),
    <span key="result" className={`finding ${result ?? ''}`}>
      {statusOf(call)}
    </span>,
    placeOfClose(call),
    inWindow(remarkOn(call)),
  ];
}

export function CallList({ calls }: { calls: readonly CallView[] }): ReactNode {
  return (
    <section className="card">
      <h2>The calls, newest first</h2>
      <VirtualTable label="Calls" columns={COLUMNS} rows={calls} cells={cellsOf} />
      {calls.filter(({ result }) => result !== null).length >= MOST_LISTED_CALLS && (
        <p className="muted">
          Of the scored calls, the newest {formatNumber(MOST_LISTED_CALLS, 0)} are listed. The scorecard
          counts them all.
        </p>
      )}
    </section>
  );
}
