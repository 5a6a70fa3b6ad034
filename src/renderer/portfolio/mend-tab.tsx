import { useState, type ReactNode } from 'react';
import { choicesOf, type Mend } from '../../shared/portfolio/mend';
import { noteKey } from '../../shared/portfolio/notes';
import type { RowForm } from '../../shared/portfolio/row-fields';
import { formOf } from '../../shared/portfolio/row-form';
import type { PortfolioView } from '../../shared/portfolio/views';
import { api } from '../engine';
import { ActionButton } from '../ui/states';
import { Field, readAmount } from '../ui/fields';
import { chooseBrokerFiles } from './import/import-store';
import { addTrade, changing, showTrades, saveNote, usePortfolio } from './portfolio-store';
import { SkippedTable } from './row-tables';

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
function Remedy({ mend }: { mend: Mend }): ReactNode {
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
        if (text) await saveNote({ kind: 'rate', from, to, date, rate: readAmount(text) });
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

const AT_A_TIME = 50;

function titleOf({ kind, symbol }: Mend): string {
  if (kind === 'same-account' || kind === 'account-kind') return 'Account';
  return symbol ?? (kind === 'import-again' ? 'Older import' : 'A row');
}

function MendItem({ mend }: { mend: Mend }): ReactNode {
  const dismissal = { kind: 'dismissal', mendId: mend.id } as const;
  return (
    <li>
      <b>{titleOf(mend)}</b>
      <div>
        <p>{mend.message}</p>
        {mend.kind === 'row' && <code>{mend.text}</code>}
      </div>
      <div className="row bottom">
        {mend.dismissed ? (
          <ActionButton work={() => changing(api.portfolio.forget({ key: noteKey(dismissal) }))}>
            Bring back
          </ActionButton>
        ) : (
          <Remedy mend={mend} />
        )}
        {!mend.dismissed && choicesOf(mend).length === 0 && (
          <ActionButton className="quiet" work={() => saveNote(dismissal)}>
            Dismiss
          </ActionButton>
        )}
      </div>
    </li>
  );
}

function MendList({ mends }: { mends: Mend[] }): ReactNode {
  const [shown, setShown] = useState(AT_A_TIME);
  return (
    <>
      <ul className="mends">
        {mends.slice(0, shown).map((mend) => (
          <MendItem key={`${mend.id} ${mend.symbol}`} mend={mend} />
        ))}
      </ul>
      {mends.length > shown && <button onClick={() => setShown(shown + AT_A_TIME)}>Show more</button>}
    </>
  );
}

export function MendTab({ view: { mends, notHandled } }: { view: PortfolioView }): ReactNode {
  const open = mends.filter(({ dismissed }) => !dismissed);
  const dismissed = mends.filter((mend) => mend.dismissed);
  return (
    <div className="card">
      <p className="muted">
        {open.length === 0
          ? 'Nothing is to mend.'
          : 'Each of these keeps its position out of the plan until you mend it or dismiss it.'}
      </p>
      <MendList mends={open} />
      {dismissed.length > 0 && (
        <details>
          <summary>Dismissed, or entered by hand ({dismissed.length})</summary>
          <MendList mends={dismissed} />
        </details>
      )}
      {notHandled.length > 0 && (
        <details open className="short">
          <summary>Not handled: options, bonds and the like ({notHandled.length})</summary>
          <SkippedTable label="Not handled" rows={notHandled} />
        </details>
      )}
    </div>
  );
}
