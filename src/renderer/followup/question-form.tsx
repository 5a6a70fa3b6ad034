import { useMutation } from '@tanstack/react-query';
import { useRef, useState, type ReactNode } from 'react';
import type { Course } from '../../shared/followup/follow-up';
import { LONGEST_WORDS } from '../../shared/followup/requests';
import type { FollowUpView } from '../../shared/followup/api';
import { seatName } from '../../shared/debate/seats';
import { api, orpc, refetch } from '../engine';
import { Select } from '../ui/fields';
import { InlineError, Loading } from '../ui/states';
import type { Voices } from './use-voices';

interface QuestionFormProps {
  id: string;
  kind: 'question' | 'thesis';
  view: FollowUpView;
  voices: Voices;
}

const WORDING = {
  question: {
    label: 'Your question',
    hint: 'Your question, answered from what was known at the time',
    send: 'Ask',
  },
  thesis: {
    label: 'Your case',
    hint: 'Your case in your own words. Its figures are checked.',
    send: 'Put it to the panel',
  },
};

/** A question to one seat, or a thesis for all of them. */
export function QuestionForm({ id, kind, view: { topics, courses }, voices }: QuestionFormProps): ReactNode {
  const [text, setText] = useState('');
  const [chosen, choose] = useState<{ position?: string; seat?: string; action?: Course }>({});

  const stopping = useRef(new AbortController());
  const topic = topics.find(({ position }) => position === chosen.position) ?? topics[0];
  const asked = topic?.seats.find(({ seat }) => seat === chosen.seat) ?? topic?.seats[0];
  const action = chosen.action ?? courses[0];
  const {
    mutate: put,
    isPending: busy,
    error,
  } = useMutation({
    async mutationFn(words: string) {
      if (!topic || !asked || !action) return;
      const { signal } = (stopping.current = new AbortController());
      const request = { id, text: words, position: topic.position ?? undefined, panel: voices.panel };
      try {
        const { replies } = await (kind === 'question'
          ? api.followUps.ask({ ...request, seat: asked.seat }, { signal })
          : api.followUps.thesis({ ...request, action }, { signal }));
        // After a failure the words stay, to be sent again.
        if (replies.every(({ status }) => status !== 'failed')) setText((now) => (now === words ? '' : now));
        void refetch(orpc.followUps.view.key());
      } catch (failure) {
        if (!signal.aborted) throw failure;
      }
    },
  });
  if (!topic || !asked || !action)
    return <p className="muted">No position was debated, so there is nobody to ask.</p>;

  const { label, hint, send } = WORDING[kind];
  const canSend = !busy && text.trim() !== '';
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        if (canSend) put(text);
      }}
    >
      <div className="row controls">
        {topic.position !== null && (
          <Select
            label="Position"
            value={topic.position}
            options={topics.map(({ position }) => [position ?? '', position ?? ''])}
            onChange={(position) => choose({ ...chosen, position })}
          />
        )}
        {kind === 'question' ? (
          <Select
            label="To"
            value={asked.seat}
            options={topic.seats.map(({ seat }) => [seat, seatName(seat)])}
            onChange={(seat) => choose({ ...chosen, seat })}
          />
        ) : (
          <Select
            label="It argues for"
            value={action}
            options={courses}
            onChange={(course) => choose({ ...chosen, action: course })}
          />
        )}
        {voices.picker}
      </div>
      <div className="row controls">
        <textarea
          className="grow"
          aria-label={label}
          placeholder={hint}
          rows={kind === 'question' ? 1 : 3}
          maxLength={LONGEST_WORDS}
          value={text}
          onChange={(event) => setText(event.target.value)}
          onKeyDown={(event) => {
            if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
            event.preventDefault();
            event.currentTarget.form?.requestSubmit();
          }}
        />
        <button className="primary" disabled={!canSend}>
          {send}
        </button>
      </div>
      {kind === 'question' && (
        <div className="row suggested" role="group" aria-label="Suggested questions">
          {voices.areRules && <span className="muted">A rule agent can answer:</span>}
          {asked.suggested.map((question) => (
            <button key={question} type="button" className="link" onClick={() => busy || put(question)}>
              {question}
            </button>
          ))}
        </div>
      )}
      {busy && !voices.areRules && (
        <Loading>
          Waiting for the model…{' '}
          <button type="button" className="link" onClick={() => stopping.current.abort()}>
            Stop
          </button>
        </Loading>
      )}
      <InlineError error={error} />
    </form>
  );
}
