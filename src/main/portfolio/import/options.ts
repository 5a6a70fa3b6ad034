import type { ColumnMapping } from '../../../shared/portfolio/broker-file';
import type { FileHints } from '../../../shared/requests';

export interface ReadOptions {
  /** The file's name. It appears in messages, and may give the account's number and kind. */
  name: string;
  hints?: FileHints | undefined;
  /** The mapping that came with the file. */
  mapping?: ColumnMapping | undefined;
  /** Remembered mappings, by the `signature` of an `UnmappedFile`. */
  mappings?: Readonly<Record<string, ColumnMapping>> | undefined;
  /** `YYYY-MM-DD`. */
  today: string;
  /** The account of rows that name none, in place of the broker's name. */
  account?: string | undefined;
}
