import type { z } from 'zod';
import { create } from 'zustand';
import {
  settingsPatchSchema,
  settingsSchema,
  type Settings,
  type SettingsPatch,
} from '../../shared/settings/settings';
import { api, orpc, queryClient, useQuery } from '../engine';
import { checked } from '../ui/fields';

/** It is read once, before any screen shows, and then follows each save. */
export const settingsQuery = orpc.settings.get.queryOptions({ staleTime: Infinity, gcTime: Infinity });
const DEFAULTS = settingsSchema.parse({});

export const useSettings = (): Settings => useQuery(settingsQuery).lastData ?? DEFAULTS;

/** For the limits whose schema has no sentence of its own. */
const plainWords: z.core.$ZodErrorMap = (issue) => {
  if (issue.code === 'invalid_type' && issue.expected === 'int') return 'Write a whole number';
  if (issue.code === 'invalid_key') return issue.issues[0]?.message;
  if (issue.code === 'too_big' && issue.origin === 'array') return `There is room for ${issue.maximum}`;
  if (issue.code === 'too_small' && issue.origin === 'number' && issue.inclusive)
    return `The least is ${issue.minimum}`;
  if (issue.code === 'too_big' && issue.origin === 'number' && issue.inclusive)
    return `The most is ${issue.maximum}`;
  return undefined;
};

let lastSave: Promise<unknown> = Promise.resolve();

/** Saves run one at a time, each on the stored settings, so that quick edits can't undo each other. */
export function saveSettings(change: (settings: Settings) => SettingsPatch): Promise<Settings> {
  const save = lastSave.then(async () => {
    const patch = change(await api.settings.get());
    checked(settingsPatchSchema, patch, plainWords);
    const saved = await api.settings.update(patch);
    queryClient.setQueryData(settingsQuery.queryKey, saved);
    return saved;
  });
  lastSave = save.catch(() => {});
  return save;
}

const prefersLight = matchMedia('(prefers-color-scheme: light)');

// Read once and then only from events: Chromium skips the event if `matches` is read just after a change.
const useSystemTheme = create(() => ({ isLight: prefersLight.matches }));
prefersLight.addEventListener('change', ({ matches }) => useSystemTheme.setState({ isLight: matches }));

export function useLook(): { theme: 'dark' | 'light'; redForUp: boolean } {
  const { theme, redForUp } = useSettings().appearance;
  const systemIsLight = useSystemTheme(({ isLight }) => isLight);
  return { theme: theme === 'system' ? (systemIsLight ? 'light' : 'dark') : theme, redForUp };
}

type Group =
  'account' | 'appearance' | 'delivery' | 'harvest' | 'limits' | 'panel' | 'rules' | 'sources' | 'watch';
export type GroupChange<Name extends Group> =
  Partial<Settings[Name]> | ((stored: Settings[Name]) => Partial<Settings[Name]>);

/** Changes some fields of one group of settings, and keeps the rest as they are stored. */
export function saveGroup<Name extends Group>(name: Name, change: GroupChange<Name>): Promise<Settings> {
  return saveSettings(({ [name]: stored }) => ({
    [name]: { ...stored, ...(typeof change === 'function' ? change(stored) : change) },
  }));
}
