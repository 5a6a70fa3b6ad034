import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { KIND_CHOICES } from '../../../shared/portfolio/accounts';
import type { AccountRead, GivenFile } from '../../../shared/portfolio/imports';
import { orpc } from '../../engine';
import { Field, Select } from '../../ui/fields';

interface AccountChoicesProps {
  file: GivenFile;
  accounts: AccountRead[];
  onChange(change: Partial<GivenFile>): Promise<void>;
}

/** Where a file's rows go, and what kind of account that is. */
export function AccountChoices({ file, accounts, onChange }: AccountChoicesProps): ReactNode {
  const known = useQuery(orpc.portfolio.view.queryOptions({ input: { live: false }, enabled: false })).data
    ?.accounts;
  const said = Array.isArray(file.kind) ? file.kind : [];
  return accounts.map((account) => {
    const { name, kind, isNew, isNumbered, isRepeated } = account;
    const title = isNew ? 'New account' : 'Account';
    const isOpen = !account.isConfirmed || isNew || said.some((one) => one.name === name);
    // A file's only account may have had another name before its kind was chosen.
    const saying = (chosen: typeof kind): GivenFile['kind'] => [
      { name, kind: chosen },
      ...said
        .filter((one) => one.name !== name)
        .map((one) => (accounts.length === 1 ? { ...one, kind: chosen } : one)),
    ];
    return (
      <div key={name} className="grid" role="group" aria-label={name}>
        {accounts.length === 1 && (isNew || !isNumbered) ? (
          <Field
            label={title}
            value={name}
            suggestions={known?.map((one) => one.name)}
            hint={
              isNumbered ? undefined : 'The file has no account number. For another account, type its name.'
            }
            onCommit={(chosen) => onChange({ account: chosen || undefined, kind: undefined })}
          />
        ) : (
          <p>
            {title} <b>{name}</b>
          </p>
        )}
        <Select
          label="Kind of account"
          value={kind}
          options={KIND_CHOICES}
          disabled={!isOpen}
          onChange={(chosen) => void onChange({ kind: saying(chosen) })}
        />
        {isRepeated && (
          <div className="field">
            <span>Two accounts with the same trades?</span>
            <button onClick={() => void onChange({ separate: true, kind: undefined })}>
              Keep it as another account
            </button>
          </div>
        )}
      </div>
    );
  });
}
