import { useRef, useState, type ReactNode } from 'react';
import { jsonText } from '../../shared/json-text';
import {
  merged,
  narrowedTo,
  rolesFileOf,
  withoutPanel,
  withoutRole,
  type Library,
} from '../../shared/roles/library';
import { LIMITS } from '../../shared/roles/role';
import { panelNamed } from '../../shared/roles/roster';
import { entriesOf, previewOf, type Entry } from '../../shared/roles/wording';
import { api } from '../engine';
import { Section } from '../settings/section';
import { InlineError, useWork } from '../ui/states';
import { pickFiles, readUserFile, saveBlob } from '../ui/user-files';
import { Editor, saveLibrary, useLibrary } from './editor';
import { PanelEditor } from './panel-editor';
import { RoleEditor } from './role-editor';
import './roles.css';

function EntryRow({
  entry: { kind, name, goal, about },
  children,
}: {
  entry: Entry;
  children: ReactNode;
}): ReactNode {
  return (
    <li>
      <span className="tag">{kind}</span>
      <div className="grow">
        <b>{name}</b> <bdi>{goal}</bdi>
        <small>{about}</small>
      </div>
      {children}
    </li>
  );
}

interface ImportPreviewProps {
  name: string;
  added: Library;
  onClose(): void;
}

function ImportPreview({ name, added, onClose }: ImportPreviewProps): ReactNode {
  const entries = previewOf(added, useLibrary());
  return (
    <Editor
      title={`Import ${name}`}
      saveLabel="Import"
      onSave={() => saveLibrary((own) => merged(own, added))}
      onClose={onClose}
    >
      <small>Nothing is stored yet. Read the goals first: they are sent to your model.</small>
      <ul className="role-list">
        {entries.map((entry) => (
          <EntryRow key={`${entry.kind} ${entry.name}`} entry={entry}>
            <span className={entry.effect === 'replaces yours' ? 'tag warn' : 'tag'}>{entry.effect}</span>
          </EntryRow>
        ))}
      </ul>
    </Editor>
  );
}

/** A `name` that is empty opens a new role or panel. */
type Open = Pick<Entry, 'kind' | 'name'> | { kind: 'import'; name: string; added: Library };

const saveFile = (name: string, library: Library): void =>
  saveBlob(`${name}.json`, [`${jsonText(rolesFileOf(library), 2)}\n`]);

export function RolesSection(): ReactNode {
  const library = useLibrary();
  const entries = entriesOf(library);
  const [open, setOpen] = useState<Open | null>(null);
  const [removing, setRemoving] = useState<string | null>(null);
  const acting = useWork();
  const firstButton = useRef<HTMLButtonElement>(null);
  const show = (next: Open): void => {
    acting.reset();
    setOpen(next);
  };
  const close = (): void => {
    setOpen(null);
    firstButton.current?.focus();
  };
  const preview = async (file: File): Promise<void> => {
    const added = await api.settings.readRoles(await readUserFile(file));
    setOpen({ kind: 'import', name: file.name, added });
  };
  const removeButton = ({ kind, name }: Entry): ReactNode => {
    const isAsked = removing === `${kind} ${name}`;
    const remove = (): void =>
      acting.mutate(() => saveLibrary((own) => (kind === 'role' ? withoutRole : withoutPanel)(own, name)));
    const label = isAsked ? 'Really remove' : 'Remove';
    return (
      <button
        aria-label={`${label} ${name}`}
        onBlur={() => setRemoving(null)}
        onClick={isAsked ? remove : () => setRemoving(`${kind} ${name}`)}
      >
        {label}
      </button>
    );
  };
  return (
    <Section
      title="Your own agents"
      about={`Up to ${LIMITS.roles} roles and ${LIMITS.panels} panels. A panel debates as a war room; choose it under Format. A role can also sit in harvest debates.`}
    >
      {entries.length === 0 && <p className="muted">None yet. Make a role, then seat it on a panel.</p>}
      {entries.length > 0 && (
        <ul className="role-list">
          {entries.map((entry) => (
            <EntryRow key={`${entry.kind} ${entry.name}`} entry={entry}>
              {entry.kind === 'panel' && (
                <button
                  aria-label={`Export ${entry.name}`}
                  onClick={() => saveFile(entry.name, narrowedTo(panelNamed(entry.name, library), library))}
                >
                  Export
                </button>
              )}
              <button aria-label={`Edit ${entry.name}`} onClick={() => show(entry)}>
                Edit
              </button>
              {removeButton(entry)}
            </EntryRow>
          ))}
        </ul>
      )}
      <div className="row">
        <button ref={firstButton} onClick={() => show({ kind: 'role', name: '' })}>
          New role
        </button>
        <button onClick={() => show({ kind: 'panel', name: '' })}>New panel</button>
        <button onClick={() => pickFiles(([file]) => acting.mutate(() => preview(file)))}>
          Import roles
        </button>
        <button disabled={entries.length === 0} onClick={() => saveFile('rostrum-roles', library)}>
          Export all
        </button>
      </div>
      <InlineError error={acting.error} />
      {open?.kind === 'role' && (
        <RoleEditor
          key={open.name}
          role={library.roles.find(({ name }) => name === open.name)}
          onClose={close}
        />
      )}
      {open?.kind === 'panel' && (
        <PanelEditor
          key={open.name}
          panel={library.panels.find(({ name }) => name === open.name)}
          onClose={close}
        />
      )}
      {open?.kind === 'import' && <ImportPreview {...open} onClose={close} />}
    </Section>
  );
}
