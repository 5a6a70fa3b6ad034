import { useMemo, useState, type ReactNode } from 'react';
import { isOnOneAsset, type StoredEvent, type StoredSession } from '../../shared/debate/any-session';
import { titleOf } from '../../shared/review/kinds';
import { replaySteps, sessionAt, type ReplayStep } from '../../shared/review/steps';
import { inWindow } from '../../shared/message';
import { storedMessage } from '../../shared/old-sentences';
import { orpc, useQuery } from '../engine';
import { ImportedNotice } from '../export/imported';
import { linkTo } from '../route';
import { SessionStatus } from '../ui/states';
import { AnalysisView } from './analysis-view';
import { AssetReplay } from './asset-replay';
import { CallList } from './call-list';
import { HarvestReplay } from './harvest-replay';
import { InspectedSession } from './inspector';
import { PlaybackControls } from './playback-controls';
import './review.css';

const VIEWS = ['Debate', 'Analytics', 'Prompts'] as const;

interface StepNoteProps {
  session: StoredSession;
  step: ReplayStep;
  isLast: boolean;
}

function StepNote({ session, step, isLast }: StepNoteProps): ReactNode {
  const then = isLast ? 'It has no verdict.' : 'It was resumed later.';
  if (step.kind === 'stopped') return <p className="callout">The debate was stopped here. {then}</p>;
  if (step.kind === 'failed' && 'failure' in session) {
    return (
      <p className="callout failure">
        The debate failed here.{' '}
        {inWindow(storedMessage(session.failure?.message ?? '', session.failure?.parts))} {then}
      </p>
    );
  }
  return (
    isLast &&
    session.status === 'running' && (
      <p className="callout">This is as far as the debate had come when the replay opened.</p>
    )
  );
}

function Replay({ id, events }: { id: string; events: StoredEvent[] }): ReactNode {
  const steps = useMemo(() => replaySteps(events), [events]);
  const [index, setIndex] = useState(0);
  const [view, setView] = useState<(typeof VIEWS)[number]>('Debate');
  const step = steps[index];
  const session = useMemo(() => step && sessionAt(id, events, step), [id, events, step]);
  if (!step || !session) return null;

  const note = (
    <>
      <ImportedNotice id={id} />
      <StepNote session={session} step={step} isLast={index === steps.length - 1} />
    </>
  );
  const aside = {
    Debate: null,
    Analytics: <AnalysisView session={session} />,
    Prompts: <CallList id={id} isImported={session.format === 'imported'} />,
  }[view];
  const parts = { step, note, aside };
  return (
    <InspectedSession value={id}>
      <header className="replay-bar">
        <PlaybackControls steps={steps} index={index} onStep={setIndex} />
        <div className="row" role="group" aria-label="View">
          {VIEWS.map((name) => (
            <button key={name} aria-pressed={name === view} onClick={() => setView(name)}>
              {name}
            </button>
          ))}
          <a href={linkTo(isOnOneAsset(session) ? 'debate' : 'harvest', id)}>Leave the replay</a>
        </div>
      </header>
      {isOnOneAsset(session) ? (
        <AssetReplay session={session} {...parts} />
      ) : (
        <HarvestReplay session={session} title={titleOf(session)} {...parts} />
      )}
    </InspectedSession>
  );
}

export function ReplayScreen({ id }: { id: string }): ReactNode {
  const query = useQuery(orpc.review.events.queryOptions({ input: { id } }));
  return (
    <main className="debate replay">
      {query.data && <Replay id={id} events={query.data} />}
      <SessionStatus query={query}>Opening the session…</SessionStatus>
    </main>
  );
}
