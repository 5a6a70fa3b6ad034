import { MINUTE_MS } from '../../../shared/time';
import type { Message } from '../../../shared/message';
import type { Service } from '../web/web';
import type { Item } from './archive';

/** Feeds ask not to be polled more often. */
export const POLL_MS = 5 * MINUTE_MS;

export interface Poll {
  /** Tells the requests of one feed apart. */
  key: string;
  freshForMs: number;
  fetch(): Promise<Item[]>;
}

/** One source of headlines for one asset. */
export interface Feed {
  service: Service;
  /** Its name in the archive. Never holds a secret. */
  key: string;
  /** For the list of what is missing, which reaches prompts: never the user's text. */
  label: string;
  /** It covers many assets, so only the headlines that name this one count. */
  isGeneral: boolean;
  /** It can be asked about a past date. */
  hasHistory: boolean;
  /** The requests that bring it up to date, or why it can't be asked. */
  polls: Poll[] | { missing: Message };
}
