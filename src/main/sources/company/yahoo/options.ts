import { z } from 'zod';
import { DAY_MS, MINUTE_MS } from '../../../../shared/time';
import type { Contract } from '../../../analysis/ownership/options';
import { UNCHECKED } from '../../markets/yahoo/client';
import type { Web } from '../../web/web';
import { askYahoo, presentOnly, yahooNumber, yahooTime, type Known } from './client';

export interface OptionChain {
  /** The date, at 00:00 UTC. */
  expiry: number;
  contracts: Contract[];
}

const contractList = z
  .array(z.object({ strike: yahooNumber, volume: yahooNumber, lastTradeDate: yahooTime }))
  .default([]);

const contractsOf = (side: Contract['side'], rows: z.infer<typeof contractList>): Contract[] =>
  rows.flatMap(({ strike, volume, lastTradeDate: tradedAt }) =>
    strike && volume && tradedAt ? { side, strike, volume, tradedAt } : [],
  );

const chainReply = z
  .object({
    options: z.array(z.object({ expirationDate: yahooTime, calls: contractList, puts: contractList })),
  })
  .transform(({ options: [nearest] }): OptionChain | null => {
    if (!nearest?.expirationDate) return null;
    const contracts = [...contractsOf('call', nearest.calls), ...contractsOf('put', nearest.puts)];
    return { expiry: nearest.expirationDate, contracts };
  });

/** The contracts of the nearest expiry that have ever traded. */
export function loadOptions(web: Web, symbol: string, asOfMs: number): Promise<Known<OptionChain>> {
  return presentOnly(web, asOfMs, {
    key: `yahoo:options:${symbol}`,
    what: 'options',
    freshForMs: 15 * MINUTE_MS,
    maxAgeMs: 3 * DAY_MS,
    fetch: () => askYahoo(web, chainReply, (yahoo) => yahoo.options(symbol, {}, UNCHECKED)),
  });
}
