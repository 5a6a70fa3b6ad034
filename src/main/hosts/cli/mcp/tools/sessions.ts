import { setImmediate as nextTurn } from 'node:timers/promises';
import { z } from 'zod';
import { describeOutlook } from '../../../../../shared/debate/odds-cells';
import { actionSchema } from '../../../../../shared/debate/statement';
import { filtersSchema } from '../../../../../shared/library/query';
import type { LibraryItem } from '../../../../../shared/library/views';
import { describeOutcome, isScored } from '../../../../../shared/record/call-wording';
import type { Core } from '../../../../app/core';
import type { SessionQuery } from '../../../../features/library/find';
import {
  headingOf,
  headingSchema,
  sessionAnswer,
  sessionAnswerSchema,
  sessionDetailSchema,
} from '../answers/session';
import { READS, noticesFor, noticesSchema, offerTool, type ToolParts } from '../tool';

const filter = filtersSchema.shape;
const filters = {
  symbol: filter.symbol.describe('BTC takes in all of its pairs'),
  format: filter.format,
  verdict: filter.verdict,
  model: filter.model.describe('A model that had a seat, or "rules" for none'),
  outcome: filter.outcome.describe('How the call was scored'),
  tag: filter.tag,
  from: filter.from.describe('The first as-of day'),
  to: filter.to.describe('The last as-of day'),
  limit: z.int().min(1).max(100).default(20),
  before: z.int().optional().describe('The "next" of the page before'),
};

const itemSchema = headingSchema.extend({
  action: actionSchema.nullable().describe('Null with no verdict, and for a harvest debate'),
  headline: z.string().nullable(),
  outlook: z.string().nullable().describe('The entry, stop and target and the odds, where it has them'),
  outcome: z.string().nullable().describe('right, wrong, hold or pending; null if it is not scored'),
  tags: z.array(z.string()),
  snippet: z.string().optional().describe('The passage that matched, which may be third-party text'),
});

const pageSchema = z.object({
  notices: noticesSchema,
  sessions: z.array(itemSchema),
  next: z.number().nullable().describe('Give it as "before" for older sessions; null on the last page'),
});

function itemOf(item: LibraryItem): z.input<typeof itemSchema> {
  const { verdict, plan, outcome, tags, snippet } = item;
  return {
    ...headingOf(item),
    action: verdict?.action ?? null,
    headline: verdict?.headline ?? plan ?? null,
    outlook: (verdict && describeOutlook(verdict)) || null,
    outcome,
    tags,
    snippet: snippet?.map(({ text }) => text).join(''),
  };
}

async function pageOf({ library }: Core, wanted: SessionQuery): Promise<z.input<typeof pageSchema>> {
  const { items, next } = await library.scoredPage(wanted);
  const hasSample = items.some(({ origin }) => origin === 'sample');
  return { notices: noticesFor({ hasSample }), sessions: items.map(itemOf), next };
}

export function offerSessions({ server, core }: ToolParts): void {
  offerTool(server, {
    name: 'list_sessions',
    title: 'List past debates',
    description: "The user's stored debates, newest first, each with its verdict and how that turned out.",
    annotations: READS,
    input: filters,
    output: pageSchema,
    run: (wanted) => pageOf(core, wanted),
  });

  offerTool(server, {
    name: 'search_sessions',
    title: 'Search past debates',
    description: 'Finds words in what was said, in headlines, names, tags and notes. Newest first.',
    annotations: READS,
    input: { text: filter.text.unwrap().trim().min(1).describe('The words to find'), ...filters },
    output: pageSchema,
    async run(wanted, { signal }) {
      while (core.library.index.step(false)) await nextTurn(undefined, { signal });
      return pageOf(core, wanted);
    },
  });

  offerTool(server, {
    name: 'show_session',
    title: 'Show a past debate',
    description:
      "One stored debate: its verdict, what each agent said and how the call was scored, or a harvest debate's plan.",
    annotations: READS,
    input: { id: z.string().max(200), detail: sessionDetailSchema },
    output: sessionAnswerSchema,
    async run({ id, detail }) {
      const answer = await sessionAnswer(core, id, detail);
      const call = answer.record && (await core.record.about(id)).call;
      // Only this tool is asked how a call turned out: a debate as of a past date must not tell.
      if (call && isScored(call)) answer.record?.push(`Outcome: ${describeOutcome(call)}`);
      return answer;
    },
  });
}
