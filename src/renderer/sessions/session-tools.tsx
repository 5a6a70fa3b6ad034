import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { orpc, useQuery } from '../engine';
import { ExportMenu } from '../export/export-menu';
import { FollowUpPanel } from '../followup/follow-up-panel';
import { linkTo } from '../route';
import { InlineError } from '../ui/states';
import { NoteBox, draftKey, useDrafts } from './note-box';
import './sessions.css';

const FIELDS = ['did', 'note'] as const;

function Tags({ id, initial, focused }: { id: string; initial: string[]; focused: boolean }): ReactNode {
  const [tags, setTags] = useState(initial);
  const [typed, setTyped] = useState('');
  const tagging = useMutation(
    orpc.library.tag.mutationOptions({ onSuccess: (journal) => setTags(journal.tags) }),
  );

  function add(): void {
    const names = typed.split(',').filter((name) => name.trim());
    const onSuccess = (): void =>
      setTyped((latest) => (latest.startsWith(typed) ? latest.slice(typed.length) : latest));
    if (names.length > 0) tagging.mutate({ id, add: names }, { onSuccess });
  }
  return (
    <div className="row">
      <input
        aria-label="Add a tag"
        placeholder="Add a tag"
        autoFocus={focused}
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
        onKeyDown={(event) => event.key === 'Enter' && !event.nativeEvent.isComposing && add()}
        onBlur={add}
      />
      {tags.map((tag) => (
        <button
          key={tag}
          className="own-tag"
          aria-label={`Remove the tag ${tag}`}
          onClick={() => tagging.mutate({ id, remove: [tag] })}
        >
          #{tag} ×
        </button>
      ))}
      <InlineError error={tagging.error} />
    </div>
  );
}

/** The user's tags and notes on a session: one button until there are some. */
function Journal({ id }: { id: string }): ReactNode {
  const { data, error } = useQuery(orpc.library.journal.queryOptions({ input: { id } }));
  const [asked, setAsked] = useState(false);
  const [hadDraft] = useState(() => FIELDS.some((field) => useDrafts.getState()[draftKey(id, field)]));
  if (!data) return <InlineError error={error} />;
  if (!(asked || hadDraft || data.note || data.did || data.tags.length > 0)) {
    return <button onClick={() => setAsked(true)}>Add tags or notes</button>;
  }
  return (
    <section className="card journal" aria-label="Journal">
      <Tags id={id} initial={data.tags} focused={asked} />
      <div className="notes">
        {FIELDS.map((field) => (
          <NoteBox key={field} id={id} field={field} initial={data[field]} />
        ))}
      </div>
    </section>
  );
}

/** What can be done with a session that has ended, in any format. */
export function SessionTools({ id }: { id: string }): ReactNode {
  return (
    <section className="session-tools" aria-label="Review">
      <a className="button" href={linkTo('replay', id)}>
        Replay
      </a>
      <ExportMenu id={id} />
      <FollowUpPanel id={id} />
      <Journal key={id} id={id} />
    </section>
  );
}
