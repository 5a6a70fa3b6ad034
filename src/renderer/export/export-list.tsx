import { useState, type ReactNode } from 'react';
import type { Filters } from '../../shared/library/query';
import { api } from '../engine';
import { Toggle } from '../ui/fields';
import { InlineError } from '../ui/states';
import { useAction } from '../ui/use-action';
import { saveBlob } from '../ui/user-files';
import { ExportPopup } from './export-menu';

function Choices({ filters }: { filters: Filters }): ReactNode {
  const saving = useAction();
  const [withPrivate, setWithPrivate] = useState(false);
  const [caveat, setCaveat] = useState('');
  const save = async (): Promise<void> => {
    const { name, text, notes } = await api.exports.list({ ...filters, withPrivate });
    saveBlob(name, [text]);
    setCaveat(notes.join(' '));
  };
  return (
    <>
      <Toggle
        label="With my tags, holdings and tax savings"
        checked={withPrivate}
        onChange={setWithPrivate}
      />
      <button disabled={saving.busy} onClick={() => saving.run(save)}>
        Save as CSV
      </button>
      <small>It has a row for every session that matches.</small>
      <InlineError message={saving.error ?? (caveat || null)} />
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
