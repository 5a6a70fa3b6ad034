import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { describeImport } from '../../shared/export/api';
import { api } from '../engine';
import { go, linkTo, pageOf } from '../route';
import { InlineError } from '../ui/states';
import { pickFiles, readUserFile } from '../ui/user-files';
import './export.css';

/** A plain import opens the session. Anything else has to be said first. */
export function ImportButton({ onImported }: { onImported(): void }): ReactNode {
  const importing = useMutation({
    mutationFn: async (file: File) => api.exports.import(await readUserFile(file)),
    onSuccess: ({ result, session }) => (result === 'added' ? go(pageOf(session), session.id) : onImported()),
  });
  const told = importing.data?.result === 'added' ? undefined : importing.data;
  return (
    <>
      <button
        title="An exported session (JSON), or a harvest debate's audit file"
        disabled={importing.isPending}
        onClick={() => pickFiles(([file]) => importing.mutate(file))}
      >
        Import a session
      </button>
      {(told || importing.error) && (
        <p className="import-result" role="status">
          <InlineError error={importing.error} />
          {told && (
            <>
              {describeImport(told)} <a href={linkTo(pageOf(told.session), told.session.id)}>Open it</a>
            </>
          )}
        </p>
      )}
    </>
  );
}
