import { skipToken, useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { isOnOneAsset, type AnySession } from '../../shared/debate/any-session';
import { formatNumber, signed } from '../../shared/figures';
import { describeUsage } from '../../shared/model-wording';
import { isAssistant, type Usage } from '../../shared/models';
import { RULES_PANEL, fillSeats, modelNames, panelModelNames } from '../../shared/debate/seats';
import type { ResumeRequest } from '../../shared/debate/request';
import { describeStability } from '../../shared/debate/session-views';
import { inWindow } from '../../shared/message';
import { storedMessage } from '../../shared/old-sentences';
import { TEXTBOOK_NOTICE, isTextbook } from '../../shared/settings/rules';
import { api, orpc, useQuery } from '../engine';
import { useImported } from '../export/imported';
import { linkTo } from '../route';
import { useSettings } from '../settings/settings-store';
import { ActionButton, InlineError } from '../ui/states';

interface RunStatusProps {
  session: AnySession;
  skip: (() => void) | null;
  onResumed(): void;
}

function Unfinished({ session, onResumed }: Omit<RunStatusProps, 'skip'>): ReactNode {
  const { id, failure, terms } = session;
  const { panel } = useSettings();
  const resuming = useMutation(orpc.debates.resume.mutationOptions({ onSuccess: onResumed }));
  const isImported = useImported(id);
  const button = (name: string, changes: Omit<ResumeRequest, 'id'> = {}): ReactNode => (
    <button disabled={resuming.isPending} onClick={() => resuming.mutate({ id, ...changes })}>
      {name}
    </button>
  );
  const others = panelModelNames(panel);
  const hasOthers =
    others.length > 0 &&
    JSON.stringify(fillSeats(panel, Object.keys(terms.seating))) !== JSON.stringify(terms.seating);
  const usedModels = modelNames(terms.seating).length > 0;
  const isCapped = failure?.fault === 'over-budget';
  const hasOwnCaps = (terms.calls.budgetUsd ?? terms.calls.tokenCap) !== undefined;
  return (
    <div className={`callout ${failure ? 'failure' : ''}`} role="alert">
      <p>
        <b>{failure ? 'No verdict.' : 'Stopped, with no verdict.'}</b>{' '}
        {failure && inWindow(storedMessage(failure.message, failure.parts))} What was said is kept
        {usedModels && ', and is not paid for again'}.
      </p>
      {!isImported && (
        <div className="row">
          {button('Resume')}
          {isCapped && hasOwnCaps && button('Resume under the caps in Settings', { savedCaps: true })}
          {usedModels && button('Finish with rule agents', { panel: RULES_PANEL })}
          {hasOthers && button(`Finish with ${others.join(', ')}`, { panel })}
          {usedModels && (
            <a href={linkTo('settings', isCapped ? 'spending' : 'models')}>
              {isCapped ? 'Raise the cap' : 'Choose another model'}
            </a>
          )}
          <InlineError error={resuming.error} />
        </div>
      )}
    </div>
  );
}

function totalOf(usages: readonly Usage[]): Usage {
  const total = (name: keyof Usage): number => usages.reduce((sum, usage) => sum + (usage[name] ?? 0), 0);
  return {
    calls: total('calls'),
    promptTokens: total('promptTokens'),
    completionTokens: total('completionTokens'),
    storedReplies: total('storedReplies'),
    costUsd: usages.some(({ costUsd }) => costUsd === null) ? null : total('costUsd'),
  };
}

/** The estimate covers every run of a debate, and so does the meter. */
function Meter({ session: { id, usage, terms } }: { session: AnySession }): ReactNode {
  const { data } = useQuery(
    orpc.sessions.usageOfRuns.queryOptions({
      input: terms.sample ? { id } : skipToken,
      refetchInterval: 1000,
    }),
  );
  return (
    <p className="muted">
      {data && data.length > 0 && `All ${data.length} runs: ${describeUsage(totalOf(data))}. `}
      {terms.sample && 'This run: '}
      {describeUsage(usage)}
    </p>
  );
}

function Samples({ id }: { id: string }): ReactNode {
  const { data, error } = useQuery(
    orpc.sessions.stability.queryOptions({ input: { id }, refetchInterval: 1000 }),
  );
  if (!data) return <InlineError error={error} about="The other runs" />;
  const pending = data.runs.some(({ status }) => status === 'running');
  return (
    <p className="row">
      <b>{pending ? `${data.count} runs are under way` : describeStability(data)}</b>
      {data.runs.map((run, index) => (
        <a key={run.id} className="tag" href={linkTo('debate', run.id)} aria-current={run.id === id}>
          Run {index + 1}: {run.action ?? run.status}
        </a>
      ))}
    </p>
  );
}

/** Where the debate stands, what it has cost, and what can be done about it. */
export function RunStatus({ session, skip, onResumed }: RunStatusProps): ReactNode {
  const { id, status, usage, terms } = session;
  const rulesVerdict = isOnOneAsset(session) ? session.rulesVerdict : null;

  const metered = modelNames(terms.seating).length > 0 || usage.calls > 0;
  const byTextbook = isOnOneAsset(session) && isTextbook(session.terms.rules);
  if (status === 'done' && !metered && !rulesVerdict && !terms.sample && !byTextbook) return null;
  const meter = metered && <Meter session={session} />;
  return (
    <section className={`card run-status ${status === 'running' ? 'pinned' : ''}`} aria-label="Progress">
      {status === 'running' && (
        <div className="row">
          <span className="pulse" aria-hidden /> <b role="status">Debating…</b>
          {meter}
          {skip ? (
            <button onClick={skip}>Skip to the verdict</button>
          ) : (
            <ActionButton work={() => api.debates.stop({ id })}>Stop</ActionButton>
          )}
        </div>
      )}
      {status === 'running' && Object.values(terms.seating).some(isAssistant) && (
        <p>An assistant holds seats here. The debate waits until it hands in each of its turns.</p>
      )}
      {(status === 'failed' || status === 'stopped') && (
        <Unfinished session={session} onResumed={onResumed} />
      )}
      {rulesVerdict && (
        <p>
          <span className="muted">
            Rule agents alone{status === 'running' ? ', while the models work' : ''}:
          </span>{' '}
          <b>{rulesVerdict.headline}</b>, consensus {signed(formatNumber(rulesVerdict.consensus, 1))}
        </p>
      )}
      {byTextbook && <p className="muted">{TEXTBOOK_NOTICE}</p>}
      {terms.sample && <Samples id={id} />}
      {status !== 'running' && meter}
    </section>
  );
}
