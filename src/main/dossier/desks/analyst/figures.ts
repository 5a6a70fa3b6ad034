import type { Sourced } from '../../../../shared/market';
import type { Message } from '../../../../shared/message';
import { DAY_MS, isoDate } from '../../../../shared/time';
import { filedAccounts, type Accounts, type FiledAccounts } from '../../../analysis/fundamentals/accounts';
import type { Series } from '../../../analysis/fundamentals/filings';
import { earningsPerListedShare } from '../../../analysis/fundamentals/per-share';
import { moveTogether, type Tape } from '../../../analysis/splits';
import { inTime } from '../../../sources/company/listing';
import { loadCompanyFacts } from '../../../sources/company/sec/company-facts';
import { SEC_NAME, SEC_SOURCE } from '../../../sources/company/sec/edgar';
import { hasReceipts, loadListedShare } from '../../../sources/company/sec/listed-share';
import type { Known } from '../../../sources/company/yahoo/client';
import type { Summary } from '../../../sources/company/yahoo/summary';
import { YAHOO_NAME } from '../../../sources/markets/yahoo/client';
import type { Services } from '../../../sources/services';
import type { Provenance } from '../../fact-sheet';

type FiledShare = { isIncorporatedInUs: boolean } | { missing: Message };

/** Missing unless the symbol can be the share for which the company files its earnings. */
export async function loadFiledShare(
  services: Services,
  symbol: string,
  asOfMs: number,
): Promise<FiledShare> {
  const found = await loadListedShare(services, symbol, asOfMs);
  if ('missing' in found) return found;
  const { isIncorporatedInUs, mainSymbol } = found.value;
  if (hasReceipts(found.value, asOfMs)) {
    return {
      missing:
        'The company has depositary receipts, each of which may stand for more or less than one share.',
    };
  }
  if (mainSymbol === null || mainSymbol === symbol) return { isIncorporatedInUs };

  // Another class of the common stock moves with it from day to day. A preferred share or a note does not.
  const { markets } = services;
  const [own, main] = await Promise.all([markets.tape(symbol, asOfMs), markets.tape(mainSymbol, asOfMs)]);
  if ('missing' in own) return own;
  return 'value' in main && moveTogether(own.value.candles, main.value.candles)
    ? { isIncorporatedInUs }
    : { missing: `The filed earnings are those of ${mainSymbol}, and this may be another kind of security.` };
}

interface Multiple extends Provenance {
  value: number;
  /** What it was worked out from, if it was not taken ready-made. */
  basis?: { price: number; earningsPerShare: number };
}

/** One company's accounts and P/E, from whichever source has them. */
export interface Figures extends Provenance {
  accounts: Accounts;
  isFiled: boolean;
  priceToEarnings: Multiple | { missing: Message };
}

/** `all` holds later filings too. */
export type Filings = (FiledAccounts & { all: Series[] }) | { missing: Message };

const NO_PROFIT = { missing: 'It is undefined without positive earnings.' };
const PRICE_CURRENT_FOR_MS = 7 * DAY_MS;
/** Yahoo follows press releases, and foreign issuers' quarters. More than a quarter ahead, it is the better source. */
const QUARTER_AHEAD_MS = 120 * DAY_MS;
const YAHOO_CURRENT_FOR_MS = 400 * DAY_MS;

export async function loadFilings(services: Services, symbol: string, asOfMs: number): Promise<Filings> {
  const found = await inTime(services.web, SEC_NAME, loadCompanyFacts(services, symbol, asOfMs));
  if ('missing' in found) return found;
  const none = found.stale ?? 'The SEC had no recent accounts of this company that cover twelve months.';
  const accounts = filedAccounts(found.value, asOfMs);
  return accounts ? { ...accounts, all: found.value } : { missing: none };
}

/** Always at the price that was quoted that day, since a file's prices may be adjusted for anything since. */
function filedMultiple(filed: FiledAccounts, { tape, share, asOfMs }: Market): Figures['priceToEarnings'] {
  if ((filed.netIncome ?? 0) <= 0) return NO_PROFIT;
  if ('missing' in tape) return tape;
  if ('missing' in share) return share;
  const last = tape.value.candles.at(-1);
  if (!last || asOfMs - last.closedAt > PRICE_CURRENT_FOR_MS)
    return { missing: 'The last price is too old.' };
  const earnings = earningsPerListedShare(filed, tape.value, share.isIncorporatedInUs);
  if ('missing' in earnings) return earnings;
  if (earnings.value <= 0) return NO_PROFIT;
  return {
    value: last.close / earnings.value,
    basis: { price: last.close, earningsPerShare: earnings.value },
    source: `${SEC_SOURCE} and ${tape.source}`,
    knownAtMs: Math.max(filed.knownAt, last.closedAt),
  };
}

export function yahooFigures(summary: Known<Summary>): Figures | { missing: Message } {
  if ('missing' in summary) return summary;
  const { accounts, priceToEarnings: value } = summary.value;
  if (accounts.periodEnd !== null && summary.knownAt - accounts.periodEnd > YAHOO_CURRENT_FOR_MS) {
    return { missing: `${YAHOO_NAME} has no recent accounts of this company.` };
  }
  const provenance = { source: YAHOO_NAME, knownAtMs: summary.knownAt };
  const isLosing = accounts.netIncome !== null && accounts.netIncome <= 0;
  const none = isLosing ? NO_PROFIT : { missing: `${YAHOO_NAME} has none that its other figures bear out.` };
  const priceToEarnings = value === null || isLosing ? none : { value, ...provenance };
  return { ...provenance, accounts, isFiled: false, priceToEarnings };
}

export interface Market {
  tape: Sourced<Tape>;
  share: FiledShare;
  asOfMs: number;
}

export function filedFigures(filed: FiledAccounts, market: Market): Figures {
  return {
    source: `${SEC_SOURCE}, twelve months to ${isoDate(filed.periodEnd)}`,
    knownAtMs: filed.knownAt,
    accounts: filed,
    isFiled: true,
    priceToEarnings: filedMultiple(filed, market),
  };
}

/** The filings, unless Yahoo's accounts are much newer or fuller. Yahoo's P/E stands in for one that they can't give. */
export function preferFiled(filed: Figures, yahoo: Figures): Figures {
  const isAhead = (yahoo.accounts.periodEnd ?? 0) - (filed.accounts.periodEnd ?? 0) > QUARTER_AHEAD_MS;
  if (isAhead || (filed.accounts.revenue === null && yahoo.accounts.revenue !== null)) return yahoo;
  const own = filed.priceToEarnings;
  const standsIn = 'missing' in own && own !== NO_PROFIT && 'value' in yahoo.priceToEarnings;
  return standsIn ? { ...filed, priceToEarnings: yahoo.priceToEarnings } : filed;
}
