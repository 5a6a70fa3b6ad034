import { useState, type ReactNode } from 'react';
import { formatNumber, plural } from '../../../shared/figures';
import type { FileHints, UserFile } from '../../../shared/requests';
import { SERIES_TITLES, type SeriesImported } from '../../../shared/series';
import { partsOfError } from '../../../shared/errors';
import { api, orpc, refetch, useQuery } from '../../engine';
import { Select } from '../../ui/fields';
import { FileFailure } from '../../ui/file-failure';
import { InlineError, useWork } from '../../ui/states';
import { Table } from '../../ui/table';
import { pickFiles, readUserFile } from '../../ui/user-files';

function describeImport({ file, title, added, changed, skipped }: SeriesImported): string {
  return `${file}, as ${title}: ${plural(added, 'row')} added, ${changed} changed, ${skipped} skipped.`;
}

export function ImportedSeries(): ReactNode {
  const { data: stored = [], error } = useQuery(orpc.series.list.queryOptions());
  const [series, setSeries] = useState('');
  const [files, setFiles] = useState<UserFile[]>([]);
  const [imported, setImported] = useState<SeriesImported[]>([]);
  const working = useWork(() => void refetch(orpc.series.list.key()));
  const send = async (chosen: UserFile[]): Promise<void> => {
    setFiles(chosen);
    setImported([]);
    setImported(await api.series.import({ files: chosen, as: series || undefined }));
  };
  const choose = (): void =>
    pickFiles((picked) => working.mutate(() => Promise.all(picked.map(readUserFile)).then(send)), {
      multiple: true,
    });
  // The answer is about the file that the refusal names, and must not be forced on the others.
  const settle = (hints: FileHints, name: string): void =>
    working.mutate(() => send(files.map((file) => (file.name === name ? { ...file, ...hints } : file))));
  const remove = (name: string): void => {
    setImported([]);
    working.mutate(() => api.series.remove({ name }));
  };
  return (
    <details className="list" aria-label="Imported series">
      <summary>
        Imported series <span className="tag">{stored.length || 'none'}</span>
      </summary>
      <p className="muted">Files of macro figures or Fear &amp; Greed, for offline work and past dates.</p>
      {stored.length > 0 && (
        <Table
          figures={{ from: 1 }}
          rows={stored.map(({ name, title, rows, first, last }) => [
            <>
              {title} <small>{name}</small>
            </>,
            `${formatNumber(rows, 0)} rows`,
            `${first} to ${last}`,
            <button key={name} className="link" onClick={() => remove(name)}>
              Remove
            </button>,
          ])}
        />
      )}
      <div className="row bottom">
        <Select
          label="The series in the files"
          value={series}
          options={[['', 'As their headers or names tell'], ...Object.entries(SERIES_TITLES)]}
          onChange={setSeries}
        />
        <button disabled={working.isPending} onClick={choose}>
          Import files
        </button>
      </div>
      <InlineError error={error} />
      {working.error && <FileFailure message={partsOfError(working.error)} onSettle={settle} />}
      {imported.length > 0 && <p role="status">✓ {imported.map(describeImport).join(' ')}</p>}
    </details>
  );
}
