import { implement, type Router } from '@orpc/server';
import { followupContract } from '../../../shared/followup/api';
import type { FollowUps } from './follow-ups';

export function followupRouter(followUps: FollowUps): Router<typeof followupContract, Record<never, never>> {
  const api = implement(followupContract);
  const { whatIfs } = followUps;
  return {
    view: api.view.handler(({ input }) => followUps.view(input.id)),
    ask: api.ask.handler(({ input, signal }) => followUps.ask(input, signal)),
    thesis: api.thesis.handler(({ input, signal }) => followUps.thesis(input, signal)),
    estimateWhatIf: api.estimateWhatIf.handler(async ({ input }) => (await whatIfs.prepare(input)).estimate),
    whatIf: api.whatIf.handler(async ({ input }) => ({ id: whatIfs.start(await whatIfs.prepare(input)) })),
  };
}
