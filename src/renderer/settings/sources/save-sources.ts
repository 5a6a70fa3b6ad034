import type { SourceSettings } from '../../../shared/settings/sources';
import { saveSettings } from '../settings-store';

export function saveSources(change: (sources: SourceSettings) => Partial<SourceSettings>): Promise<unknown> {
  return saveSettings(({ sources }) => ({ sources: { ...sources, ...change(sources) } }));
}
