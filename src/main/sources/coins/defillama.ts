import { z } from 'zod';
import { DAY_MS, HOUR_MS, isoDate, startOfDay } from '../../../shared/time';
import type { Probe } from '../services';
import { jsonOf, type Found, type Service, type Web } from '../web/web';

export const DEFILLAMA: Service = { name: 'DefiLlama', rate: { requests: 5, perMs: 1000 } };

/** Dollars by day, at 00:00 UTC, oldest first. */
export type DailyDollars = [day: number, dollars: number][];

/** Some of its pages write the seconds as text. */
const day = z.coerce.number<string | number>().transform((seconds) => startOfDay(seconds * 1000));
const dollars = z.number().nonnegative().nullable().catch(null);

const inOrder = (rows: [number, number | null][]): DailyDollars =>
  [...new Map(rows.flatMap(([at, value]): DailyDollars => (value === null ? [] : [[at, value]])))].sort(
    (a, b) => a[0] - b[0],
  );

const valueLockedReply = z
  .array(z.object({ date: day, tvl: dollars }))
  .transform((rows) => inOrder(rows.map(({ date, tvl }) => [date, tvl])));

const feesReply = z
  .object({ totalDataChart: z.array(z.tuple([day, dollars])) })
  .transform(({ totalDataChart }) => inOrder(totalDataChart));

const stablecoinsReply = z
  .array(z.object({ date: day, totalCirculatingUSD: z.object({ peggedUSD: dollars }).optional() }))
  .transform((rows) => inOrder(rows.map((row) => [row.date, row.totalCirculatingUSD?.peggedUSD ?? null])));

/** Null for a name that it does not know, to which it answers 400 or 404. */
async function ask<T>(web: Web, address: string, schema: z.ZodType<T>): Promise<T | null> {
  const response = await web.send(DEFILLAMA, `https://${address}`);
  return response.status === 400 || response.status === 404 ? null : jsonOf(response, schema);
}

/** A day's row changes until that day is over, so only the days that had ended, then and when it was fetched, are given. */
async function loadDays(
  web: Web,
  address: string,
  schema: z.ZodType<DailyDollars>,
  asOfMs: number,
): Promise<Found<DailyDollars>> {
  const found = await web.load({
    service: DEFILLAMA,
    key: `defillama:${address}`,
    freshForMs: web.freshFor(asOfMs, 6 * HOUR_MS),
    fetch: async () => (await ask(web, address, schema)) ?? [],
  });
  if ('missing' in found) return found;
  const untilMs = Math.min(asOfMs, found.fetchedAt);
  return { ...found, value: found.value.filter(([at]) => at + DAY_MS <= untilMs) };
}

const chainAddress = (chain: string): string => `api.llama.fi/v2/historicalChainTvl/${chain}`;

export const loadChainValue = (web: Web, chain: string, asOfMs: number): Promise<Found<DailyDollars>> =>
  loadDays(web, chainAddress(chain), valueLockedReply, asOfMs);

/** A protocol's history runs to tens of megabytes, so only its present value is asked for. */
export function loadProtocolValue(web: Web, slug: string, asOfMs: number): Promise<Found<number | null>> {
  const address = `api.llama.fi/tvl/${slug}`;
  const lookup = { service: DEFILLAMA, key: `defillama:${address}`, freshForMs: HOUR_MS };
  return web.snapshot({ ...lookup, fetch: () => ask(web, address, z.number()) }, asOfMs, DAY_MS);
}

/** What users paid to the chain or the protocol itself. */
export const loadFees = (web: Web, name: string, asOfMs: number): Promise<Found<DailyDollars>> =>
  loadDays(web, `api.llama.fi/summary/fees/${name.toLowerCase()}`, feesReply, asOfMs);

/** All the dollar stablecoins in circulation, on every chain. */
export const loadStablecoins = (web: Web, asOfMs: number): Promise<Found<DailyDollars>> =>
  loadDays(web, 'stablecoins.llama.fi/stablecoincharts/all', stablecoinsReply, asOfMs);

export const DEFILLAMA_PROBE: Probe = {
  name: DEFILLAMA.name,
  purpose: 'Value locked, fees and stablecoins',
  async run({ web }) {
    const last = (await ask(web, chainAddress('Ethereum'), valueLockedReply))?.at(-1);
    return last
      ? { status: 'works', detail: `It has Ethereum's value locked up to ${isoDate(last[0])}.` }
      : { status: 'fails', detail: 'It has no figures for Ethereum.', mend: 'Try again later.' };
  },
};
