import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import type { Filters } from '../../shared/library/query';
import { orpc } from '../engine';
import { Toggle } from '../ui/fields';
import { InlineError } from '../ui/states';
import { saveBlob } from '../ui/user-files';
import { ExportPopup } from './export-menu';

function Choices({ filters }: { filters: Filters }): ReactNode {
  const [withPrivate, setWithPrivate] = useState(false);
  const saving = useMutation(
    orpc.exports.list.mutationOptions({ onSuccess: ({ name, text }) => saveBlob(name, [text]) }),
  );
  return (
    <>
      <Toggle
        label="With my tags, holdings and tax savings"
        checked={withPrivate}
        onChange={setWithPrivate}
      />
      <button disabled={saving.isPending} onClick={() => saving.mutate({ ...filters, withPrivate })}>
        Save as CSV
      </button>
      <small>It has a row for every session that matches.</small>
      <InlineError error={saving.error ?? saving.data?.notes.join(' ')} />
    </>
  );
}

export function ExportList({ filters }: { filters: Filters }): ReactNode {
  return (
    <ExportPopup name="Export the list">
      <Choices filters={filters} />
    </ExportPopup>
  );
}
