import { useState, type ReactNode } from 'react';
import { noteKey } from '../../shared/portfolio/notes';
import type { PortfolioView } from '../../shared/portfolio/views';
import { choicesOf, type Mend } from '../../shared/portfolio/mend';
import { api } from '../engine';
import { ActionButton } from '../ui/action-button';
import { Remedy } from './mend-remedy';
import { changing, tell } from './portfolio-store';
import { SkippedTable } from './skipped-table';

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
          <ActionButton className="quiet" work={() => tell(dismissal)}>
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
