import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Session } from '../../shared/debate/session';
import { inWindow } from '../../shared/message';
import { describeWatchedPlan } from '../../shared/watch/plans';
import { api, orpc, useQuery } from '../engine';
import { linkTo } from '../route';
import { InlineError } from '../ui/states';
import { changing } from './watch-store';

/** Puts a verdict's stop, target and levels on the watchlist, and takes them off again. */
export function WatchPlanButton({ session: { id: sessionId } }: { session: Session }): ReactNode {
  const { data, error } = useQuery(orpc.watch.planStatus.queryOptions({ input: { sessionId } }));
  const change = useMutation({
    mutationFn: (action: 'watchPlan' | 'unwatchPlan') => changing(api.watch[action]({ sessionId })),
  });
  if (!data) return <InlineError error={error} about="The watchlist" />;
  const { watched, timeframe, problem, refusal, parts, replaces } = data;
  if (refusal) return <p className="muted">Can&apos;t be watched. {inWindow(parts ?? refusal)}</p>;
  return (
    <div className="row">
      <button
        aria-disabled={change.isPending}
        onClick={() => change.isPending || change.mutate(watched ? 'unwatchPlan' : 'watchPlan')}
      >
        {watched ? 'Stop watching' : 'Watch these levels'}
      </button>
      <InlineError error={change.error} />
      {watched ? (
        <span role="status">
          On the <a href={linkTo('watchlist')}>watchlist</a>. {describeWatchedPlan(watched, timeframe)}{' '}
          {problem && <b>Not being checked: {problem}</b>}
        </span>
      ) : (
        <span className="muted">
          Alerts you when the price reaches one{replaces && `, in place of the levels of ${replaces}`}.
        </span>
      )}
    </div>
  );
}
