import type { z } from 'zod';
import { libraryOf, patchFor, type Library } from '../../shared/roles/library';
import { saveSettings, useSettings } from '../settings/settings-store';

export const useLibrary = (): Library => libraryOf(useSettings());

export const saveLibrary = (change: (library: Library) => Library): Promise<unknown> =>
  saveSettings((settings) => patchFor(change(libraryOf(settings)), settings));

/** Throws the schema's own sentence for the first fault. */
export function checked<Value>(schema: z.ZodType<Value>, draft: unknown): Value {
  const { data, error } = schema.safeParse(draft);
  if (error) throw new Error(`${error.issues[0]?.message}.`);
  return data;
}
