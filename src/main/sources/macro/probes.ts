import { DAY_MS, isoDate } from '../../../shared/time';
import { aside, say } from '../../../shared/message';
import type { DatedValue } from '../../analysis/dated-series';
import type { Probe, Services } from '../services';
import { TooSlow, reasonOf } from '../web/failure';
import { fetchCurrent, fetchVintage, fredKey, howToGiveKey } from './fred';

const MONTH_MS = 30 * DAY_MS;
const BY_COMMAND = aside(' or with "rostrum series import"', { inWindow: '' });
const IMPORT_ADVICE = say`Until it works, import the series from files, in Settings${BY_COMMAND}.`;

interface SeriesProbe extends Omit<Probe, 'run'> {
  /** The figure that is asked for. */
  what: string;
  load(services: Services, monthAgoMs: number): Promise<DatedValue[] | null>;
}

function probeOf({ name, purpose, what, load }: SeriesProbe): Probe {
  return {
    name,
    purpose,
    async run(services) {
      const hasKey = (await fredKey(services)) !== null;
      const asked = `Asked ${hasKey ? 'with your key' : 'with no key'},`;
      try {
        const [day, value] = (await load(services, services.web.clock.now() - MONTH_MS))?.at(-1) ?? [];
        return day === undefined
          ? { status: 'fails', detail: `${asked} it gave no ${what} for that date.`, mend: IMPORT_ADVICE }
          : { status: 'works', detail: `${asked} the ${what} for ${isoDate(day)} is ${value}%.` };
      } catch (error) {
        // The reason for a timeout already says how to give a key.
        const keyAdvice =
          hasKey || error instanceof TooSlow ? '' : `To use its API instead, ${howToGiveKey(services)}. `;
        return {
          status: 'fails',
          detail: `${name} ${reasonOf(error)}.`,
          mend: say`${keyAdvice}${IMPORT_ADVICE}`,
        };
      }
    },
  };
}

export const MACRO_PROBES: Probe[] = [
  probeOf({
    name: 'FRED',
    purpose: 'Yields, oil, inflation and jobs',
    what: '10-year yield',
    load: (services, fromMs) => fetchCurrent(services, 'DGS10', fromMs),
  }),
  probeOf({
    name: 'ALFRED',
    purpose: 'Inflation and jobs as they stood on a past date',
    what: 'unemployment rate',
    load: (services, asOfMs) => fetchVintage(services, 'UNRATE', asOfMs),
  }),
];
