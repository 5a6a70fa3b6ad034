import { Tabs } from 'radix-ui';
import { useEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import type { FollowUpView } from '../../shared/followup/api';
import type { SessionSummary } from '../../shared/debate/session-views';
import { lookupsIn } from '../../shared/followup/follow-up';
import { LookupScope } from '../debate/dossier-scope';
import { orpc, useQuery } from '../engine';
import { linkTo } from '../route';
import { ActionBadge } from '../ui/action-badge';
import { QueryStatus } from '../ui/states';
import { Answers } from './answers';
import { useVoices } from './use-voices';
import { WhatIfForm } from './what-if-form';
import { QuestionForm } from './question-form';
import './follow-up.css';

const TABS = { question: 'Ask', thesis: 'Your thesis', whatIf: 'What if' };

function Reruns({ id, whatIfs }: { id: string; whatIfs: SessionSummary[] }): ReactNode {
  if (whatIfs.length === 0) return null;
  return (
    <ul className="reruns" aria-label="What-ifs on this debate">
      {whatIfs.toReversed().map((run) => (
        <li key={run.id} className="row">
          {run.verdict ? (
            <ActionBadge action={run.verdict.action} />
          ) : (
            <span className="tag">{run.status}</span>
          )}
          <a className="grow" href={linkTo('debate', run.id)}>
            {run.hypothetical?.changes.join('. ') || 'Nothing is changed'}
          </a>
          <a href={linkTo('compare', id, run.id)}>Compare</a>
        </li>
      ))}
    </ul>
  );
}

function FollowUpTabs({ id, view }: { id: string; view: FollowUpView }): ReactNode {
  const [tab, setTab] = useState('question');
  const voices = useVoices(view.seating);
  const { followUps, topics, whatIfs, changeable } = view;
  const lookups = useMemo(() => lookupsIn(followUps), [followUps]);
  const held = {
    question: followUps.filter(({ action }) => action === null),
    thesis: followUps.filter(({ action }) => action !== null),
    whatIf: whatIfs,
  };
  // Every tab stays mounted, so that what is typed in one outlives a look at another.
  const content = (name: string): Tabs.TabsContentProps => ({
    value: name,
    forceMount: true,
    hidden: tab !== name,
  });
  return (
    <Tabs.Root value={tab} onValueChange={setTab}>
      <Tabs.List className="page-tabs" aria-label="Kind of follow-up">
        {(['question', 'thesis', 'whatIf'] as const).map((name) => (
          <Tabs.Trigger key={name} value={name}>
            {TABS[name]}
            {held[name].length > 0 && ` (${held[name].length})`}
          </Tabs.Trigger>
        ))}
      </Tabs.List>
      {(['question', 'thesis'] as const).map((kind) => (
        <Tabs.Content key={kind} {...content(kind)}>
          <QuestionForm id={id} kind={kind} view={view} voices={voices} />
          <LookupScope lookups={lookups}>
            <Answers followUps={held[kind]} topics={topics} />
          </LookupScope>
        </Tabs.Content>
      ))}
      <Tabs.Content {...content('whatIf')}>
        {'refused' in changeable ? (
          <p className="muted">{changeable.refused}</p>
        ) : (
          <WhatIfForm id={id} changeable={changeable} voices={voices} />
        )}
        <Reruns id={id} whatIfs={whatIfs} />
      </Tabs.Content>
    </Tabs.Root>
  );
}

/** One button, until it is opened. */
export function FollowUpPanel({ id }: { id: string }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const query = useQuery(orpc.followUps.view.queryOptions({ input: { id } }));
  const view = query.data;
  const count = view ? view.followUps.length + view.whatIfs.length : 0;
  const panel = useRef<HTMLElement>(null);
  const isLoaded = Boolean(view);
  useEffect(() => {
    // In a small window it opens below the fold, where the button seems to have done nothing.
    if (isOpen) panel.current?.scrollIntoView({ block: 'nearest' });
  }, [isOpen, isLoaded]);
  return (
    <>
      <button aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        Question it{count > 0 && ` (${count})`}
      </button>
      {isOpen && (
        <section ref={panel} className="card follow-up" aria-label="Question it">
          <h2>Question it</h2>
          {view ? (
            <FollowUpTabs key={id} id={id} view={view} />
          ) : (
            <QueryStatus query={query}>Opening…</QueryStatus>
          )}
        </section>
      )}
    </>
  );
}
