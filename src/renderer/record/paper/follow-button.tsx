import { skipToken, useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import type { PaperOrder } from '../../../shared/paper/account';
import { describeOrder } from '../../../shared/paper/account-wording';
import type { Session } from '../../../shared/debate/session';
import { orpc, refetch, useQuery } from '../../engine';
import { linkTo } from '../../route';
import { InlineError } from '../../ui/states';
import { StartDialog } from './start-dialog';

function standing(order: PaperOrder): string {
  if (order.status === 'pending') return `${describeOrder(order)}, at the next open.`;
  return order.note ?? 'The order has filled.';
}

export function FollowButton({ session: { id: sessionId, verdict } }: { session: Session }): ReactNode {
  const isCall = verdict !== null && verdict.action !== 'HOLD';
  const { data, error } = useQuery(
    orpc.paper.following.queryOptions({ input: isCall ? { sessionId } : skipToken }),
  );
  const [isStarting, setStarting] = useState(false);
  const following = useMutation(
    orpc.paper.follow.mutationOptions({ onSettled: () => void refetch(orpc.paper.following.key()) }),
  );
  const follow = (): void => following.mutate({ sessionId });
  if (!data) return <InlineError error={error} about="The paper account" />;
  if (data.order) {
    return (
      <p role="status">
        Followed in the <a href={linkTo('record', 'paper')}>paper account</a>. {standing(data.order)}
      </p>
    );
  }
  if (data.refusal) return <p className="muted">Can&apos;t be followed on paper. {data.refusal}</p>;
  return (
    <div className="row">
      <button disabled={following.isPending} onClick={data.hasAccount ? follow : () => setStarting(true)}>
        Follow on paper
      </button>
      <InlineError error={following.error} />
      {!following.error && <span className="muted">Trades it with pretend money, from the next open.</span>}
      {isStarting && <StartDialog onStarted={follow} onClose={() => setStarting(false)} />}
    </div>
  );
}
