import { implement, type Router } from '@orpc/server';
import { reviewContract } from '../../../shared/review/api';
import type { Engine } from '../engine';
import type { Review } from './review';

export function reviewRouter(
  review: Review,
  { reader, log }: Engine,
): Router<typeof reviewContract, Record<never, never>> {
  const api = implement(reviewContract);
  return {
    events: api.events.handler(({ input }) => review.events(input.id)),
    chart: api.chart.handler(
      ({ input }) =>
        reader.runIf(reader.hasManyCandles(input.id), 'reviewChart', input.id) ?? review.chart(input.id),
    ),
    aftermath: api.aftermath.handler(({ input: { id } }) => {
      // The worker has no network, so it can't ask a market for later bars.
      const isLargeFile = reader.hasManyCandles(id) && log.summary(id).origin === 'file';
      return reader.runIf(isLargeFile, 'aftermath', id) ?? review.aftermath(id);
    }),
    calls: api.calls.handler(({ input }) => review.calls(input.id)),
    compare: api.compare.handler(({ input: { a, b } }) => {
      const isLarge = reader.hasManyCandles(a) || reader.hasManyCandles(b);
      return reader.runIf(isLarge, 'compare', { a, b }) ?? review.compare(a, b);
    }),
  };
}
