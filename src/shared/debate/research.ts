import { z } from 'zod';
import { withExcerpts } from '../documents/citation';
import { excerptSchema } from '../documents/document';
import { factSchema, idsOf, type Dossier } from '../dossier/dossier';
import { checkedTextSchema, silenceSchema, type CheckedText } from './statement';

export const RESEARCHERS = ['researcher-outlook', 'researcher-risks', 'researcher-price'] as const;
export type Researcher = (typeof RESEARCHERS)[number];

/** The one seat setting that all the researchers share. */
export const RESEARCHER = 'researcher';

export const isResearcher = (seat: string): seat is Researcher => RESEARCHERS.some((name) => name === seat);

export const TOOLS = ['search', 'read', 'prices', 'statements', 'peers', 'base_rates', 'calculate'] as const;

export type ToolName = (typeof TOOLS)[number];

export const toolNamed = (name: string): ToolName | undefined => TOOLS.find((tool) => tool === name);

/** Every tool takes one line of text, which any model can write. */
export const toolCallSchema = z.object({ tool: z.string(), input: z.string() });
export type ToolCall = z.infer<typeof toolCallSchema>;

/** What a tool gave. Its excerpts and facts join the dossier. */
export const lookupSchema = toolCallSchema.extend({
  excerpts: z.array(excerptSchema),
  facts: z.array(factSchema),
  /** Code's own words: a result that is no fact, or why there is none. */
  note: z.string().nullable(),
});
export type Lookup = z.infer<typeof lookupSchema>;

const researcherShape = { agent: z.string(), model: z.string().nullable(), round: z.number() };

/** One researcher's turn. */
export const researchStepSchema = z.discriminatedUnion('status', [
  z.object({
    ...researcherShape,
    status: z.literal('asked'),
    calls: z.array(toolCallSchema),
    /** Absent until the tools have answered. */
    lookups: z.array(lookupSchema).optional(),
  }),
  z.object({ ...researcherShape, status: z.literal('reported'), findings: z.array(checkedTextSchema) }),
  z.object({ ...researcherShape, status: z.literal('failed'), ...silenceSchema.shape }),
]);
export type ResearchStep = z.infer<typeof researchStepSchema>;

/** The dossier with what the tools gave. What it holds already stays as it is. */
export function withLookups(dossier: Dossier, lookups: readonly Lookup[]): Dossier {
  const known = new Set(idsOf(dossier.facts));
  const given = new Map(lookups.flatMap(({ facts }) => facts.map((fact) => [fact.id, fact] as const)));
  const facts = [...given.values()].filter(({ id }) => !known.has(id));
  const excerpts = lookups.flatMap((lookup) => lookup.excerpts);
  const marked = <Item>(items: Item[]): Item[] => items.map((item) => ({ ...item, lookedUp: true }));
  const { reading } = dossier;
  return {
    ...dossier,
    facts: [...dossier.facts, ...marked(facts)],
    ...(reading && { reading: { ...reading, excerpts: withExcerpts(reading.excerpts, marked(excerpts)) } }),
  };
}

/** What one researcher's tools gave: in one round, or in all. */
export function lookupsBy(research: readonly ResearchStep[] = [], agent: string, round?: number): Lookup[] {
  return research
    .filter((step) => step.agent === agent && (round ?? step.round) === step.round)
    .flatMap((step) => (step.status === 'asked' && step.lookups) || []);
}

export function findingsIn(research: readonly ResearchStep[] = []): CheckedText[] {
  return research.flatMap((step) => (step.status === 'reported' ? step.findings : []));
}

const TOOL_VERBS: Record<ToolName, string> = {
  search: 'Searches the documents',
  read: 'Reads further in a document',
  prices: 'Looks at prices',
  statements: 'Looks at the statements',
  peers: 'Looks at peers',
  base_rates: 'Counts what followed',
  calculate: 'Calculates',
};

/** A call in a trader's words. The input of `read` and `calculate` holds ids, so it is left out, as is a search's `d2:`. */
export function describeCall({ tool, input }: ToolCall): string {
  const known = toolNamed(tool);
  if (!known) return 'Asks for a tool that does not exist';
  const isShown = input !== '' && known !== 'read' && known !== 'calculate';
  return isShown ? `${TOOL_VERBS[known]}: ${input.replace(/^d\d+\b:?\s*/i, '')}` : TOOL_VERBS[known];
}
