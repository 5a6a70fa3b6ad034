import { describeOutlook } from '../../../shared/debate/odds-cells';
import { modelNames } from '../../../shared/debate/seats';
import type { Session } from '../../../shared/debate/session';
import { listed, plural } from '../../../shared/figures';
import { partsOf, say, textOf, withParts, type Message } from '../../../shared/message';
import { groupProblems } from '../../../shared/watch/problems';
import { TRIGGER_LABELS } from '../../../shared/watch/triggers';
import type { Changes, Reason } from '../../../shared/watch/views';
import type { Entry } from './entry';
import { problemOf, unreportedOutages } from './failures';
import type { WatchParts } from './parts';
import { saveAlert, type AlertContent, type StoredAlert } from './store/alerts';
import { changeEntry, readEntries } from './store/entries';

const KINDS_IN_A_TITLE = 3;
const CAUSES_IN_A_NOTICE = 3;
const OUTAGE =
  'Checks have failed for over an hour, so an alert may be missing. They go on, and catch up when the source is back.';

interface AlertParts {
  symbol: string;
  reasons: Reason[];
  /** Null when there could be no debate. */
  debate: Session | null;
  changes: Changes | null;
  note: Message | null;
}

function changeLines({ since, facts, votes }: Changes): string[] {
  const moved = (name: string, { before, after }: { before: string; after: string }): string =>
    `${name} from ${before} to ${after}`;
  const inFacts = facts.map((fact) => moved(fact.label, fact)).join('; ');
  const inVotes = votes.map((vote) => moved(vote.seat, vote)).join('; ');
  return [
    `Since the debate of ${since.at.slice(0, 10)}${since.by ? `, by ${since.by}` : ''}: ${inFacts || 'its main facts are much the same'}.`,
    inVotes ? `Votes: ${inVotes}.` : 'No vote has changed.',
  ];
}

function subjectOf(reasons: readonly Reason[]): string {
  const labels = [...new Set(reasons.map(({ trigger }) => TRIGGER_LABELS[trigger].label))];
  const named = labels
    .slice(0, KINDS_IN_A_TITLE)
    .map((label, at) => (at > 0 ? label.replace(/^[A-Z](?![A-Z])/, (first) => first.toLowerCase()) : label));
  const others = labels.length - named.length;
  return named.join(', ') + (others > 0 ? ` and ${others} more` : '');
}

export function writeAlert({ symbol, reasons, debate, changes, note }: AlertParts): AlertContent {
  const models = debate ? modelNames(debate.terms.seating) : [];
  const verdict = debate?.verdict;
  const outlook = verdict && describeOutlook(verdict);
  const lines = [
    ...reasons.map(({ text }) => text),
    verdict &&
      `${listed(models) || 'Rule agents'}, on closed bars up to ${debate.dossier.bars.last}: ${verdict.headline.replace(/\.?$/, '.')}`,
    outlook,
    ...(changes ? changeLines(changes) : []),
    note && textOf(note),
  ];
  return {
    title: reasons.findLast(({ plan }) => plan)?.plan?.title ?? `${symbol}: ${subjectOf(reasons)}`,
    body: lines.filter(Boolean).join('\n'),
    reasons,
    changes,
    sessionId: debate?.id ?? null,
    action: verdict?.action ?? null,
    ...(outlook && { outlook }),
    models,
    note: note && textOf(note),
    ...withParts(note ?? ''),
  };
}

/** The same alert with another note as its last line. */
export function withNote({ parts: _, ...content }: AlertContent, note: Message): AlertContent {
  const body = content.note ? content.body.slice(0, -content.note.length) : `${content.body}\n`;
  return { ...content, note: textOf(note), body: body + textOf(note), ...withParts(note) };
}

/** Puts the alert in the inbox, or changes it there, and unless told otherwise sends it. Call it in a transaction. */
export function publish(
  { database, delivery, published }: WatchParts,
  alert: Omit<StoredAlert, 'id'> & { id?: number },
  { send = true } = {},
): number {
  const alertId = saveAlert(database, alert);
  const { title, body, sessionId } = alert.content;
  if (send) delivery.enqueue({ alertId, symbol: alert.symbol, title, body, sessionId });
  published(alertId);
  return alertId;
}

/** An alert that has no trigger and no debate. Call it in a transaction. */
function notify(
  parts: WatchParts,
  { id, instrument: { symbol } }: Entry,
  subject: string,
  note: Message,
): number {
  const written = writeAlert({ symbol, reasons: [], debate: null, changes: null, note });
  const content = { ...written, title: `${symbol}: ${subject}` };
  return publish(parts, {
    entryId: id,
    symbol,
    atMs: parts.clock.now(),
    modelAt: null,
    modelTurn: null,
    content,
  });
}

export function notifyPause(parts: WatchParts, entry: Entry, reason: Message): number {
  return notify(
    parts,
    entry,
    'Paused',
    say`${reason} It is tried again once a day, and resumes when that works.`,
  );
}

export function notifyDoubt(parts: WatchParts, entry: Entry, message: Message): number {
  return notify(parts, entry, 'Price in doubt', message);
}

/**
 * One alert for all long outages, filed under the first failing symbol. Without it, someone who is away from the list
 * would take the silence for a quiet market.
 */
export function notifyOutages(parts: WatchParts): number | null {
  const { database, clock, log } = parts;
  return log.atomically(() => {
    const atMs = clock.now();
    const failing = unreportedOutages(readEntries(database), atMs);
    const [first] = failing;
    if (!first) return null;
    for (const { id } of failing) changeEntry(database, id, (entry) => ({ ...entry, outageToldAt: atMs }));
    const problems = failing.map((entry) => ({
      symbol: entry.instrument.symbol,
      message: problemOf(entry) ?? '',
      parts: entry.trouble?.parts,
    }));
    const others = failing.length > 1 ? `, with ${plural(failing.length - 1, 'other')}` : '';
    const causes = groupProblems(problems).slice(0, CAUSES_IN_A_NOTICE);
    const lines = causes.flatMap(({ symbols, message }) => partsOf(say`\n${symbols}: ${message}`));
    return notify(parts, first, `Not being checked${others}`, say`${OUTAGE}${lines}`);
  });
}
