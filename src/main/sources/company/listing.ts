import type { Instrument } from '../../../shared/market';
import type { Message } from '../../../shared/message';
import { sentenceOf } from '../web/failure';
import { withDeadline } from '../web/sender';
import type { Web } from '../web/web';

/** Less than a desk has, so that a slow chain of requests costs only its own facts. */
const CHAIN_DEADLINE_MS = 20_000;

/** Yahoo writes US listings without a suffix. A price file may not say its currency. */
export function isUsListing(symbol: string, currency: Instrument['currency'] = null): boolean {
  return /^[A-Z]+(-[A-Z]+)?$/.test(symbol) && (currency ?? 'USD') === 'USD';
}

export async function inTime<T>(
  web: Web,
  name: string,
  chain: Promise<T>,
): Promise<T | { missing: Message }> {
  try {
    return await (web.offline ? chain : withDeadline(web.clock, CHAIN_DEADLINE_MS, chain));
  } catch (error) {
    return { missing: sentenceOf(name, error) };
  }
}
