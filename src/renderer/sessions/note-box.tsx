import { useEffect, useEffectEvent, useId, useState, type ReactNode } from 'react';
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { messageOf } from '../../shared/errors';
import { NOTE_FIELDS, type NoteField } from '../../shared/library/journal';
import { api, useConnection } from '../engine';
import { InlineError } from '../ui/states';

/** Typed text that the engine has not yet stored. `seen` is the stored text that it began from. */
interface Draft {
  text: string;
  seen: string;
  error?: string;
}

export const draftKey = (id: string, field: NoteField): string => `${id} ${field}`;

/** Kept in the browser's storage, so that a draft outlasts a reload or a lost connection. */
export const useDrafts = create<Record<string, Draft | undefined>>()(
  persist(() => ({}), { name: 'note-drafts' }),
);

const saving = new Set<string>();

/** Saves until nothing typed is left. `onStored` hears each text as it was stored. */
async function saveDraft(id: string, field: NoteField, onStored: (text: string) => void): Promise<void> {
  const key = draftKey(id, field);
  const draft = (): Draft | undefined => useDrafts.getState()[key];
  if (saving.has(key)) return;
  saving.add(key);
  try {
    for (let sent = draft(); sent; sent = draft()) {
      const stored = (await api.library.note({ id, field, text: sent.text, seen: sent.seen }))[field];
      const { text } = draft() ?? sent;
      // Whatever another window wrote stands before what was sent, and stays before what was typed since.
      const theirs = stored.endsWith(sent.text)
        ? stored.slice(0, stored.length - sent.text.length)
        : `${stored}\n`;
      onStored(stored);
      useDrafts.setState({ [key]: text === sent.text ? undefined : { text: theirs + text, seen: stored } });
    }
  } catch (error) {
    const unsaved = draft();
    useDrafts.setState({ [key]: unsaved && { ...unsaved, error: messageOf(error) } });
  } finally {
    saving.delete(key);
  }
}

const PAUSE_MS = 500;
const HINTS: Record<NoteField, string> = {
  did: 'Bought half at the open, or did nothing',
  note: 'What to remember',
};

interface NoteBoxProps {
  id: string;
  field: NoteField;
  initial: string;
}

/** Saves at each pause in typing, and on leaving the box or the page. */
export function NoteBox({ id, field, initial }: NoteBoxProps): ReactNode {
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
