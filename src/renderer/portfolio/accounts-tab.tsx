import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { KIND_CHOICES, type AccountView } from '../../shared/portfolio/accounts';
import type { Account } from '../../shared/portfolio/ledger';
import { noteKey } from '../../shared/portfolio/notes';
import type { PortfolioView } from '../../shared/portfolio/views';
import { describeNote } from '../../shared/portfolio/wording';
import { api } from '../engine';
import { ActionButton, InlineError } from '../ui/states';
import { Select } from '../ui/fields';
import { VirtualTable } from '../ui/virtual-table';
import { changing, saveNote, usePortfolio } from './portfolio-store';

function AccountRow({ account, others }: { account: Account; others: Account[] }): ReactNode {
  const saving = useMutation({ mutationFn: saveNote });
  const save = (change: Partial<Account>): void =>
    saving.mutate({ kind: 'account', account: { ...account, ...change } });
  return (
    <div className="account" role="group" aria-label={account.name}>
      <b>{account.name}</b>
      <Select label="Kind" value={account.kind} options={KIND_CHOICES} onChange={(kind) => save({ kind })} />
      <Select
        label="Owner"
        value={account.owner}
        options={{ self: 'You', spouse: 'Your spouse' }}
        onChange={(owner) => save({ owner })}
      />
      <Select
        label="Same account as"
        value=""
        disabled={others.length === 0}
        options={[['', 'No other'], ...others.map(({ name }) => [name, name] as const)]}
        onChange={(sameAs) => saving.mutate({ kind: 'same-account', name: account.name, sameAs })}
      />
      <InlineError error={saving.error} />
    </div>
  );
}

/** Accounts that were imported from the command line, or before kinds were confirmed. */
export function UnconfirmedAccounts({ accounts }: { accounts: AccountView[] }): ReactNode {
  const open = accounts.filter(({ isConfirmed }) => !isConfirmed);
  if (open.length === 0) return null;
  const confirm = (): Promise<void> =>
    changing(Promise.all(open.map((account) => api.portfolio.note({ kind: 'account', account }))));
  return (
    <div className="callout question">
      <p>
        Is this right? {open.map(({ name, kind }) => `${name} is ${kind}.`).join(' ')} A loss in an IRA, an
        ISA or the like saves no tax.
      </p>
      <ActionButton work={confirm}>Confirm</ActionButton>
      <button onClick={() => usePortfolio.setState({ tab: 'accounts' })}>Change</button>
    </div>
  );
}

export function AccountsTab({ view: { accounts, notes } }: { view: PortfolioView }): ReactNode {
  const given = notes.filter(({ kind }) => kind !== 'dismissal');
  return (
    <>
      <div className="card">
        <p className="muted">
          Losses in a sheltered account can&apos;t be harvested, but a purchase there, or by a spouse, can
          undo one. To open an account, name it in a trade.
        </p>
        {accounts.map((account) => (
          <AccountRow
            key={account.name}
            account={account}
            others={accounts.filter((other) => other !== account)}
          />
        ))}
      </div>
      {given.length > 0 && (
        <div className="card">
          <VirtualTable
            label="Notes"
            columns={[{ title: 'What you have told Rostrum' }, { title: 'Change', width: 80 }]}
            rows={given}
            cells={(note) => [
              describeNote(note),
              <ActionButton
                key={noteKey(note)}
                className="link"
                work={() => changing(api.portfolio.forget({ key: noteKey(note) }))}
              >
                Forget
              </ActionButton>,
            ]}
          />
        </div>
      )}
    </>
  );
}
