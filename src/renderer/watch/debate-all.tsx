import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { plural } from '../../shared/figures';
import { describeEstimate } from '../../shared/model-wording';
import type { DebateAllEstimate } from '../../shared/watch/views';
import { api, orpc, useQuery } from '../engine';
import { FormDialog } from '../ui/form-dialog';
import { ActionButton, InlineError } from '../ui/states';
import { Problems, ReportCallout } from './report';
import { POLLED, changing } from './watch-store';

/** Rule agents start at once. A model's cost is shown first. */
export function DebateAllButton({ ids, label }: { ids: number[]; label: string }): ReactNode {
  const [asked, setAsked] = useState<(DebateAllEstimate & { ids: number[] }) | null>(null);

  const ask = async (): Promise<void> => {
    const answer = await api.watch.estimateAll({ ids });
    if (answer.estimate) setAsked({ ...answer, ids });
    else await changing(api.watch.debateAll({ ids }));
  };

  return (
    <>
      <ActionButton className="primary" working="Preparing…" disabled={ids.length === 0} work={ask}>
        {label}
      </ActionButton>
      {asked?.estimate && (
        <FormDialog
          title={`Debate ${plural(asked.symbols, 'symbol')} with your models`}
          action="Start"
          onSave={() => changing(api.watch.debateAll({ ids: asked.ids }))}
          onClose={() => setAsked(null)}
        >
          <p>{describeEstimate(asked.estimate)}</p>
          <p className="muted">They run one at a time, within your spending caps, and can be stopped.</p>
          {asked.skipped.length > 0 && <p>Left out of this estimate:</p>}
          <Problems problems={asked.skipped} />
        </FormDialog>
      )}
    </>
  );
}

export function DebateAllProgress(): ReactNode {
  const { data: progress, error } = useQuery(orpc.watch.debateAllProgress.queryOptions(POLLED));
  const stopping = useMutation({ mutationFn: () => changing(api.watch.stopDebateAll()) });
  const ending = progress && !progress.running ? JSON.stringify(progress) : null;
  const [dismissed, setDismissed] = useState(() => sessionStorage.getItem('debate-all-dismissed'));
  if (!progress) return <InlineError error={error} about="The progress of Debate all" />;
  if (ending !== null && ending === dismissed) return null;

  const { total, done, untried } = progress;
  if (ending === null) {
    return (
      <div className="callout outcome done" role="status">
        <p>
          <span className="pulse" aria-hidden /> Debating: {done.length} of {total} done.{' '}
          <InlineError error={stopping.error} />
        </p>
        <button className="link" onClick={() => stopping.mutate()}>
          Stop
        </button>
      </div>
    );
  }
  const problems = done.flatMap(({ symbol, message, parts }) =>
    message ? [{ symbol, message, parts }] : [],
  );
  const neverTried = untried.length > 0 ? ` ${untried.length} never tried.` : '';
  return (
    <ReportCallout
      summary={`${done.length - problems.length} of ${plural(done.length + untried.length, 'symbol')} debated to a verdict.${neverTried}`}
      problems={[...untried, ...problems]}
      onClose={() => {
        sessionStorage.setItem('debate-all-dismissed', ending);
        setDismissed(ending);
      }}
    />
  );
}
