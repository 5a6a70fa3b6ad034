import { z } from 'zod';
import type { Observation } from '../../../shared/market';
import { DAY_MS } from '../../../shared/time';
import { jsonOf } from '../web/web';

const replySchema = z.object({
  data: z.array(z.object({ value: z.string().nullish(), timestamp: z.string().regex(/^\d+$/) })),
  metadata: z.object({ error: z.null().optional() }).optional(),
});

/** The Crypto Fear & Greed Index, published daily at 00:00 UTC. The service can only count back from today. */
export async function fetchCryptoIndex(
  send: typeof fetch,
  fromMs: number,
  nowMs: number,
): Promise<Observation[]> {
  const days = Math.ceil((nowMs - fromMs) / DAY_MS);
  const reply = await jsonOf(await send(`https://api.alternative.me/fng/?limit=${days}`), replySchema);
  return reply.data
    .map((row) => ({ value: Number.parseFloat(row.value ?? ''), knownAt: Number(row.timestamp) * 1000 }))
    .filter(({ value }) => value >= 0 && value <= 100);
}
