import { implement, type Router } from '@orpc/server';
import { paperContract } from '../../../shared/paper/api';
import type { PaperAccounts } from './paper-accounts';

export function paperRouter(paper: PaperAccounts): Router<typeof paperContract, Record<never, never>> {
  const api = implement(paperContract);
  return {
    view: api.view.handler(async ({ input }) => {
      if (input.catchUp) await paper.catchUp();
      return paper.view();
    }),
    start: api.start.handler(({ input }) => paper.startAccount(input)),
    setAutoFollow: api.setAutoFollow.handler(({ input }) => paper.setAutoFollow(input.autoFollow)),
    following: api.following.handler(({ input }) => paper.following(input.sessionId)),
    follow: api.follow.handler(({ input }) => paper.follow(input.sessionId)),
    closePosition: api.closePosition.handler(({ input }) => paper.closePosition(input.symbol)),
    cancel: api.cancel.handler(({ input }) => paper.cancel(input.id)),
  };
}
