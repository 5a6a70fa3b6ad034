import type { Lookup, ToolCall } from '../../../shared/debate/research';
import type { Session } from '../../../shared/debate/session';
import { pickedExcerpts } from '../../../shared/documents/document';
import type { SeatReply } from '../../../shared/followup/follow-up';
import type { ModelChoice } from '../../../shared/models';
import { isCompact } from '../prompt/fit';
import { ALLOWANCES } from '../research/prompts';
import { lookUp } from '../research/tools';
import { hasDocuments } from '../research/tools/documents';
import type { ToolSources } from '../research/tools/tool';

export const TOOL_ROUNDS = 2;

/** Where a seat stands with its tools. */
export interface Consulted {
  /** What each round of calls gave. */
  rounds: Lookup[][];
  /** `closed` once it has had its rounds. */
  tools: 'open' | 'closed' | 'none';
}

/** Code's own search for the question, for a voice that can't work the tools. */
export async function searchFor(
  question: string,
  { dossier, terms }: Session,
  sources: ToolSources,
): Promise<Lookup[]> {
  if (!hasDocuments(dossier)) return [];
  const call = { tool: 'search', input: question.replace(/\s+/g, ' ') };
  return lookUp([call], [], ALLOWANCES.full.tokens, { ...sources, dossier, terms, seen: [] });
}

/** Asks until the model answers. A small one has no room for the tools' rounds, and is given one search instead. */
export async function answerWithTools(
  question: string,
  choice: ModelChoice,
  tools: { session: Session; sources: ToolSources } | null,
  ask: (consulted: Consulted) => Promise<SeatReply | ToolCall[]>,
): Promise<SeatReply> {
  const mayAsk = tools !== null && !isCompact(choice);
  const rounds = tools && !mayAsk ? [await searchFor(question, tools.session, tools.sources)] : [];
  for (;;) {
    const reply = await ask({
      rounds,
      tools: !mayAsk ? 'none' : rounds.length < TOOL_ROUNDS ? 'open' : 'closed',
    });
    const lookups = rounds.flat();
    if (!Array.isArray(reply)) return lookups.length > 0 ? { ...reply, lookups } : reply;
    if (!tools) throw new Error('A seat with no tools asked for one.');
    const { dossier, terms } = tools.session;
    const context = { ...tools.sources, dossier, terms, seen: pickedExcerpts(dossier.reading) };
    rounds.push(await lookUp(reply, lookups, ALLOWANCES.full.tokens, context));
  }
}
