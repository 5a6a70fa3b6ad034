import { badInput } from '../../../../shared/errors';
import { NOTE_FIELDS, plainTag, type Journal } from '../../../../shared/library/journal';
import { BIN_DAYS, WHAT_OUTLIVES, countSessions } from '../../../../shared/library/views';
import { paragraph } from '../../../features/export/report/blocks';
import { answering, withCore, type Answer } from '../answer';
import type { Invocation } from '../invocation';

interface EditFlags {
  remove?: boolean;
  did?: boolean;
  replace?: boolean;
}

function journalAnswer(id: string, journal: Journal): Answer {
  const parts = {
    Tags: journal.tags.join(', '),
    [NOTE_FIELDS.did]: journal.did,
    [NOTE_FIELDS.note]: journal.note,
  };
  const lines = Object.entries(parts).flatMap(([title, text]) =>
    text ? `${title}: ${text}`.split('\n') : [],
  );
  return {
    json: { id, ...journal },
    output: lines.length > 0 ? lines.map((line) => line && paragraph(line)) : 'No tags or notes.',
  };
}

export function tag(invocation: Invocation<EditFlags>): Promise<number> {
  const { argument: id, operands, flags } = invocation;
  const tags = operands.slice(1).map(plainTag);
  if (flags.remove && tags.length === 0) throw badInput('Name the tags to remove.');
  return withCore(invocation, ({ library: { journals } }) =>
    journalAnswer(id, flags.remove ? journals.tag(id, [], tags) : journals.tag(id, tags, [])),
  );
}

export function note(invocation: Invocation<EditFlags>): Promise<number> {
  const { argument: id, operands, flags } = invocation;
  const [field, text] = [flags.did ? 'did' : 'note', operands.slice(1).join(' ')] as const;
  if (flags.replace && operands.length === 1) throw badInput('Give the new text, or "" to clear it.');
  return withCore(invocation, ({ library: { journals } }) =>
    journalAnswer(id, flags.replace ? journals.note(id, { field, text }) : journals.append(id, field, text)),
  );
}

export const remove = answering(({ library }, { operands }) => {
  const ids = [...new Set(operands)];
  library.bin.put(ids);
  return {
    json: { deleted: ids },
    output: [
      paragraph(`Moved ${countSessions(ids.length)} to the bin for ${BIN_DAYS} days. ${WHAT_OUTLIVES}`),
      `To undo: rostrum sessions restore ${ids.join(' ')}`,
    ],
  };
});

export const restore = answering(({ library }, { operands }) => {
  const ids = [...new Set(operands)];
  library.bin.restore(ids);
  return { json: { restored: ids }, output: `Restored ${countSessions(ids.length)}.` };
});

export const emptyBin = answering(({ library }) => {
  const erased = library.bin.empty();
  const text =
    erased > 0 ? `Erased ${countSessions(erased)} for good. ${WHAT_OUTLIVES}` : 'The bin is empty.';
  return { json: { erased }, output: paragraph(text) };
});
