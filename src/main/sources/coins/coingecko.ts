import { z } from 'zod';
import { formatAmount } from '../../../shared/figures';
import { DAY_MS, HOUR_MS } from '../../../shared/time';
import type { Probe } from '../services';
import { jsonOf, type Found, type Service, type Web } from '../web/web';

/** Callers without a key share an allowance of a few requests a minute. */
export const COINGECKO: Service = { name: 'CoinGecko', rate: { requests: 5, perMs: 60_000 } };
/** Its terms ask for these words wherever its data is shown. */
export const COINGECKO_CREDIT = 'Powered by CoinGecko';

/** In coins. Null is missing, and for `most` may also mean that there is no limit. */
export interface Supply {
  circulating: number | null;
  most: number | null;
}

/** It writes 0 for a supply that it has not verified. */
const coins = z.number().positive().nullable().catch(null);
const marketsReply = z.array(z.object({ id: z.string(), circulating_supply: coins, max_supply: coins }));

async function askSupply(web: Web, id: string): Promise<Supply> {
  const query = new URLSearchParams({ vs_currency: 'usd', ids: id });
  const response = await web.send(COINGECKO, `https://api.coingecko.com/api/v3/coins/markets?${query}`);
  const row = (await jsonOf(response, marketsReply)).find((coin) => coin.id === id);
  return { circulating: row?.circulating_supply ?? null, most: row?.max_supply ?? null };
}

export function loadSupply(web: Web, id: string, asOfMs: number): Promise<Found<Supply>> {
  const lookup = { service: COINGECKO, key: `coingecko:supply:${id}`, freshForMs: 12 * HOUR_MS };
  return web.snapshot({ ...lookup, fetch: () => askSupply(web, id) }, asOfMs, DAY_MS);
}

export const COINGECKO_PROBE: Probe = {
  name: COINGECKO.name,
  purpose: "Coins' supply",
  async run({ web }) {
    const { circulating } = await askSupply(web, 'bitcoin');
    return circulating
      ? { status: 'works', detail: `It counts ${formatAmount(circulating)} bitcoins.` }
      : { status: 'fails', detail: 'It has no supply for Bitcoin.', mend: 'Try again later.' };
  },
};
