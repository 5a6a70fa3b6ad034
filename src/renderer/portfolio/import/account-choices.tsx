import type { ReactNode } from 'react';
import { KIND_CHOICES } from '../../../shared/portfolio/accounts';
import type { AccountRead, GivenFile } from '../../../shared/portfolio/imports';
import { Field, Select } from '../../ui/fields';
import { usePortfolio } from '../portfolio-store';

interface AccountChoicesProps {
  file: GivenFile;
  accounts: AccountRead[];
  onChange(change: Partial<GivenFile>): Promise<void>;
}

/** The kinds that a preview shows for new accounts, which importing it confirms. */
export function kindsShown(
  accounts: AccountRead[],
  { kind: said }: GivenFile,
): Pick<AccountRead, 'name' | 'kind'>[] {
  return accounts.filter((account) => isOpen(account, said)).map(({ name, kind }) => ({ name, kind }));
}

function isOpen({ name, isConfirmed }: AccountRead, said: GivenFile['kind']): boolean {
  return !isConfirmed || (Array.isArray(said) && said.some((one) => one.name === name));
}

/** Where a file's rows go, and what kind of account that is. */
export function AccountChoices({ file, accounts, onChange }: AccountChoicesProps): ReactNode {
  const known = usePortfolio((state) => state.view?.accounts);
  return accounts.map((account) => {
    const { name, kind, isNew, isNumbered, isRepeated } = account;
    const title = isNew ? 'New account' : 'Account';
    const others = kindsShown(accounts, file).filter((other) => other.name !== name);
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
          label={isOpen(account, file.kind) ? 'Kind, which importing confirms' : 'Kind'}
          value={kind}
          options={KIND_CHOICES}
          disabled={!isOpen(account, file.kind)}
          onChange={(chosen) => void onChange({ kind: [...others, { name, kind: chosen }] })}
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
