import { useState, type ReactNode } from 'react';
import { MINUTE_MS } from '../../../shared/time';
import { api, orpc, refetch, useQuery } from '../../engine';
import { Loading, QueryStatus, Retry } from '../../ui/states';
import { AccountView, refreshAccount } from './account-view';
import { StartDialog } from './start-dialog';

export function PaperTab(): ReactNode {
  const [isStarting, setStarting] = useState(false);
  // What is stored shows at once, and is read again after each catching up.
  const stored = useQuery(orpc.paper.view.queryOptions({ input: { catchUp: false } }));
  const prices = useQuery({
    queryKey: ['paper prices'],
    queryFn: () => api.paper.view({ catchUp: true }).finally(refreshAccount),
    refetchInterval: MINUTE_MS,
  });
  const catchUp = (): void => void refetch(['paper prices']);
  if (stored.data === undefined) return <QueryStatus query={stored}>Reading the paper account…</QueryStatus>;
  const view = stored.data;
  return (
    <>
      {prices.error && <Retry message={prices.error.message} onRetry={prices.retry} />}
      {view ? (
        <AccountView
          view={view}

          onPricesAdded={catchUp}
          onStartAfresh={() => setStarting(true)}
        />
      ) : (
        <section className="card" aria-label="Paper account">
          <h2>Try verdicts with pretend money</h2>
          <p>
            A paper account follows the verdicts that you choose, at real prices from then on, with their
            stops and targets and with fees. No order is placed anywhere.
          </p>
          <div className="row">
            <button className="primary" onClick={() => setStarting(true)}>
              Start a paper account
            </button>
          </div>
        </section>
      )}
      {view && prices.isLoading && <Loading>Catching up with the markets…</Loading>}
      {isStarting && (
        <StartDialog
          {...(view && { old: view })}
          onStarted={refreshAccount}
          onClose={() => setStarting(false)}
        />
      )}
    </>
  );
}
