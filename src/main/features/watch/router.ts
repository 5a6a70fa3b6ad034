import { implement, type Router } from '@orpc/server';
import { watchContract } from '../../../shared/watch/api';
import type { Watch } from './watch';

export function watchRouter(watch: Watch): Router<typeof watchContract, Record<never, never>> {
  const api = implement(watchContract);
  const { lists, debateAll } = watch;
  return {
    view: api.view.handler(() => lists.view()),
    status: api.status.handler(() => watch.status()),
    refreshQuotes: api.refreshQuotes.handler(({ input }) => watch.refreshQuotes(input.ids)),
    createList: api.createList.handler(({ input }) => lists.createList(input.name)),
    updateList: api.updateList.handler(({ input }) => lists.updateList(input)),
    removeList: api.removeList.handler(({ input }) => lists.removeList(input.id)),
    add: api.add.handler(({ input }) => watch.add(input)),
    updateEntry: api.updateEntry.handler(({ input }) => lists.updateEntry(input)),
    remove: api.remove.handler(({ input }) => lists.remove(input.ids)),
    pause: api.pause.handler(({ input }) => lists.pause(input.ids)),
    resume: api.resume.handler(({ input }) => lists.resume(input.ids)),
    checkNow: api.checkNow.handler(({ input }) => watch.checkNow(input.ids)),
    planStatus: api.planStatus.handler(({ input }) => watch.planStatus(input.sessionId)),
    watchPlan: api.watchPlan.handler(({ input }) => watch.watchPlan(input.sessionId)),
    unwatchPlan: api.unwatchPlan.handler(({ input }) => watch.unwatchPlan(input.sessionId)),
    estimateAll: api.estimateAll.handler(({ input }) => debateAll.estimate(lists.entries(input.ids))),
    debateAll: api.debateAll.handler(({ input }) => debateAll.start(lists.entries(input.ids))),
    debateAllProgress: api.debateAllProgress.handler(() => debateAll.progress),
    stopDebateAll: api.stopDebateAll.handler(() => debateAll.stop()),
    alerts: api.alerts.handler(({ input }) => watch.alerts(input)),
    markRead: api.markRead.handler(({ input }) => watch.markRead(input.ids)),
  };
}
