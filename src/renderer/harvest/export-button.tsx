import { useState, type ReactNode } from 'react';
import { ORDERS_ARE_PRIVATE } from '../../shared/export/withheld';
import type { ExportKind } from '../../shared/harvest/api';
import { api } from '../engine';
import { Toggle } from '../ui/fields';
import { InlineError } from '../ui/states';
import { useAction } from '../ui/use-action';
import { saveBlob } from '../ui/user-files';

export function ExportButtons({ id, hasOrders = false }: { id: string; hasOrders?: boolean }): ReactNode {
  const [withPrivate, setWithPrivate] = useState(false);
  const saving = useAction();
  const save = (kind: ExportKind): void =>
    saving.run(async () => {
      if (kind === 'orders' && !withPrivate) throw new Error(`${ORDERS_ARE_PRIVATE}; tick the box first.`);
      const { name, text } = await api.harvest.export({ id, kind, withPrivate });
      saveBlob(name, [text]);
    });
  return (
    <>
      <Toggle label="With my holdings and amounts" checked={withPrivate} onChange={setWithPrivate} />
      {hasOrders && (
        <button disabled={saving.busy} onClick={() => save('orders')}>
          Export the order list
        </button>
      )}
      <button disabled={saving.busy} onClick={() => save('audit')}>
        {withPrivate ? 'Export the audit file' : 'Export the audit file (votes only)'}
      </button>
      <InlineError message={saving.error} />
    </>
  );
}
