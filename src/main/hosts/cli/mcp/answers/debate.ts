import { z } from 'zod';
import { CONVICTION_MEANING, VERDICT_CONFIDENCE } from '../../../../../shared/debate/confidence-wording';
import { oddsSchema } from '../../../../../shared/debate/odds';
import { describeOutlook } from '../../../../../shared/debate/odds-cells';
import type { Session } from '../../../../../shared/debate/session';
import {
  actionSchema,
  hasSpoken,
  hasVoted,
  isSilent,
  withCorrections,
  type Statement,
} from '../../../../../shared/debate/statement';
import { planSchema, type Verdict } from '../../../../../shared/debate/verdict';
import { ARTICLE_RESULTS, describeStep } from '../../../../../shared/debate/verdict-wording';
import { describeBaseRate } from '../../../../../shared/dossier/base-rate';

export const verdictAnswerSchema = z.object({
  action: actionSchema,
  headline: z.string(),
  consensus: z.number().describe('From -100, SELL, to 100, BUY'),
  confidence: z
    .number()
    .describe(
      `Not a probability. Bull against bear: ${VERDICT_CONFIDENCE['bull-bear'].meaning}. War room: ${VERDICT_CONFIDENCE['war-room'].meaning}`,
    ),
  odds: oddsSchema
    .nullish()
    .describe(
      'Prices for the last close within the horizon, then chances from 0 to 1. Absent in older sessions',
    ),
  outlook: z.string().describe('The levels and the odds in words. Quote these, not confidence'),
  horizonDays: z.number(),
  position: z.number().nullable().describe('Percent of the cap on one asset; null for HOLD'),
  shareOfCapital: z
    .number()
    .nullable()
    .describe("The same in percent of capital; in a backtest, of the asset's sleeve"),
  sizing: z.string().describe('What to do, given what the user holds'),
  plan: planSchema.nullable(),
  reasons: z.array(z.string()).describe('A wrong figure is followed by its correction, in brackets'),
  riskLimits: z.array(z.string()).describe('Those that cut or vetoed the trade, or could not be checked'),
  warnings: z.array(z.string()),
});

export function verdictAnswer(verdict: Verdict): z.input<typeof verdictAnswerSchema> {
  const { summary, ruling } = verdict;
  const { title, lines } = describeStep(verdict);
  return {
    ...verdict,
    outlook: describeOutlook(verdict),
    sizing: [`${title}.`, ...lines].join(' '),
    reasons: summary.map(
      (line) =>
        `${line.title}: ${withCorrections(line)}${line.baseRate ? ` ${describeBaseRate(line.baseRate)}` : ''}`,
    ),
    riskLimits: ruling.articles
      .filter(({ result }) => result !== 'passed' && result !== 'not-applicable')
      .map(({ name, result, detail }) => `${name}, ${ARTICLE_RESULTS[result]}: ${detail}`),
  };
}

export const statementAnswerSchema = z.object({
  round: z.number(),
  agent: z.string(),
  model: z.string().nullable().describe('Null for a rule agent'),
  status: z.string().describe('spoke, abstained or failed'),
  vote: actionSchema.optional(),
  confidence: z.number().optional().describe(CONVICTION_MEANING),
  text: z.string().describe('The thesis, or why there is none. A wrong figure is followed by its correction'),
  points: z
    .array(
      z.object({
        id: z.string(),
        kind: z.string().describe('point, rebuttal or concession'),
        target: z.string().nullish().describe('The point that it answers'),
        text: z.string(),
        facts: z.array(z.string()),
        check: z.string().describe('verified, contradicted, unsupported or no-figure'),
        before: z.string().optional().describe('What followed this rule reading in the past'),
      }),
    )
    .optional(),
});
type StatementAnswer = z.input<typeof statementAnswerSchema>;

function gistOf(statement: Statement, round: number): StatementAnswer {
  const { agent, model, status } = statement;
  if (isSilent(statement)) return { round, agent, model, status, text: statement.reason };
  const vote = hasVoted(statement) ? statement.vote : undefined;
  const { confidence, thesis } = statement;
  return { round, agent, model, status, vote, confidence, text: withCorrections(thesis) };
}

function pointsOf(statement: Statement): StatementAnswer['points'] {
  const { rebuttals = [], concessions = [] } = hasSpoken(statement) ? statement : {};
  return Object.entries({ point: statement.points, rebuttal: rebuttals, concession: concessions }).flatMap(
    ([kind, points]) =>
      points.map((point) => ({
        ...point,
        kind,
        text: withCorrections(point),
        before: point.baseRate && describeBaseRate(point.baseRate),
      })),
  );
}

export function transcriptOf({ rounds }: Session): StatementAnswer[] {
  return rounds.flatMap(({ number, statements }) =>
    statements.map((statement) => ({ ...gistOf(statement, number), points: pointsOf(statement) })),
  );
}

/** Each agent's last word, which stands even if a later call of its own failed. */
export function lastWordsOf({ rounds }: Session): StatementAnswer[] {
  const last = new Map<string, StatementAnswer>();
  for (const { number, statements } of rounds) {
    for (const statement of statements) {
      if (isSilent(statement) && last.get(statement.agent)?.status === 'spoke') continue;
      last.set(statement.agent, gistOf(statement, number));
    }
  }
  return [...last.values()];
}
