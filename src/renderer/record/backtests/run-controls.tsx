import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import type { BacktestSummary } from '../../../shared/backtest/views';
import { describeProgress } from '../../../shared/backtest/wording';
import { inWindow } from '../../../shared/message';
import { storedMessage } from '../../../shared/old-sentences';
import { api, orpc, refetch } from '../../engine';
import { go } from '../../route';
import { Input, readAmount } from '../../ui/fields';
import { InlineError } from '../../ui/states';

export function RunProgress({ summary }: { summary: BacktestSummary }): ReactNode {
  const { id, status, decided, planned, problem, options } = summary;
  const [budget, setBudget] = useState(options.budgetUsd ?? '');

  const resume = async (): Promise<void> =>
    api.backtests.resume({ id, ...(budget.trim() && { budgetUsd: readAmount(budget.trim()) }) });
  const action = useMutation({
    mutationFn: () => (status === 'running' ? api.backtests.stop({ id }) : resume()),
    onSuccess: () => void refetch(orpc.backtests.summary.key()),
  });
  const state = {
    running: decided < planned ? describeProgress(summary) : 'Working out the report…',
    stopped: `Stopped after ${describeProgress(summary)}.`,
    failed: `Failed after ${describeProgress(summary)}.`,
    done: '',
  }[status];
  return (
    <section className="card backtest-progress" aria-label="Progress">
      <progress aria-label="Decisions made" value={decided} max={planned} />
      <div className="row bottom">
        <p className="grow">{state}</p>
        {status !== 'running' && summary.estimate && (
          <Input
            label="Budget for the whole run, in USD"
            inputMode="decimal"
            value={budget}
            onChange={setBudget}
          />
        )}
        <button
          className={status === 'running' ? undefined : 'primary'}
          disabled={action.isPending}
          onClick={() => action.mutate()}
        >
          {status === 'running' ? 'Stop' : 'Resume'}
        </button>
      </div>
      {problem && (
        <p className={status === 'failed' ? 'callout failure' : 'callout'} role="alert">
          {inWindow(storedMessage(problem, summary.parts))}
        </p>
      )}
      <InlineError error={action.error} />
    </section>
  );
}

export function DeleteButton({ id }: { id: string }): ReactNode {
  const [asked, setAsked] = useState(false);
  const deleting = useMutation(
    orpc.backtests.delete.mutationOptions({ onSuccess: () => go('record', 'backtests') }),
  );
  return (
    <>
      <InlineError error={deleting.error} />
      <button onClick={() => (asked ? deleting.mutate({ id }) : setAsked(true))}>
        {asked ? 'Delete it for good' : 'Delete'}
      </button>
      {asked && <button onClick={() => setAsked(false)}>Keep it</button>}
    </>
  );
}
