import { implement, type Router } from '@orpc/server';
import { recordContract } from '../../../shared/record/api';
import { MOST_LISTED_CALLS } from '../../../shared/record/views';
import type { Engine } from '../engine';

export function recordRouter({
  record,
  reader,
}: Engine): Router<typeof recordContract, Record<never, never>> {
  const api = implement(recordContract);
  return {
    view: api.view.handler(async ({ input }) => {
      await record.catchUp({ offline: !input.live });
      return reader.runIf(record.isLong(), 'recordView', MOST_LISTED_CALLS) ?? record.view(MOST_LISTED_CALLS);
    }),
    about: api.about.handler(({ input }) => record.about(input.id)),
    addPrices: api.addPrices.handler(({ input }) => record.addPrices(input.file, input.symbol)),
    changeWeights: api.changeWeights.handler(
      ({ input: { change } }) =>
        reader.runIf(record.isLong(), 'changeWeights', change) ?? record.changeWeights(change),
    ),
  };
}
