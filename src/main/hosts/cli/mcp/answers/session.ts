import { z } from 'zod';
import { byKind } from '../../../../../shared/debate/any-session';
import type { Session } from '../../../../../shared/debate/session';
import { labelsOf, type SessionSummary } from '../../../../../shared/debate/session-views';
import { IMPORTED_NOTICE } from '../../../../../shared/harvest/audit';
import { lotAdvice } from '../../../../../shared/harvest/orders';
import type { HarvestSession, ImportedSession } from '../../../../../shared/harvest/session';
import { caveatsOf, conclusionOf, describeRuling, planFigures } from '../../../../../shared/harvest/wording';
import { textOf } from '../../../../../shared/message';
import { usageSchema } from '../../../../../shared/models';
import { describeContext } from '../../../../../shared/record/call-wording';
import { presetSchema } from '../../../../../shared/settings/rules';
import type { Core } from '../../../../app/core';
import { fullSchema, noticesFor, noticesSchema } from '../tool';
import { dataOf, dataSchema } from './data';
import {
  lastWordsOf,
  statementAnswerSchema,
  transcriptOf,
  verdictAnswer,
  verdictAnswerSchema,
} from './debate';
import { memoAnswer, memoAnswerSchema } from './memo';

/** What every answer says of a session. */
export const headingSchema = z.object({
  id: z.string(),
  symbol: z.string(),
  format: z.string().describe('bull-bear, war-room or harvest'),
  status: z.string().describe('running, done, failed or stopped'),
  asOf: z.string(),
  createdAt: z.string(),
  labels: z
    .array(z.string())
    .describe(
      'sample, hypothetical, backtest and imported mark a session that is no call on the real market',
    ),
  models: z.array(z.string()).describe('Empty when only rule agents spoke'),
});

export function headingOf(summary: SessionSummary): z.input<typeof headingSchema> {
  return { ...summary, labels: labelsOf(summary).map(({ text }) => text.toLowerCase()) };
}

export const sessionDetailSchema = z
  .enum(['summary', 'transcript', 'full'])
  .default('summary')
  .describe(
    '"summary" has each agent\'s last word, "transcript" every statement with its points, and "full" adds the whole JSON, which is very long',
  );
type Detail = z.output<typeof sessionDetailSchema>;

const harvestSchema = z.object({
  conclusion: z.string().nullable(),
  decisions: z.array(z.object({ symbol: z.string(), decision: z.string(), why: z.string().optional() })),
  totals: z.array(z.string()),
  caveats: z.array(z.string()),
});

export const sessionAnswerSchema = z.object({
  notices: noticesSchema,
  ...headingSchema.shape,
  data: dataSchema.optional(),
  rules: presetSchema.optional().describe('The rules that a debate on one asset was held under'),
  memo: memoAnswerSchema.optional(),
  verdict: verdictAnswerSchema.nullable().describe('Null when there is none, which does not mean HOLD'),
  failure: z.string().nullable(),
  statements: z.array(statementAnswerSchema).optional(),
  missing: z.array(z.string()).optional().describe('Facts that the debate did not have'),
  record: z
    .array(z.string())
    .optional()
    .describe('How calls like it had done by its as-of time; show_session adds its outcome'),
  harvest: harvestSchema.nullish().describe('The plan of a harvest debate, in place of a verdict'),
  usage: usageSchema.optional(),
  full: fullSchema,
});
type SessionAnswer = z.input<typeof sessionAnswerSchema>;
type Body = Omit<SessionAnswer, keyof z.input<typeof headingSchema>>;

async function debateBody({ record }: Core, session: Session, detail: Detail): Promise<Body> {
  const { id, dossier, verdict, failure, usage } = session;
  const data = dataOf(dossier);
  const context = verdict && !data.sample ? describeContext(await record.about(id)) : [];
  return {
    notices: noticesFor({ hasSample: data.sample }),
    data,
    rules: session.terms.rules.preset,
    memo: memoAnswer(session),
    verdict: verdict && verdictAnswer(verdict),
    failure: failure?.message ?? null,
    statements: detail === 'transcript' ? transcriptOf(session) : lastWordsOf(session),
    missing: dossier.missing.map(({ what }) => what),
    record: context.map(([title, text]) => `${title}: ${text}`),
    usage,
  };
}

function harvestBody({ harvestRecords }: Core, { id, outcome, book, failure, usage }: HarvestSession): Body {
  const status = outcome && harvestRecords.status(id);
  const harvest = outcome &&
    status && {
      conclusion: [status.notice, conclusionOf(outcome, book, status.state), lotAdvice(outcome.plan)]
        .filter(Boolean)
        .join(' '),
      decisions: outcome.rulings.map((ruling) => ({ ...ruling, why: describeRuling(ruling, outcome.plan) })),
      totals: planFigures(outcome.plan, book, status.state).map(([name, value]) => `${name}: ${value}`),
      caveats: caveatsOf(book, outcome).flatMap(([title, lines]) =>
        lines.map((line) => `${title}: ${textOf(line)}`),
      ),
    };
  const notices = noticesFor({ hasSample: false });
  return { notices, verdict: null, failure: failure?.message ?? null, harvest, usage };
}

function importedBody({ audit }: ImportedSession): Body {
  const decisions = Object.entries(audit.final_strategy).map(([symbol, decision]) => ({ symbol, decision }));
  return {
    notices: [IMPORTED_NOTICE, ...noticesFor({ hasSample: false })],
    verdict: null,
    failure: null,
    harvest: { conclusion: audit.supervisor_conclusion ?? null, decisions, totals: [], caveats: [] },
  };
}

export async function sessionAnswer(core: Core, id: string, detail: Detail): Promise<SessionAnswer> {
  const session = core.sessions.readAny(id);
  const heading = headingOf(core.log.summary(id));
  const isFull = detail === 'full';
  const audit = (): Body['full'] => (isFull ? core.harvestRecords.audit(id) : undefined);
  const body = await byKind<Body | Promise<Body>>(session, {
    asset: async (debate) => ({
      ...(await debateBody(core, debate, detail)),
      full: isFull ? debate : undefined,
    }),
    harvest: (harvest) => ({ ...harvestBody(core, harvest), full: audit() }),
    imported: (imported) => ({ ...importedBody(imported), full: audit() }),
  });
  return { ...heading, ...body };
}
