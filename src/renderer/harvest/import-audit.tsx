import type { ReactNode } from 'react';
import { refuseOversize } from '../../shared/file-size';
import { base64Of } from '../debate/setup/setup-store';
import { api } from '../engine';
import { go } from '../route';
import { InlineError } from '../ui/states';
import { useAction } from '../ui/use-action';

async function open(file: File): Promise<void> {
  refuseOversize(file.name, file.size);
  go('harvest', (await api.harvest.import({ name: file.name, base64: await base64Of(file) })).id);
}

export function ImportAudit(): ReactNode {
  const importing = useAction();
  const choose = (): void => {
    const input = Object.assign(document.createElement('input'), { type: 'file', accept: '.json' });
    input.addEventListener('change', () => {
      const file = input.files?.[0];
      if (file) importing.run(() => open(file));
    });
    input.click();
  };
  return (
    <>
      <button disabled={importing.busy} onClick={choose}>
        Import an audit file
      </button>
      <InlineError message={importing.error} />
    </>
  );
}
