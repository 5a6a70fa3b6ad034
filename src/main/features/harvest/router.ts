import { implement, type Router } from '@orpc/server';
import { harvestContract } from '../../../shared/harvest/api';
import type { Engine } from '../engine';

type Handlers = Router<Omit<typeof harvestContract, 'watch'>, Record<never, never>>;

export function harvestRouter({ harvests, harvestRecords: records }: Engine): Handlers {
  const api = implement(harvestContract);
  return {
    taxYear: api.taxYear.handler(({ input }) => harvests.taxYear(input)),
    estimate: api.estimate.handler(async ({ input }) => (await harvests.prepare(input)).estimate),
    start: api.start.handler(async ({ input }) => ({ id: harvests.start(await harvests.prepare(input)) })),
    whatIf: api.whatIf.handler(({ input }) => records.whatIf(input.id, input.weights)),
    export: api.export.handler(({ input }) => records.export(input.id, input.kind, input)),
    status: api.status.handler(({ input }) => records.status(input.id, input)),
    record: api.record.handler(({ input }) => records.record(input.id, input, input.fills)),
    import: api.import.handler(({ input }) => ({ id: records.import(input) })),
  };
}
