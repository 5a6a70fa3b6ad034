import {
  TOOLS,
  toolNamed,
  withLookups,
  type Lookup,
  type ToolCall,
  type ToolName,
} from '../../../../shared/debate/research';
import type { Dossier } from '../../../../shared/dossier/dossier';
import { cutLookup, lookupTokens } from '../lookup-text';
import { baseRates } from './base-rates';
import { calculate } from './calculate';
import { read, search } from './documents';
import { peers } from './peers';
import { prices } from './prices';
import { statements } from './statements';
import type { Tool, ToolContext, ToolResult } from './tool';

const TOOLBOX: Record<ToolName, Tool> = {
  search,
  read,
  prices,
  statements,
  peers,
  base_rates: baseRates,
  calculate,
};

export const toolsOffered = (dossier: Dossier): ToolName[] =>
  TOOLS.filter((name) => TOOLBOX[name].isOffered?.(dossier) ?? true);

export const toolLines = (dossier: Dossier): string[] =>
  toolsOffered(dossier).map((name) => `- ${name}: ${TOOLBOX[name].usage}`);

/** No one result takes more than this, however few were asked for. */
const MOST_RESULT_TOKENS = 1500;

const keyOf = ({ tool, input }: ToolCall): string => `${tool} ${input}`.toLowerCase();

function run(
  call: ToolCall,
  earlier: readonly Lookup[],
  context: ToolContext,
): ToolResult | Promise<ToolResult> {
  const name = toolNamed(call.tool);
  if (!name)
    return { note: `There is no such tool. Choose from ${toolsOffered(context.dossier).join(', ')}.` };
  if (earlier.some((lookup) => keyOf(lookup) === keyOf(call)))
    return { note: 'You have asked this already, and its result is above.' };
  return TOOLBOX[name].run(call.input, context);
}

/** Answers one round's calls within `tokens` in all. `earlier` is what the same asker got in the rounds before. */
export async function lookUp(
  calls: readonly ToolCall[],
  earlier: readonly Lookup[],
  tokens: number,
  context: ToolContext,
): Promise<Lookup[]> {
  const lookups: Lookup[] = [];
  let left = tokens;
  for (const [at, call] of calls.entries()) {
    await context.pause?.();
    const had = [...earlier, ...lookups];
    const dossier = withLookups(context.dossier, had);
    const seen = [...context.seen, ...had.flatMap(({ excerpts }) => excerpts)];
    const { excerpts = [], facts = [], note = null } = await run(call, had, { ...context, dossier, seen });
    const share = Math.min(MOST_RESULT_TOKENS, left / (calls.length - at));
    const lookup = cutLookup({ ...call, excerpts, facts, note }, dossier, share);
    left -= lookupTokens(lookup, dossier);
    lookups.push(lookup);
  }
  return lookups;
}
