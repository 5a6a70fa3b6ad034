import { useEffect, useEffectEvent, useId, useState, type ReactNode } from 'react';
import { NOTE_FIELDS, type NoteField } from '../../shared/library/journal';
import { useConnection } from '../engine';
import { InlineError } from '../ui/states';
import { draftKey, saveDraft, useDrafts } from './note-drafts';

const PAUSE_MS = 500;
const HINTS: Record<NoteField, string> = {
  did: 'Bought half at the open, or did nothing',
  note: 'What to remember',
};

/** Saves at each pause in typing, and on leaving the box or the page. */
export function NoteBox({
  id,
  field,
  initial,
}: {
  id: string;
  field: NoteField;
  initial: string;
}): ReactNode {
  const [boxId, key] = [useId(), draftKey(id, field)];
  const [stored, setStored] = useState(initial);
  const draft = useDrafts((drafts) => drafts[key]);
  const connected = useConnection(({ status }) => status === 'connected');
  const save = (): void => void saveDraft(id, field, setStored);
  const saveLatest = useEffectEvent(save);
  useEffect(() => {
    const timer = setTimeout(() => connected && saveLatest(), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [draft?.text, connected]);
  useEffect(() => () => saveLatest(), []);

  return (
    <div className="field">
      <label htmlFor={boxId}>{NOTE_FIELDS[field]}</label>
      <textarea
        id={boxId}
        value={draft?.text ?? stored}
        placeholder={HINTS[field]}
        onChange={({ target }) =>
          useDrafts.setState({ [key]: { text: target.value, seen: draft?.seen ?? stored } })
        }
        onBlur={save}
      />
      {draft?.error ? (
        <InlineError error={`Not saved yet; your text is kept here. ${draft.error}`} />
      ) : (
        <small>{draft ? 'Saving…' : stored ? 'Saved' : '\u00a0'}</small>
      )}
    </div>
  );
}
