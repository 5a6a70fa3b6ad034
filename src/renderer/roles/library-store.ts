import { libraryOf, patchFor, type Library } from '../../shared/roles/library';
import { saveSettings, useSettings } from '../settings/settings-store';

export const useLibrary = (): Library => libraryOf(useSettings());

export const saveLibrary = (change: (library: Library) => Library): Promise<unknown> =>
  saveSettings((settings) => patchFor(change(libraryOf(settings)), settings));
