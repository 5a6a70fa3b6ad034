import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { plural } from '../../../shared/figures';
import { FileFailure } from '../../ui/file-failure';
import { InlineError } from '../../ui/states';
import { Progress } from '../progress';
import { AccountChoices } from './account-choices';
import { FilePreview } from './file-preview';
import { importDrafts, isReady, leaveOut, openMapping, preview, type Draft } from './import-store';
import { MappingForm } from './mapping-form';
import { ReadingOptions } from './reading-options';

const NO_TABLE = /\.(ofx|qfx|json)$/i;

function DraftCard({ draft, isAlone }: { draft: Draft; isAlone: boolean }): ReactNode {
  const { file, outcome, error, unmapped, edited } = draft;
  const opening = useMutation({ mutationFn: openMapping });
  const read = outcome && 'layout' in outcome ? outcome : null;
  return (
    <section className="card" aria-label={file.name}>
      <header className="row">
        <h3>{file.name}</h3>
        {read && <span className="tag">{read.layout}</span>}
        <span className="grow" />
        <InlineError error={opening.error} />
        {!unmapped && !NO_TABLE.test(file.name) && (
          <button
            className="quiet"
            disabled={opening.isPending || !(outcome ?? error)}
            onClick={() => opening.mutate(draft)}
          >
            Map the columns
          </button>
        )}
        <button className="quiet" onClick={() => leaveOut(draft)}>
          Leave out
        </button>
      </header>
      {unmapped && <MappingForm draft={draft} table={unmapped} />}
      {!outcome && !error && <Progress>Reading</Progress>}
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
