import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { describeFileReport } from '../../../shared/record/call-wording';
import type { UserFile } from '../../../shared/requests';
import { partsOfError } from '../../../shared/errors';
import { api } from '../../engine';
import { FileFailure } from '../../ui/file-failure';
import { pickFiles, readUserFile } from '../../ui/user-files';

export function AddPrices({ onAdded }: { onAdded(): void }): ReactNode {
  const [file, setFile] = useState<UserFile | null>(null);
  const adding = useMutation({
    async mutationFn(chosen: File | UserFile) {
      const read = chosen instanceof File ? await readUserFile(chosen) : chosen;
      setFile(read);
      return api.record.addPrices({ file: read });
    },
    onSuccess: onAdded,
  });
  return (
    <>
      <button disabled={adding.isPending} onClick={() => pickFiles(([picked]) => adding.mutate(picked))}>
        Add later prices
      </button>
      {adding.error ? (
        <FileFailure
          message={partsOfError(adding.error)}
          onSettle={(hints) => file && adding.mutate({ ...file, ...hints })}
        />
      ) : (
        adding.data && <p role="status">✓ {describeFileReport(adding.data)}</p>
      )}
    </>
  );
}
