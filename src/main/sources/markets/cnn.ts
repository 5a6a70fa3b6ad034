import { z } from 'zod';
import type { Observation } from '../../../shared/market';
import { DAY_MS, isoDate } from '../../../shared/time';
import { PUBLICATIONS } from '../series/publication';
import { jsonOf, USER_AGENT } from '../web/web';

const ADDRESS = 'https://production.dataviz.cnn.io/index/fearandgreed/graphdata';
/** CNN turns away any name that does not start like a browser's. */
const HEADERS = { 'user-agent': `Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 ${USER_AGENT}` };
/** With no date in the address, the reply covers a year. */
const USUAL_REACH_MS = 360 * DAY_MS;

/** What CNN serves for earlier dates is unreliable. */
export const CNN_SINCE_MS = Date.UTC(2021, 1, 1);

const replySchema = z.object({
  fear_and_greed_historical: z.object({
    data: z.array(z.object({ x: z.number(), y: z.number().nullable() })),
  }),
});

/** CNN's Fear & Greed index of the US stock market, from that time on. */
export async function fetchCnnIndex(
  send: typeof fetch,
  fromMs: number,
  nowMs: number,
): Promise<Observation[]> {
  const since = Math.max(fromMs - DAY_MS, CNN_SINCE_MS);
  const address = nowMs - since < USUAL_REACH_MS ? ADDRESS : `${ADDRESS}/${isoDate(since)}`;
  const reply = await jsonOf(await send(address, { headers: HEADERS }), replySchema);
  return reply.fear_and_greed_historical.data.flatMap(({ x, y }) => {
    // A point stamped at midnight is that day's close. Only the newest carries the time when it was taken.
    const knownAt = x % DAY_MS === 0 ? PUBLICATIONS['cnn-fear-greed'].knownAt(x) : Math.ceil(x);
    return y !== null && y >= 0 && y <= 100 && x >= CNN_SINCE_MS ? [{ value: y, knownAt }] : [];
  });
}
