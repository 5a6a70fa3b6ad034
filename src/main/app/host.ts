import type { Clock } from '../../shared/time';

/** Where typed API keys are kept. Never the database. */
export interface Secrets {
  get(name: string): Promise<string | null>;
  /** Null forgets the secret. */
  set(name: string, secret: string | null): Promise<void>;
  /** `weak-keychain`: saved, but the system has no keyring, so only obscured. */
  protection(): Promise<'memory' | 'keychain' | 'weak-keychain'>;
}

/** What the desktop, the server or the terminal passes in to build the core. */
export interface Host {
  kind: 'desktop' | 'browser' | 'terminal';
  /** The data folder. */
  home: string;
  offline: boolean;
  clock: Clock;
  fetch: typeof fetch;
  env: Readonly<Record<string, string | undefined>>;
  secrets: Secrets;
}
