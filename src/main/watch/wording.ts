import { listed, plural } from '../../shared/figures';
import { modelNames } from '../../shared/debate/seats';
import type { Session } from '../../shared/debate/session';
import { TRIGGER_LABELS } from '../../shared/watch/triggers';
import { problemLines } from '../../shared/watch/problems';
import type { Changes, Problem, Reason } from '../../shared/watch/views';
import type { AlertContent } from './store/alerts';

export interface AlertParts {
  symbol: string;
  reasons: Reason[];
  /** Null when there could be no debate. */
  debate: Session | null;
  changes: Changes | null;
  note: string | null;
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

const KINDS_IN_A_TITLE = 3;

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
  const lines = [
    ...reasons.map(({ text }) => text),
    verdict &&
      `${listed(models) || 'Rule agents'}, on closed bars up to ${debate.dossier.bars.last}: ${verdict.headline.replace(/\.?$/, '.')}`,
    ...(changes ? changeLines(changes) : []),
    note,
  ];
  return {
    title: `${symbol}: ${subjectOf(reasons)}`,
    body: lines.filter(Boolean).join('\n'),
    reasons,
    changes,
    sessionId: debate?.id ?? null,
    action: verdict?.action ?? null,
    models,
    note,
  };
}

/** The same alert with another note as its last line. */
export function withNote(content: AlertContent, note: string): AlertContent {
  const body = content.note ? content.body.slice(0, -content.note.length) : `${content.body}\n`;
  return { ...content, note, body: body + note };
}

function writeNotice(symbol: string, title: string, note: string): AlertContent {
  return { ...writeAlert({ symbol, reasons: [], debate: null, changes: null, note }), title };
}

export function writePause(symbol: string, reason: string): AlertContent {
  const note = `${reason} It is tried again once a day, and resumes when that works.`;
  return writeNotice(symbol, `${symbol}: Paused`, note);
}

export function writeDoubt(symbol: string, message: string): AlertContent {
  return writeNotice(symbol, `${symbol}: Price in doubt`, message);
}

const CAUSES_IN_A_NOTICE = 3;

/** It is filed under `symbol`, the first of those that are failing. */
export function writeOutage(symbol: string, problems: readonly Problem[]): AlertContent {
  const others = problems.length > 1 ? `, with ${plural(problems.length - 1, 'other')}` : '';
  const lines = [
    'Checks have failed for over an hour, so an alert may be missing. They go on, and catch up when the source is back.',
    ...problemLines(problems).slice(0, CAUSES_IN_A_NOTICE),
  ];
  return writeNotice(symbol, `${symbol}: Not being checked${others}`, lines.join('\n'));
}
