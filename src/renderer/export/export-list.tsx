import { useState, type ReactNode } from 'react';
import type { Filters } from '../../shared/library/query';
import { api } from '../engine';
import { Toggle } from '../ui/fields';
import { InlineError } from '../ui/states';
import { useAction } from '../ui/use-action';
import { saveBlob } from '../ui/user-files';

export function ExportList({ filters }: { filters: Filters }): ReactNode {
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
      <button
        title="Every session that matches, as CSV"
        disabled={saving.busy}
        onClick={() => saving.run(save)}
      >
        Export the list
      </button>
      <Toggle label="With my tags and holdings" checked={withPrivate} onChange={setWithPrivate} />
      <InlineError message={saving.error ?? (caveat || null)} />
    </>
  );
}
