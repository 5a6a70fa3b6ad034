import { badInput } from '../../../../shared/errors';
import { listed } from '../../../../shared/figures';
import {
  libraryOf,
  merged,
  narrowedTo,
  patchFor,
  withoutPanel,
  withoutRole,
  rolesFileOf,
} from '../../../../shared/roles/library';
import { isSameName } from '../../../../shared/roles/role';
import { panelNamed } from '../../../../shared/roles/roster';
import { entriesOf, previewOf, type Entry } from '../../../../shared/roles/wording';
import { muted, paragraph, strong } from '../../../features/export/report/blocks';
import { answering } from '../answer';
import { labelled, type Output } from '../render';
import { rolesAt } from '../requests';

interface ImportFlags {
  preview: boolean;
  replace: boolean;
}

const NONE = 'You have no roles or panels. Make them in Settings, or with: rostrum roles import FILE';

function entryOutput({ kind, name, goal, about, effect }: Entry & { effect?: string }): Output {
  return [
    paragraph(strong(name), ' ', muted(`(${kind}${effect ? `, ${effect}` : ''})`)),
    [goal, about].map((text) => labelled('  ', text ?? '')),
  ];
}

export const list = answering(({ settings }) => {
  const library = libraryOf(settings.get());
  const entries = entriesOf(library);
  return { json: library, output: entries.length > 0 ? entries.map(entryOutput) : NONE };
});

export const exportRoles = answering(({ settings }, { argument: panel, terminal }) => {
  const all = libraryOf(settings.get());
  if (entriesOf(all).length === 0) throw badInput(NONE);
  terminal.json(rolesFileOf(panel === '' ? all : narrowedTo(panelNamed(panel, all), all)));
  return 0;
});

export const importRoles = answering<ImportFlags>(async ({ settings }, { argument: path, flags }) => {
  const { preview = false, replace = false } = flags;
  const added = await rolesAt(path);
  const stored = settings.get();
  const entries = previewOf(added, libraryOf(stored));
  const patch = patchFor(merged(libraryOf(stored), added), stored);
  const replaced = entries.filter(({ effect }) => effect === 'replaces yours').map(({ name }) => name);
  if (!preview && !replace && replaced.length > 0) {
    throw badInput(
      `Nothing was imported: it would replace your ${listed(replaced)}. See it with --preview, and allow it with --replace.`,
    );
  }
  if (!preview) settings.update(patch);
  return {
    json: { stored: !preview, entries },
    output: [entries.map(entryOutput), preview ? 'Nothing was stored.' : 'Imported.'],
  };
});

export const remove = answering(({ settings }, { argument: name }) => {
  const stored = settings.get();
  const library = libraryOf(stored);
  const kind = library.panels.some((panel) => isSameName(panel.name, name)) ? 'panel' : 'role';
  settings.update(patchFor((kind === 'panel' ? withoutPanel : withoutRole)(library, name), stored));
  return {
    json: { removed: name, kind },
    output: `Removed the ${kind} ${name}. Past debates keep their own copy.`,
  };
});
