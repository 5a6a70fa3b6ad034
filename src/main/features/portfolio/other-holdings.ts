import { setImmediate as nextTurn } from 'node:timers/promises';
import { Decimal } from '../../../shared/decimal';
import { RostrumError } from '../../../shared/errors';
import type { PriceHistory } from '../../../shared/market';
import { DAY_MS } from '../../../shared/time';
import { dailyReturns } from '../../analysis/returns';
import { unitWorth } from '../../debate/constitution/sizing';
import { COMPARED_BARS, type OtherHolding } from '../../dossier/position-facts';
import type { Markets } from '../../sources/markets/markets';
import { YAHOO } from '../../sources/markets/spelling';
import { COIN_PROFILE, storedProfile } from '../../sources/profile';
import type { Database } from '../../store/database';
import type { HeldElsewhere } from './held';
import { rateInto } from './held-value';

const PRICE_CURRENT_FOR_MS = 10 * DAY_MS;

interface Weighing {
  asOfMs: number;
  capital: string | null;
  currency: string;
  database: Database;
  /** They answer from the cache alone, so that a debate tells no service what else is held. */
  cached: Markets;
}

async function storedPrices(
  listing: string,
  isCoin: boolean,
  { asOfMs, cached }: Weighing,
): Promise<PriceHistory | null> {
  const spellings = isCoin
    ? [{ symbol: `${listing}/USDT` }, { symbol: `${listing}/USD` }]
    : [{ symbol: listing, exchange: YAHOO }];
  for (const spelling of spellings) {
    try {
      const history = await cached.history({ ...spelling, timeframe: '1d', asOfMs });
      if (asOfMs - (history.candles.at(-1)?.closedAt ?? 0) <= PRICE_CURRENT_FOR_MS) return history;
    } catch (error) {
      if (!(error instanceof RostrumError)) throw error;
    }
  }
  return null;
}

async function weigh({ listing, asset, quantity }: HeldElsewhere, weighing: Weighing): Promise<OtherHolding> {
  const { asOfMs, capital, currency, database, cached } = weighing;
  if (listing === null) return { share: null, profile: null, returns: [] };
  const profile = asset === 'crypto' ? COIN_PROFILE : storedProfile(database, listing);
  const history = await storedPrices(listing, asset === 'crypto', weighing);
  const last = history?.candles.at(-1);
  if (!history || !last) return { share: null, profile, returns: [] };
  const { instrument, candles } = history;
  const worth =
    unitWorth(instrument.currency, currency).worth ??
    (await rateInto(currency, { instrument, asOfMs }, cached))?.worth;
  return {
    share:
      worth && quantity && capital
        ? new Decimal(quantity).times(last.close).times(worth).times(100).div(capital).toNumber()
        : null,
    profile,
    returns: dailyReturns(candles, candles.length - 1, COMPARED_BARS, instrument.assetClass),
  };
}

/** Each one's weight at the as-of time, with its sector and its returns. */
export async function weighOthers(
  holdings: readonly HeldElsewhere[],
  weighing: Weighing,
): Promise<OtherHolding[]> {
  const weighed: OtherHolding[] = [];
  for (const holding of holdings) {
    // The cache answers at once, so hundreds of holdings would keep the window waiting.
    await nextTurn();
    weighed.push(await weigh(holding, weighing));
  }
  return weighed;
}
