import type { SourceKeyName, SourceSettings } from '../../shared/settings/sources';
import type { Message } from '../../shared/message';
import type { DocumentStore } from './documents/store';
import type { Markets } from './markets/markets';
import type { ImportedSeries } from './series/imported-series';
import type { Web } from './web/web';

/** What the research sources work with. */
export interface Services {
  web: Web;
  markets: Markets;
  series: ImportedSeries;
  documents: DocumentStore;
  settings: SourceSettings;
  env: Readonly<Record<string, string | undefined>>;
  /** Saved in Settings, else from the environment. */
  key(name: SourceKeyName): Promise<string | null>;
}

/** `off`: it needs something that the user has not set up. */
export type ProbeResult =
  { status: 'works'; detail: string } | { status: 'off' | 'fails'; detail: string; mend: Message };

/** How `rostrum doctor` tries one source: a small request, past the cache, that costs nothing. */
export interface Probe {
  name: string;
  /** What it is used for: `Options and fundamentals`. */
  purpose: string;
  /** May throw a `SourceFailure`, which is reported with general advice. */
  run(services: Services): Promise<ProbeResult>;
}
