import { useMutation } from '@tanstack/react-query';
import { useMemo, useState, type ReactNode } from 'react';
import { create } from 'zustand';
import type { BacktestSummary, DecisionRow, OpenedDecision } from '../../../shared/backtest/views';
import {
  DECISION_FIGURES,
  DECISION_HEADINGS,
  RESULT_NAMES,
  counted,
  decisionCells,
} from '../../../shared/backtest/wording';
import { actionSchema } from '../../../shared/debate/statement';
import { isIntraday } from '../../../shared/timeframe';
import { api, orpc, useQuery } from '../../engine';
import { go, linkTo } from '../../route';
import { ActionBadge } from '../../ui/action-badge';
import { Input, Select } from '../../ui/fields';
import { InlineError, QueryStatus } from '../../ui/states';
import { VirtualTable, widthFor, type Column } from '../../ui/virtual-table';
import { hasWords } from '../../ui/word-filter';

/** So many rows are enough to find how wide the prices of a run are written. */
const MEASURED_ROWS = 500;

function columnsOf(rows: readonly DecisionRow[], hasTimes: boolean): Column[] {
  const step = Math.ceil(rows.length / MEASURED_ROWS);
  const measured = rows.filter((_, index) => index % step === 0).map((row) => decisionCells(row, hasTimes));
  return DECISION_HEADINGS.map((title, column) => ({
    title,
    figure: DECISION_FIGURES.includes(column),
    // The result takes what is left.
    ...(column < DECISION_HEADINGS.length - 1 && {
      width: widthFor([title, ...measured.map((cells) => `${cells[column]} `)]),
    }),
  }));
}

const NO_FILTER = { asset: '', verdict: '', result: '', words: '' };

/** By backtest, so that they are still there on coming back from a debate. */
const useFilters = create<Record<string, typeof NO_FILTER>>(() => ({}));

export function DecisionList({ summary: { id, assets } }: { summary: BacktestSummary }): ReactNode {
  const filter = useFilters((filters) => filters[id] ?? NO_FILTER);
  const change = (name: keyof typeof NO_FILTER) => (value: string) =>
    useFilters.setState({ [id]: { ...filter, [name]: value } });
  const { name: asset = '', timeframe = '1d' } =
    assets.find(({ name }) => name === filter.asset) ?? assets[0] ?? {};
  const query = useQuery(orpc.backtests.decisions.queryOptions({ input: { id, asset } }));
  const { data } = query;
  const columns = useMemo(() => columnsOf(data ?? [], isIntraday(timeframe)), [data, timeframe]);
  const [changed, setChanged] = useState<OpenedDecision>();

  const open = async ({ asOf }: DecisionRow): Promise<void> => {
    const opened = await api.backtests.open({ id, asset, asOf });
    if (opened.warning) setChanged(opened);
    else go('debate', opened.sessionId);
  };
  const opening = useMutation({ mutationFn: open });
  const cells = (row: DecisionRow): ReactNode[] => {
    const [moment, verdict, ...rest] = decisionCells(row, isIntraday(timeframe));
    return [
      <button key="open" className="link" title="Open the debate" onClick={() => opening.mutate(row)}>
        {moment}
      </button>,
      row.verdict ? <ActionBadge key="verdict" action={row.verdict} /> : verdict,
      ...rest,
    ];
  };
  const rows = data?.filter(
    ({ verdict, result, asOf, regime }) =>
      [verdict, ''].includes(filter.verdict) &&
      [result, ''].includes(filter.result) &&
      hasWords(`${asOf.slice(0, 16)} ${regime ?? ''}`, filter.words),
  );
  return (
    <section className="card backtest-decisions" aria-label="Decisions">
      <h2>Decisions</h2>
      <div className="row bottom">
        {assets.length > 1 && (
          <Select
            label="Asset"
            value={asset}
            options={assets.map(({ name }) => name)}
            onChange={change('asset')}
          />
        )}
        <Select
          label="Verdict"
          value={filter.verdict}
          options={[['', 'Any'], ...actionSchema.options]}
          onChange={change('verdict')}
        />
        <Select
          label="Result"
          value={filter.result}
          options={[['', 'Any'], ...Object.entries(RESULT_NAMES)]}
          onChange={change('result')}
        />
        <Input
          label="Date or regime"
          type="search"
          placeholder="2022-03"
          value={filter.words}
          onChange={change('words')}
        />
        <p className="muted" role="status">
          {opening.isPending
            ? 'Opening the debate…'
            : data && rows && `${counted(rows.length)} of ${counted(data.length)}. A date opens its debate.`}
        </p>
      </div>
      <InlineError error={opening.error} />
      {changed && (
        <p className="callout" role="alert">
          {changed.warning} <a href={linkTo('debate', changed.sessionId)}>Open it as it is now</a>
        </p>
      )}
      <QueryStatus query={query}>Loading the decisions…</QueryStatus>
      {rows?.length === 0 && (
        <p className="state">No decision matches. Choose another asset or loosen a filter.</p>
      )}
      {rows && rows.length > 0 && (
        <VirtualTable label={`Decisions on ${asset}`} columns={columns} rows={rows} cells={cells} />
      )}
    </section>
  );
}
