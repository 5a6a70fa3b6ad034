import { useEffect, useState, type ReactNode } from 'react';
import { COPY_REASONS, PIECE_BYTES, describeSize, type BackupContents } from '../../shared/backup/views';
import { countSessions } from '../../shared/library/views';
import { api, orpc, useQuery } from '../engine';
import { Failure, InlineError, useWork } from '../ui/states';
import { Table } from '../ui/table';
import { localTime } from '../ui/time';
import { pickFiles, readUserFile, saveBlob } from '../ui/user-files';
import { Section } from './section';

/** From 0 to 1. */
type OnProgress = (share: number) => void;

interface Checked extends BackupContents {
  id: string;
  name: string;
}

/** In pieces, so that no message and no string is ever as large as the database. */
async function downloadBackup(onProgress: OnProgress): Promise<{ name: string; bytes: number }> {
  const { id, name, bytes } = await api.backups.create();
  try {
    const pieces: Blob[] = [];
    for (let offset = 0; offset < bytes; offset += PIECE_BYTES) {
      onProgress(offset / bytes);
      const text = atob(await api.backups.read({ id, offset }));
      const piece = new Uint8Array(text.length);
      for (let at = 0; at < text.length; at++) piece[at] = text.charCodeAt(at);
      pieces.push(new Blob([piece]));
    }
    saveBlob(name, pieces);
    return { name, bytes };
  } finally {
    await api.backups.discard({ id });
  }
}

/** Has the engine check a file, or one of its own copies by name. Nothing is replaced yet. */
async function offerBackup(source: File | string, onProgress: OnProgress): Promise<Checked> {
  const isCopy = typeof source === 'string';
  const [{ id }, name] = [
    await api.backups.begin(isCopy ? { copy: source } : {}),
    isCopy ? source : source.name,
  ];
  try {
    for (let offset = 0; !isCopy && offset < source.size; offset += PIECE_BYTES) {
      onProgress(offset / source.size);
      const { base64 } = await readUserFile(new File([source.slice(offset, offset + PIECE_BYTES)], name));
      await api.backups.send({ id, offset, base64 });
    }
    onProgress(1);
    return { id, name, ...(await api.backups.check({ id, name })) };
  } catch (error) {
    await api.backups.discard({ id });
    throw error;
  }
}

/** Carries the news across the reload that follows a restore. */
const RESTORED = 'restored';
const DAMAGED =
  'The database is damaged. Restore an automatic copy or a backup; work done after it was made is not in it. The damaged data is kept aside.';
const percent = (share: number): string => `${Math.round(share * 100)}%`;

export function BackupSection(): ReactNode {
  const copies = useQuery(orpc.backups.copies.queryOptions());
  const { data: health, error: healthError } = useQuery(
    orpc.backups.health.queryOptions({ refetchInterval: 5000 }),
  );
  const { mutate: run, isPending: busy, error } = useWork();
  const [status, setStatus] = useState(() => sessionStorage.getItem(RESTORED) ?? '');
  const [justRestored] = useState(status !== '');
  const [checked, setChecked] = useState<Checked | null>(null);
  useEffect(() => sessionStorage.removeItem(RESTORED), []);

  const backUp = (): void =>
    run(async () => {
      setStatus('Copying…');
      const { name, bytes } = await downloadBackup((share) => setStatus(`Copying… ${percent(share)}`));
      setStatus(`${name} (${describeSize(bytes)}) is ready. Keep it on another disk.`);
    });
  const offer = (source: File | string): void =>
    run(async () => {
      setChecked(
        await offerBackup(source, (share) =>
          setStatus(share < 1 ? `Reading… ${percent(share)}` : 'Checking…'),
        ),
      );
      setStatus('');
    });
  const restore = ({ id, name }: Checked): void =>
    run(async () => {
      setStatus('Restoring…');
      const { replacedKeptAt } = await api.backups.restore({ id });
      sessionStorage.setItem(RESTORED, `Restored ${name}. What it replaced is kept as ${replacedKeptAt}.`);
      // Every screen holds something of the old data.
      location.reload();
    });
  const cancel = ({ id }: Checked): void => {
    setChecked(null);
    setStatus('');
    run(() => api.backups.discard({ id }));
  };
  const locked = busy || checked !== null;

  return (
    <Section
      title="Backup"
      about="Sessions, notes, portfolio, record and settings in one file. Keys are never in it."
    >
      {health?.isDamaged ? (
        <Failure message={DAMAGED} />
      ) : (
        health?.copyProblem && <Failure message={health.copyProblem} />
      )}
      <div className="row">
        <button autoFocus={justRestored} disabled={locked} onClick={backUp}>
          Save a backup
        </button>
        <button disabled={locked} onClick={() => pickFiles(([file]) => offer(file))}>
          Restore from a file…
        </button>
        <span role="status">{!error && status}</span>
      </div>
      {checked && (
        <div className="callout" role="alert">
          {checked.name} holds {countSessions(checked.sessions)}
          {checked.newestSession && `, the newest run on ${localTime(checked.newestSession)}`}. Restoring
          replaces all of your present data, and a copy of it is kept. What you have spent still counts toward
          your caps.
          <div className="row">
            <button className="primary" disabled={busy} onClick={() => restore(checked)}>
              Replace my data
            </button>
            <button autoFocus disabled={busy} onClick={() => cancel(checked)}>
              Cancel
            </button>
          </div>
        </div>
      )}
      {error && <Failure message={error.message} />}
      <InlineError error={healthError} about="The database's health" />
      {copies.error && <Failure message={copies.error.message} />}
      <small>
        Rostrum makes a copy by itself each day that it is open, and keeps the last two. It also makes one
        before an update or a restore, and keeps the last three of each.
      </small>
      {copies.data && copies.data.length > 0 && (
        <Table
          label="Automatic copies"
          figures={{ from: 2 }}
          rows={copies.data.map(({ name, reason, madeAt, bytes }) => [
            COPY_REASONS[reason],
            localTime(madeAt),
            describeSize(bytes),
            <button key={name} disabled={locked} onClick={() => offer(name)}>
              Restore…
            </button>,
          ])}
        />
      )}
    </Section>
  );
}
