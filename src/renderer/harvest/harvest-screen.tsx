import { useMemo, useState, type ReactNode } from 'react';
import { foldStored } from '../../shared/debate/any-session';
import type { HarvestEvent, ImportedEvent } from '../../shared/harvest/events';
import type { HarvestSession } from '../../shared/harvest/session';
import { WARNINGS, caveatsOf, describeRules } from '../../shared/harvest/wording';
import { inWindow } from '../../shared/message';
import type { LiveTurn } from '../../shared/debate/session-views';
import { RunStatus } from '../debate/run-status';
import { useEventLog } from '../debate/use-session';
import { api } from '../engine';
import { ImportedNotice } from '../export/imported';
import { SessionTools } from '../sessions/session-tools';
import { Failure, Loading, Retry } from '../ui/states';
import { ImportedView } from './imported-view';
import { PanelVotes } from './panel-votes';
import { PlanCard, useOrdersStatus, type Chosen } from './plan-card';
import { WashCalendar } from './wash-calendar';
import { WhatIf } from './what-if';

function Caveats({ session: { book, outcome } }: { session: HarvestSession }): ReactNode {
  return (
    <section className="card caveats" aria-label="Assumed and left out">
      {caveatsOf(book, outcome).map(
        ([title, sentences]) =>
          title !== WARNINGS && (
            <div key={title}>
              <h2>{title}</h2>
              <ul>
                {sentences.map(inWindow).map((sentence) => (
                  <li key={sentence}>{sentence}</li>
                ))}
              </ul>
            </div>
          ),
      )}
    </section>
  );
}

interface HarvestViewProps {
  session: HarvestSession;
  live: LiveTurn[];
  onResumed(): void;
}

function HarvestView({ session, live, onResumed }: HarvestViewProps): ReactNode {
  const { book, terms, outcome, dossiers } = session;
  const [chosen, setChosen] = useState<Chosen | null>(null);
  const status = useOrdersStatus(session, chosen?.choice);
  const choose = (next: Chosen | null): void => {
    setChosen(next);
    document.querySelector<HTMLElement>('.plan')?.focus();
  };
  return (
    <>
      <header className="row">
        <h1>{terms.only ? `Holding review: ${terms.only}` : 'Harvest debate'}</h1>
        <span className="muted">
          {book.today}, under {describeRules(book)}
          {book.currency && `, in ${book.currency}`}
        </span>
      </header>
      <ImportedNotice id={session.id} />
      {session.status !== 'running' && <SessionTools id={session.id} />}
      <RunStatus session={session} skip={null} onResumed={onResumed} />
      {outcome && <PlanCard session={session} outcome={outcome} chosen={chosen} status={status} />}
      {dossiers.length > 0 && <PanelVotes session={session} live={live} />}
      {outcome && dossiers.length > 0 && (
        <WhatIf
          session={session}
          outcome={outcome}
          chosen={chosen}
          state={status.data?.state ?? 'open'}
          onChoose={choose}
        />
      )}
      {outcome && <WashCalendar book={book} plan={(chosen?.scenario ?? outcome).plan} />}
      <Caveats session={session} />
    </>
  );
}

const { watch } = api.harvest;

export function HarvestScreen({ id }: { id: string }): ReactNode {
  const { events, live, error, rewatch } = useEventLog<HarvestEvent | ImportedEvent>(id, watch);
  const session = useMemo(() => (events.length > 0 ? foldStored(id, events) : null), [id, events]);
  return (
    <main className="page harvest">
      {error && <Retry message={error} onRetry={rewatch} />}
      {!session ? (
        !error && <Loading>Opening the session…</Loading>
      ) : session.format === 'harvest' ? (
        <HarvestView session={session} live={live} onResumed={rewatch} />
      ) : session.format === 'imported' ? (
        <ImportedView session={session} />
      ) : (
        <Failure message="This session is on one asset; open it from Sessions." />
      )}
    </main>
  );
}
