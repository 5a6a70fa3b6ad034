import { useMutation } from '@tanstack/react-query';
import { Popover } from 'radix-ui';
import { useState, type ReactNode } from 'react';
import type { ExportFormat } from '../../shared/export/api';
import type { Filters } from '../../shared/library/query';
import { api, orpc, useQuery } from '../engine';
import { Toggle } from '../ui/fields';
import { InlineError } from '../ui/states';
import { saveBlob, saveText } from '../ui/user-files';
import './export.css';

function SessionChoices({ id }: { id: string }): ReactNode {
  const [withPrivate, setWithPrivate] = useState(false);

  const isDesktop = useQuery(orpc.app.info.queryOptions()).data?.host === 'desktop';
  const save = async (to: ExportFormat | 'pdf'): Promise<string> => {
    const asked = { id, withPrivate };
    const file = await (to === 'pdf' ? api.exports.pdf(asked) : api.exports.session({ ...asked, to }));
    saveBlob(file.name, [
      'text' in file ? file.text : Uint8Array.from(atob(file.base64), (byte) => byte.charCodeAt(0)),
    ]);
    return [`Exported ${file.name}.`, ...file.notes].join(' ');
  };
  const saving = useMutation({ mutationFn: save });
  const choice = (to: ExportFormat | 'pdf', name: string): ReactNode => (
    <button onClick={() => saving.isPending || saving.mutate(to)}>{name}</button>
  );
  return (
    <>
      <Toggle
        label="With my capital, holdings, income, notes, questions and prompts"
        checked={withPrivate}
        onChange={setWithPrivate}
      />
      <hr />
      <b>A report</b>
      <div className="row">
        {choice('html', 'HTML page')}
        {isDesktop && choice('pdf', 'PDF')}
        {choice('md', 'Markdown')}
      </div>
      <b>Data</b>
      <div className="row">
        {choice('json', 'JSON')}
        {choice('csv', 'CSV')}
      </div>
      <small>JSON imports and replays in any Rostrum. CSV has a row for each thing said.</small>
      <InlineError error={saving.error} />
      <small role="status">{saving.isPending ? 'Exporting…' : saving.data}</small>
    </>
  );
}

function ExportPopup(props: { name: string; disabled?: boolean; children: ReactNode }): ReactNode {
  return (
    <Popover.Root>
      <Popover.Trigger disabled={props.disabled}>{props.name}</Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          className="popup export-menu"
          align="start"
          sideOffset={6}
          collisionPadding={8}
          aria-label={props.name}
        >
          {props.children}
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}

/** Disabled without a session. */
export function ExportMenu({ id }: { id: string | undefined }): ReactNode {
  return (
    <ExportPopup name="Export" disabled={id === undefined}>
      {id !== undefined && <SessionChoices id={id} />}
    </ExportPopup>
  );
}

function ListChoices({ filters }: { filters: Filters }): ReactNode {
  const [withPrivate, setWithPrivate] = useState(false);
  const saving = useMutation(orpc.exports.list.mutationOptions({ onSuccess: saveText }));
  return (
    <>
      <Toggle
        label="With my tags, holdings and tax savings"
        checked={withPrivate}
        onChange={setWithPrivate}
      />
      <button disabled={saving.isPending} onClick={() => saving.mutate({ ...filters, withPrivate })}>
        Save as CSV
      </button>
      <small>It has a row for every session that matches.</small>
      <InlineError error={saving.error ?? saving.data?.notes.join(' ')} />
    </>
  );
}

export function ExportList({ filters }: { filters: Filters }): ReactNode {
  return (
    <ExportPopup name="Export the list">
      <ListChoices filters={filters} />
    </ExportPopup>
  );
}
