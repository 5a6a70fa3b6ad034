import { implement, type Router } from '@orpc/server';
import { contract } from '../../../shared/api';
import type { Engine } from '../engine';

type SessionHandlers = Router<Omit<typeof contract.sessions, 'watch'>, Record<never, never>>;

export function debatesRouter({ debates }: Engine): Router<typeof contract.debates, Record<never, never>> {
  const api = implement(contract.debates);
  return {
    estimate: api.estimate.handler(async ({ input }) => (await debates.prepare(input, 'estimate')).estimate),
    start: api.start.handler(async ({ input }) => ({
      id: debates.start(await debates.prepare(input)),
    })),
    stop: api.stop.handler(({ input }) => debates.stop(input.id)),
    resume: api.resume.handler(({ input }) => debates.resume(input)),
  };
}

export function sessionsRouter({ sessions, models, reader }: Engine): SessionHandlers {
  const api = implement(contract.sessions);
  return {
    list: api.list.handler(() => sessions.list()),
    running: api.running.handler(() => sessions.stillRunning()),
    chart: api.chart.handler(
      ({ input }) =>
        reader.runIf(reader.hasManyCandles(input.id), 'chart', input.id) ?? sessions.chart(input.id),
    ),
    usageOfRuns: api.usageOfRuns.handler(
      ({ input }) => sessions.stability(input.id)?.runs.map(({ id }) => models.usage(id)) ?? [],
    ),
    stability: api.stability.handler(({ input }) => sessions.stability(input.id)),
  };
}
