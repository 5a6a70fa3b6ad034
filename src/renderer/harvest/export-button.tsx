import type { ReactNode } from 'react';
import type { ExportKind } from '../../shared/harvest/api';
import type { OrderChoice } from '../../shared/harvest/orders';
import { api } from '../engine';
import { InlineError } from '../ui/states';
import { useAction } from '../ui/use-action';
import { saveBlob } from '../ui/user-files';

const NAMES: Record<ExportKind, string> = { orders: 'Save the order list', audit: 'Save the audit file' };

async function download(id: string, kind: ExportKind, choice: OrderChoice | undefined): Promise<void> {
  const { name, text } = await api.harvest.export({ id, kind, ...choice });
  saveBlob(name, [text]);
}

export function ExportButton({
  id,
  kind,
  choice,
}: {
  id: string;
  kind: ExportKind;
  choice?: OrderChoice;
}): ReactNode {
  const saving = useAction();
  return (
    <>
      <button disabled={saving.busy} onClick={() => saving.run(() => download(id, kind, choice))}>
        {NAMES[kind]}
      </button>
      <InlineError message={saving.error} />
    </>
  );
}
