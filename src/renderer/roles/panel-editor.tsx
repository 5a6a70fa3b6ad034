import { useState, type ReactNode } from 'react';
import { withPanel } from '../../shared/roles/library';
import { LIMITS, isSameName, savedPanelSchema, type SavedPanel } from '../../shared/roles/role';
import { seatName } from '../../shared/debate/seats';
import { SPECIALISTS, type SpecialistName } from '../../shared/debate/war-room';
import { Input, checked } from '../ui/fields';
import { Choices, Editor, saveLibrary, useLibrary } from './editor';

/** With no `panel` it makes a new one. */
export function PanelEditor({
  panel,
  onClose,
}: {
  panel: SavedPanel | undefined;
  onClose(): void;
}): ReactNode {
  const [draft, setDraft] = useState<SavedPanel>(
    panel ?? { name: '', specialists: [...SPECIALISTS], roles: [] },
  );
  const names = useLibrary().roles.flatMap(({ name, sees }) => (sees.length > 0 ? name : []));
  const save = (): Promise<unknown> =>
    saveLibrary((library) => withPanel(library, panel?.name ?? null, checked(savedPanelSchema, draft)));
  return (
    <Editor
      title={panel ? `Edit ${panel.name}` : 'New panel'}
      saveLabel="Save the panel"
      onSave={save}
      onClose={onClose}
    >
      <div className="grid">
        <Input
          label="Name"
          placeholder="Long view"
          value={draft.name}
          onChange={(name) => setDraft({ ...draft, name })}
        />
      </div>
      {names.length > 0 ? (
        <Choices
          legend={`Your roles, up to ${LIMITS.rolesOnPanel}`}
          options={names}
          chosen={names.filter((name) => draft.roles.some((seated) => isSameName(seated, name)))}
          nameOf={String}
          onChange={(roles) => setDraft({ ...draft, roles })}
        />
      ) : (
        <p className="muted">
          You have no role that sees facts yet, so this panel can seat only specialists.
        </p>
      )}
      <Choices<SpecialistName>
        legend="Built-in specialists"
        options={SPECIALISTS}
        chosen={draft.specialists}
        nameOf={seatName}
        onChange={(specialists) => setDraft({ ...draft, specialists })}
      />
    </Editor>
  );
}
