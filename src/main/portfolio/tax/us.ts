import type { ProfileOf } from '../../../shared/portfolio/tax-profile';
import { addDays, addMonths, monthEnd } from '../../platform/days';
import { newYorkHolidays } from '../../platform/holidays';
import type { Rules } from './rules';
import { usYear } from './us-year';

/** More than a year. A lot bought on a month's last day completes it on that month's last day (Rev. Rul. 66-7). */
function longTermFrom(holdingFrom: string): string {
  return addDays(
    holdingFrom === monthEnd(holdingFrom) ? monthEnd(holdingFrom, 12) : addMonths(holdingFrom, 12),
    1,
  );
}

/** The roots of options on broad indexes, which are section 1256 contracts. Options on funds such as SPY are not. */
const INDEXES = new Set(
  'SPX SPXW SPXPM XSP NANOS NDX NDXP XND NQX RUT RUTW MRUT VIX VIXW DJX OEX XEO MXEA MXEF'.split(' '),
);

export function unitedStates(profile: ProfileOf<'us'>): Rules {
  const coinsFrom = profile.cryptoWashSalesFrom;
  return {
    currency: 'USD',
    yearStart: '01-01',
    holidays: newYorkHolidays,
    matching: 'choice',
    buyBack: 'day-31',
    longTermFrom,
    washes: (asset, saleDate) => asset === 'share' || (coinsFrom !== null && saleDate >= coinsFrom),
    shorts: 'closed',
    options: { indexes: INDEXES },
    joint: profile.filingStatus === 'joint',
    year: (year) => usYear(profile, year),
    leftOut: [
      'State and local tax, the alternative minimum tax, credits and phase-outs are left out.',
      'Futures, collectibles, average cost for funds and trading as a business are left out.',
      'Open options and shorts are not counted, though index options are marked to market at the year’s end. Straddles and constructive sales are left out.',
      'Wash sales are found only in the accounts that you have imported, and only within one symbol or contract. A bought call replaces its shares; a written put is not taken to.',
      coinsFrom === null
        ? 'Coins are treated as outside the wash-sale rule, as they were in June 2026. Bills to change that had been introduced.'
        : `Coins sold from ${coinsFrom} are treated as inside the wash-sale rule, as your tax profile asks.`,
    ],
  };
}
