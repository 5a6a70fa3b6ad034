import { z } from 'zod';
import type { MarketContext, Observation } from '../../../shared/market';
import { DAY_MS } from '../../../shared/time';
import type { Span } from './cache/coverage';
import { unreadableReply } from '../web/failure';
import { observe } from './observations';
import type { Runtime } from './runtime';

const SERVICE = 'alternative.me';

const replySchema = z.object({
  data: z.array(z.object({ value: z.string().nullish(), timestamp: z.string().regex(/^\d+$/) })),
  metadata: z.object({ error: z.null().optional() }).optional(),
});

/** The service can only count back from today. */
async function fetchIndex({ send, clock }: Runtime, window: Span): Promise<Observation[]> {
  const days = Math.ceil((clock.now() - window.fromMs) / DAY_MS);
  const response = await send(`https://api.alternative.me/fng/?limit=${days}`);
  const reply = replySchema.safeParse(await response.json());
  if (!reply.success) throw unreadableReply(reply.error);
  return reply.data.data
    .map((row) => ({ value: Number.parseFloat(row.value ?? ''), knownAt: Number(row.timestamp) * 1000 }))
    .filter(({ value }) => value >= 0 && value <= 100);
}

/** The Crypto Fear & Greed Index, published daily at 00:00 UTC. */
export async function fearGreed(runtime: Runtime, asOfMs: number): Promise<MarketContext['fearGreed']> {
  const result = await observe(
    runtime,
    {
      series: 'alternative.me:fear-greed',
      service: SERVICE,
      lookbackMs: 2 * DAY_MS,
      maxAgeMs: 2 * DAY_MS,
      fetch: (window) => fetchIndex(runtime, window),
    },
    asOfMs,
  );
  return 'missing' in result ? result : { value: result.latest, source: SERVICE };
}
