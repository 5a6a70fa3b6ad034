import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { plural } from '../../../shared/figures';
import { KIND_CHOICES } from '../../../shared/portfolio/accounts';
import type { AccountRead, GivenFile } from '../../../shared/portfolio/imports';
import { orpc, useQuery } from '../../engine';
import { Field, Select } from '../../ui/fields';
import { FileFailure } from '../../ui/file-failure';
import { ActionButton, InlineError } from '../../ui/states';
import { Progress } from '../progress';
import { FilePreview } from './file-preview';
import { importDrafts, isReady, leaveOut, openMapping, preview, type Draft } from './import-store';
import { MappingForm } from './mapping-form';

/** What a file may leave open. */
function ReadingOptions({ draft }: { draft: Draft }): ReactNode {
  const { file } = draft;
  const reread = (change: Partial<GivenFile>): Promise<void> => preview({ ...file, ...change }, draft);
  return (
    <details>
      <summary>Dates and numbers</summary>
      <div className="grid">
        <Select
          label="Dates"
          value={file.dateOrder ?? ''}
          options={{ '': 'As the file shows', dmy: 'Day first', mdy: 'Month first', ymd: 'Year first' }}
          onChange={(order) => void reread({ dateOrder: order || undefined })}
        />
        <Select
          label="Numbers"
          value={file.decimal ?? ''}
          options={{ '': 'As the file shows', point: '1,234.56', comma: '1.234,56' }}
          onChange={(mark) => void reread({ decimal: mark || undefined })}
        />
      </div>
    </details>
  );
}

interface AccountChoicesProps {
  file: GivenFile;
  accounts: AccountRead[];
  onChange(change: Partial<GivenFile>): Promise<void>;
}

/** Where a file's rows go, and what kind of account that is. */
function AccountChoices({ file, accounts, onChange }: AccountChoicesProps): ReactNode {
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

const NO_TABLE = /\.(ofx|qfx|json)$/i;

function DraftCard({ draft, isAlone }: { draft: Draft; isAlone: boolean }): ReactNode {
  const { file, contents, error, unmapped, edited } = draft;

  const read = contents && 'layout' in contents ? contents : null;
  return (
    <section className="card" aria-label={file.name}>
      <header className="row">
        <h3>{file.name}</h3>
        {read && <span className="tag">{read.layout}</span>}
        <span className="grow" />

        {!unmapped && !NO_TABLE.test(file.name) && (
          <ActionButton className="quiet" disabled={!(contents ?? error)} work={() => openMapping(draft)}>
            Map the columns
          </ActionButton>
        )}
        <button className="quiet" onClick={() => leaveOut(draft)}>
          Leave out
        </button>
      </header>
      {unmapped && <MappingForm draft={draft} table={unmapped} />}
      {!contents && !error && <Progress>Reading</Progress>}
      {error && (
        <FileFailure message={error} onSettle={(hints) => void preview({ ...file, ...hints }, draft)} />
      )}
      {read && edited && (
        <p role="status" className="callout">
          The mapping has changed. Read the file with it, or undo your changes, before you import.
        </p>
      )}
      {read && !edited && (
        <AccountChoices
          file={file}
          accounts={read.accounts}
          onChange={(change) => preview({ ...file, ...change }, draft)}
        />
      )}
      {read && !edited && <FilePreview read={read} isAlone={isAlone} />}
      <ReadingOptions draft={draft} />
    </section>
  );
}

/** The files that wait to be imported. Nothing is stored until the button is pressed. */
export function ImportPanel({ drafts }: { drafts: Draft[] }): ReactNode {
  const importing = useMutation({ mutationFn: importDrafts });
  return (
    <section className="stack" aria-label="Import">
      <header className="row">
        <h2>Preview</h2>
        <span className="muted grow">
          Nothing is stored yet. Check each account&apos;s kind, which importing confirms.
        </span>
        {importing.isPending && <Progress>Importing</Progress>}
        <InlineError error={importing.error} />
        <button disabled={importing.isPending} onClick={() => leaveOut(...drafts)}>
          Cancel
        </button>
        <button
          className="primary"
          disabled={!drafts.every(isReady) || importing.isPending}
          onClick={() => importing.mutate()}
        >
          Import {plural(drafts.length, 'file')}
        </button>
      </header>
      {drafts.map((draft, index) => (
        <DraftCard key={`${index} ${draft.file.name}`} draft={draft} isAlone={drafts.length === 1} />
      ))}
    </section>
  );
}
