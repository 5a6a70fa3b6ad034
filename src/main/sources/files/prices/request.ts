import type { FileHints } from '../../../../shared/requests';

/** What every step of reading one price file is given. */
export interface PriceRequest {
  name: string;
  symbol: string;
  hints: FileHints;
  /** Only bars that had closed by this time count. */
  cutoffMs: number;
  /** Whether the cutoff is a past time that the user chose. */
  isAsOf: boolean;
  /** Steps add to these. They name rows by date, as line numbers depend on the rows after the cutoff. */
  notes: string[];
}
