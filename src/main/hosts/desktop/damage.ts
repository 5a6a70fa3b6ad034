import { dialog } from 'electron';
import type { Copy } from '../../../shared/backup/views';
import { messageOf } from '../../../shared/errors';
import { requireStartable, restoreFile } from '../../features/backup/restore';
import type { Host } from '../../platform/host';
import { copiesFolder, copyPath } from '../../store/backup/copies';
import { newestSoundCopy } from '../../store/backup/damage';
import { replaceFile } from '../../store/backup/replace';
import { stemsFromDamage } from '../../store/files';
import type { Log } from './log-file';
import type { MainWindow } from './window';

const DAMAGED = "Rostrum's database is damaged";

interface Remedy {
  button: string;
  apply(): unknown;
}

/** Whether the database is too damaged to start on. Any other failure to open it is thrown. */
export function isTooDamaged(home: string, log: Log): boolean {
  try {
    requireStartable(home);
    return false;
  } catch (error) {
    if (!stemsFromDamage(error)) throw error;
    log.failure(DAMAGED, error);
    return true;
  }
}

async function restoreChosenFile(host: Host): Promise<void> {
  const { canceled, filePaths } = await dialog.showOpenDialog({
    title: 'Choose a Rostrum backup',
    properties: ['openFile'],
    filters: [
      { name: 'Rostrum backups', extensions: ['db'] },
      { name: 'All files', extensions: ['*'] },
    ],
  });
  if (!canceled && filePaths[0]) await restoreFile(host, filePaths[0]);
}

function remediesOf(host: Host, copy: Copy | undefined): Remedy[] {
  const always = [
    { button: 'Choose a Backup…', apply: () => restoreChosenFile(host) },
    { button: 'Start Empty', apply: () => replaceFile(host.home, null) },
  ];
  if (!copy) return always;
  return [
    { button: 'Restore the Copy', apply: () => restoreFile(host, copyPath(host.home, copy)) },
    ...always,
  ];
}

function describeCopy(copy: Copy | undefined): string {
  if (!copy)
    return 'There is no automatic copy to go back to. You can restore a backup of your own, or start with no data.';
  const when = new Date(copy.madeAt).toLocaleString('en-GB', { dateStyle: 'long', timeStyle: 'short' });
  return `The newest sound automatic copy is of ${when}. Work done after that is not in it.`;
}

/** Asks until the database is mended, and resolves to true, or the user quits. */
export async function offerRecovery(host: Host, log: Log): Promise<boolean> {
  const copy = newestSoundCopy(host.home);
  const remedies = remediesOf(host, copy);
  const kept = `Whatever you choose, the damaged file is kept, in ${copiesFolder(host.home)}.`;
  let refusal: string | null = null;
  do {
    const { response } = await dialog.showMessageBox({
      type: 'error',
      title: 'Rostrum',
      message: DAMAGED,
      detail: [refusal, describeCopy(copy), kept].filter(Boolean).join('\n\n'),
      buttons: [...remedies.map(({ button }) => button), 'Quit'],
      defaultId: 0,
      cancelId: remedies.length,
      noLink: true,
    });
    const remedy = remedies[response];
    if (!remedy) return false;
    try {
      refusal = null;
      await remedy.apply();
    } catch (error) {
      refusal = messageOf(error);
    }
  } while (refusal || isTooDamaged(host.home, log));
  return true;
}

/** For damage that shows only once the app runs. */
export async function leadToBackups(window: MainWindow): Promise<void> {
  const response = await window.ask({
    type: 'warning',
    title: 'Rostrum',
    message: DAMAGED,
    detail:
      'Part of your data cannot be read. In Settings, under Backup, you can restore an automatic copy or a backup of your own. The damaged data is kept aside.',
    buttons: ['Open Backup Settings', 'Not Now'],
    cancelId: 1,
    noLink: true,
  });
  if (response === 0) await window.show('#/settings/backup');
}
