import type { KeyStorage } from '../../shared/key-storage';
import type { Clock } from '../../shared/time';

/** Where typed API keys are kept. Never the database. */
export interface Secrets {
  get(name: string): Promise<string | null>;
  /** Null forgets the secret. */
  set(name: string, secret: string | null): Promise<void>;
  storage(): Promise<KeyStorage>;
  /** Where the system can only obscure secrets, moves them all to the disk or to memory, and later ones too. */
  saveObscured(isChosen: boolean): Promise<void>;
}

export interface SystemNotice {
  title: string;
  body: string;
  /** What a click opens. Null opens the inbox. */
  opens: { alertId: number; sessionId: string } | null;
}

/** What only the desktop app can ask of the operating system. */
export interface Shell {
  onBattery(): boolean;
  /** Calls the listener each time the machine wakes from sleep. Returns how to stop. */
  onWake(listener: () => void): () => void;
  /** Rejects if the system will not show it. */
  notify(notice: SystemNotice): Promise<void>;
  /** Prints a self-contained page, which may run no script and make no request. */
  printToPdf(html: string): Promise<Uint8Array>;
  startsAtLogin(): boolean;
  setStartsAtLogin(starts: boolean): void;
}

/** What the desktop, the server or the terminal passes in to build the core. */
export interface Host {
  kind: 'desktop' | 'browser' | 'terminal';
  /** The data folder. */
  home: string;
  /** Unique to this run of Rostrum, and passed on to its workers. */
  processId: string;
  offline: boolean;
  clock: Clock;
  fetch: typeof fetch;
  env: Readonly<Record<string, string | undefined>>;
  secrets: Secrets;
  shell?: Shell;
}
