import type { ReactNode } from 'react';
import type { RowForm } from '../../shared/portfolio/row-fields';
import { formOf } from '../../shared/portfolio/row-form';
import { choicesOf, type Mend } from '../../shared/portfolio/mend';
import { api } from '../engine';
import { ActionButton } from '../ui/action-button';
import { Field, readAmount } from '../ui/fields';
import { chooseBrokerFiles } from './import/import-store';
import { addTrade, changing, showTrades, tell, usePortfolio } from './portfolio-store';

async function editRow(id: number): Promise<void> {
  const row = await api.portfolio.row({ id });
  usePortfolio.setState({ editing: { row, form: formOf(row.item) } });
}

async function addFor(mend: Mend, known: Partial<RowForm> = {}): Promise<void> {
  const { symbol, account } = mend;
  const { rows } = symbol === null ? { rows: [] } : await api.portfolio.rows({ symbol, page: 0 });
  const like = rows.find(({ item }) => item.symbol === symbol)?.item;
  addTrade(
    {
      symbol: symbol ?? '',
      account: account ?? undefined,
      asset: like?.asset ?? 'share',
      currency: like?.currency ?? '',
      ...known,
    },
    mend.kind === 'row' ? mend : undefined,
  );
}

/** The ways to put one thing right. */
export function Remedy({ mend }: { mend: Mend }): ReactNode {
  const choices = choicesOf(mend);
  if (choices.length > 0) {
    return choices.map(({ answer, label, notes }) => (
      <ActionButton
        key={answer}
        work={() => changing(Promise.all(notes.map((note) => api.portfolio.note(note))))}
      >
        {label}
      </ActionButton>
    ));
  }
  const trades = <button onClick={() => showTrades(mend.symbol ?? '')}>See the trades</button>;
  switch (mend.kind) {
    case 'import-again':
      return <button onClick={chooseBrokerFiles}>Import files</button>;
    case 'no-rate': {
      const { from, to, date } = mend;
      const save = async (text: string): Promise<void> => {
        if (text) await tell({ kind: 'rate', from, to, date, rate: readAmount(text) });
      };
      return <Field label={`1 ${from} in ${to} on ${date}`} inputMode="decimal" value="" onCommit={save} />;
    }
    case 'row':
      return <ActionButton work={() => addFor(mend)}>Enter it as a trade</ActionButton>;
    case 'no-purchase':
      return <ActionButton work={() => addFor(mend)}>Add the purchase</ActionButton>;
    case 'split-missing':
      return (
        <ActionButton work={() => addFor(mend, { type: 'split', date: mend.date ?? '' })}>
          Add the split
        </ActionButton>
      );
    case 'mismatch':
    case 'two-markets':
      return trades;
    default: {
      const rowId = 'rowId' in mend ? mend.rowId : null;
      return rowId === null ? trades : <ActionButton work={() => editRow(rowId)}>Edit the row</ActionButton>;
    }
  }
}
