import { DAY_MS, startOfDay } from '../../../src/shared/time';
import type { Service, World } from './world';

const FIRST_DAY = Date.UTC(2024, 0, 1);

/** Each series grows by a fixed step a day from the start of 2024. Today's row is there too, and far from complete. */
function days(world: World, first: number, step: number): [seconds: number, dollars: number][] {
  const length = Math.max(0, (startOfDay(world.now()) - FIRST_DAY) / DAY_MS + 1);
  return Array.from({ length }, (_, day) => [
    (FIRST_DAY + day * DAY_MS) / 1000,
    day === length - 1 ? 1 : first + step * day,
  ]);
}

const SUPPLIES = {
  bitcoin: { circulating_supply: 19_950_000, max_supply: 21_000_000 },
  ethereum: { circulating_supply: 120_000_000, max_supply: null },
  aave: { circulating_supply: 0, max_supply: 16_000_000 },
};

/** A token that has taken Bitcoin's code comes first, as if the ids had been ignored. */
const coinGecko: Service = (_world, path, { ids }) => {
  if (path !== '/api/v3/coins/markets') return undefined;
  const impostor = { id: 'batcat', symbol: 'btc', circulating_supply: 1e15, max_supply: null };
  return { body: SUPPLIES[ids] ? [impostor, { id: ids, ...SUPPLIES[ids] }] : [] };
};

const llama: Service = (world, path) => {
  if (/^\/v2\/historicalChainTvl\/(Bitcoin|Ethereum)$/.test(path))
    return { body: days(world, 5e10, 1e8).map(([date, tvl]) => ({ date, tvl })) };
  if (path === '/tvl/aave') return { body: '21500000000.5' };
  if (/^\/summary\/fees\/(bitcoin|ethereum)$/.test(path))
    return { body: { total24h: 1, totalDataChart: days(world, 1e6, 1e4) } };
  return { status: 400, body: 'Protocol not found' };
};

/** Its dates are text, and its first day has no dollar coins. */
const stablecoins: Service = (world, path) => {
  if (path !== '/stablecoincharts/all') return undefined;
  const rows = days(world, 1.5e11, 2e8).map(([date, peggedUSD], at) => ({
    date: String(date),
    totalCirculatingUSD: { peggedEUR: 3e8, ...(at > 0 && { peggedUSD }) },
  }));
  return { body: rows };
};

export const COIN_SERVICES = {
  'api.coingecko.com': coinGecko,
  'api.llama.fi': llama,
  'stablecoins.llama.fi': stablecoins,
};
