import { useSyncExternalStore } from 'react';
import { create } from 'zustand';
import { settingsSchema, type Settings, type SettingsPatch } from '../../shared/settings';
import { api } from '../engine';

/** The engine owns the settings; this is the page's copy, loaded before any screen shows. */
export const useSettings = create<Settings>(() => settingsSchema.parse({}));

export async function loadSettings(): Promise<void> {
  useSettings.setState(await api.settings.get());
}

let lastSave: Promise<unknown> = Promise.resolve();

/** Saves run one at a time, each on the stored settings, so that quick edits can't undo each other. */
export function saveSettings(change: (settings: Settings) => SettingsPatch): Promise<void> {
  const save = lastSave.then(async () =>
    useSettings.setState(await api.settings.update(change(await api.settings.get()))),
  );
  lastSave = save.catch(() => {});
  return save;
}

const prefersLight = matchMedia('(prefers-color-scheme: light)');

function onSystemTheme(onChange: () => void): () => void {
  prefersLight.addEventListener('change', onChange);
  return () => prefersLight.removeEventListener('change', onChange);
}

export function useLook(): { theme: 'dark' | 'light'; redForUp: boolean } {
  const { theme, redForUp } = useSettings((settings) => settings.appearance);
  const systemIsLight = useSyncExternalStore(onSystemTheme, () => prefersLight.matches);
  return { theme: theme === 'system' ? (systemIsLight ? 'light' : 'dark') : theme, redForUp };
}
