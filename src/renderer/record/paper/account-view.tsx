import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { AUTO_FOLLOW } from '../../../shared/choices';
import type { PaperView } from '../../../shared/paper/account';
import {
  accountFigures,
  AUTO_FOLLOW_NAMES,
  BUY_AND_HOLD_NOTE,
  describeTerms,
  FILL_COLUMNS,
  FILL_TIMING,
  PASSED_COLUMNS,
  PENDING_COLUMNS,
  POSITION_COLUMNS,
  type Columns,
} from '../../../shared/paper/account-wording';
import { describeWins } from '../../../shared/paper/wording';
import { messageFor } from '../../../shared/message';
import { api, orpc, refetch } from '../../engine';
import { linkTo } from '../../route';
import { ActionButton, InlineError } from '../../ui/states';
import { Select } from '../../ui/fields';
import { PriceQuestion } from '../../ui/price-question';
import { cellClass, FigureList, TableHead } from '../../ui/table';
import { CurvePlot } from '../performance/curve-plot';
import { AddPrices } from '../scorecard/add-prices';
import './paper.css';

const PAGE = 50;

interface PaperTableProps<Row> {
  title: string;
  rows: Row[];
  columns: Columns<Row>;
  sessionOf(row: Row): string | null;
  action?(row: Row): ReactNode;
  note?: string;
}

function PaperTable<Row extends { symbol: string; id?: number }>(props: PaperTableProps<Row>): ReactNode {
  const { title, rows, columns, sessionOf, action, note } = props;
  const [shown, setShown] = useState(PAGE);
  if (rows.length === 0) return null;
  const cells = Object.entries(columns.cells);

  return (
    <section className="card" aria-label={title}>
      <h2>{title}</h2>
      <table className="paper-table">
        <TableHead
          heading={[...Object.keys(columns.cells), 'Verdict', ...(action ? [null] : [])]}
          figures={columns.figures}
        />
        <tbody>
          {rows.slice(0, shown).map((row, index) => (
            <tr key={row.id ?? `${row.symbol} ${index}`}>
              {cells.map(([name, cell], column) => (
                <td key={name} className={cellClass(columns.figures, column)}>
                  {cell(row)}
                </td>
              ))}
              <td>{sessionOf(row) && <a href={linkTo('debate', sessionOf(row))}>Debate</a>}</td>
              {action && <td className="figure">{action(row)}</td>}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > shown && (
        <div className="row">
          <button onClick={() => setShown(shown + PAGE)}>Show earlier</button>
        </div>
      )}
      {note && <p className="muted">{note}</p>}
    </section>
  );
}

/** Reads the stored account again, and asks no market. */
export const refreshAccount = (): void => void refetch(orpc.paper.view.key({ input: { catchUp: false } }));

interface AccountViewProps {
  view: PaperView;
  onPricesAdded(): void;
  onStartAfresh(): void;
}

function Summary({ view, onPricesAdded, onStartAfresh }: AccountViewProps): ReactNode {
  const choosing = useMutation(orpc.paper.setAutoFollow.mutationOptions({ onSuccess: refreshAccount }));
  const curves = [
    { name: 'Your account', points: view.curve },
    { name: 'Buy and hold', points: view.buyAndHold },
  ];
  return (
    <section className="card paper-summary" aria-label="Paper account">
      <header>
        <FigureList figures={Object.entries(accountFigures(view))} />
        <Select
          label="Follow"
          value={view.autoFollow}
          options={AUTO_FOLLOW.map((choice) => [choice, AUTO_FOLLOW_NAMES[choice]] as const)}
          onChange={(autoFollow) => choosing.mutate({ autoFollow })}
        />
        <button onClick={onStartAfresh}>Start afresh</button>
      </header>
      <InlineError error={choosing.error} />
      {view.problems.map((problem) => (
        <div key={problem} role="status">
          <PriceQuestion message={messageFor(problem, view.messages)} onAnswered={onPricesAdded} />
        </div>
      ))}
      {view.readsFiles && (
        <div className="row">
          <AddPrices onAdded={onPricesAdded} />
        </div>
      )}
      {view.curve.length > 1 && (
        <CurvePlot curves={curves.filter(({ points }) => points.length > 0)} shows="equity" />
      )}
      {view.fills.length + view.pending.length === 0 && (
        <p>
          Nothing is followed yet. Run a <a href={linkTo('debate')}>debate</a> on current prices and press
          Follow on paper under its verdict, or choose above to follow new verdicts.
        </p>
      )}
      <p className="muted">
        {view.fills.length > 0 && describeWins(view.wins)} {describeTerms(view)}{' '}
        {view.buyAndHold.length > 0 && BUY_AND_HOLD_NOTE}
      </p>
    </section>
  );
}

export function AccountView(props: AccountViewProps): ReactNode {
  const { view } = props;
  return (
    <>
      <Summary {...props} />
      <PaperTable
        title="Positions"
        rows={view.positions}
        columns={POSITION_COLUMNS}
        sessionOf={({ ref }) => ref}
        action={({ symbol, isClosing }) =>
          isClosing ? (
            <span className="muted">Closing</span>
          ) : (
            <ActionButton work={() => api.paper.closePosition({ symbol }).finally(refreshAccount)}>
              Close
            </ActionButton>
          )
        }
        note={`Values and profits are in ${view.currency}, at the last closed bar.`}
      />
      <PaperTable
        title="Pending orders"
        rows={view.pending}
        columns={PENDING_COLUMNS}
        sessionOf={({ sessionId }) => sessionId}
        action={({ id }) => (
          <ActionButton work={() => api.paper.cancel({ id }).finally(refreshAccount)}>Cancel</ActionButton>
        )}
        note={FILL_TIMING}
      />
      <PaperTable title="Fills" rows={view.fills} columns={FILL_COLUMNS} sessionOf={({ ref }) => ref} />
      <PaperTable
        title="Not traded as asked"
        rows={view.passedOver}
        columns={PASSED_COLUMNS}
        sessionOf={({ sessionId }) => sessionId}
      />
    </>
  );
}
