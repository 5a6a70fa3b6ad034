import type { FILING_STATUSES } from '../../../shared/choices';

export interface HarvestFlags {
  tax?: string;
  income?: string;
  filingStatus?: (typeof FILING_STATUSES)[number];
  magi?: string;
  gains?: string;
  shortGains?: string;
  longGains?: string;
  carried?: string;
  carriedShort?: string;
  carriedLong?: string;
  account?: string;
  only?: string;
  with?: string;
  restricted?: string;
  constraints?: string;
  weights?: string;
  whatIf?: string;
  audit?: string;
  orders?: string;
}
