import type { ReactNode } from 'react';
import { api } from '../engine';
import { go } from '../route';
import { InlineError } from '../ui/states';
import { useAction } from '../ui/use-action';
import { pickFiles, readUserFile } from '../ui/user-files';

async function open(file: File): Promise<void> {
  go('harvest', (await api.harvest.import(await readUserFile(file))).id);
}

export function ImportAudit(): ReactNode {
  const importing = useAction();
  const choose = (): void => pickFiles(([file]) => importing.run(() => open(file)));
  return (
    <>
      <button disabled={importing.busy} onClick={choose}>
        Import an audit file
      </button>
      <InlineError message={importing.error} />
    </>
  );
}
