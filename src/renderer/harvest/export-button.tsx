import type { ReactNode } from 'react';
import type { ExportKind } from '../../shared/harvest/api';
import { api } from '../engine';
import { InlineError } from '../ui/states';
import { useAction } from '../ui/use-action';

const NAMES: Record<ExportKind, string> = { orders: 'Export the order list', audit: 'Export the audit file' };
/** Long enough for the download to have begun. */
const KEEP_MS = 60_000;

async function download(id: string, kind: ExportKind): Promise<void> {
  const { name, text } = await api.harvest.export({ id, kind });
  const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
}

export function ExportButton({ id, kind }: { id: string; kind: ExportKind }): ReactNode {
  const saving = useAction();
  return (
    <>
      <button disabled={saving.busy} onClick={() => saving.run(() => download(id, kind))}>
        {NAMES[kind]}
      </button>
      <InlineError message={saving.error} />
    </>
  );
}
