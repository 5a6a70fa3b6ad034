import { DAY_MS } from '../../../../shared/time';
import type { Stamp } from '../../../sources/files/table/dates';

export interface Moment {
  date: string;
  time?: string;
}

/** The date and time as written, whatever their zone. */
export function momentOf({ wallMs }: Stamp): Moment {
  const iso = new Date(wallMs).toISOString();
  const date = iso.slice(0, 10);
  return wallMs % DAY_MS === 0 ? { date } : { date, time: iso.slice(11, 19) };
}
