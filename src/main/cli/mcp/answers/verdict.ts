import { z } from 'zod';
import { actionSchema, withCorrections } from '../../../../shared/debate/statement';
import { planSchema, type Verdict } from '../../../../shared/debate/verdict';
import { ARTICLE_RESULTS, describePosition, describeSizing } from '../../../../shared/debate/verdict-wording';

export const verdictAnswerSchema = z.object({
  action: actionSchema,
  headline: z.string(),
  consensus: z.number().describe('From -100, SELL, to 100, BUY'),
  confidence: z.number().describe('From 0 to 1. The agents state it; it is not a probability'),
  horizonDays: z.number(),
  position: z.number().nullable().describe('Percent of the cap on one asset; null for HOLD'),
  shareOfCapital: z
    .number()
    .nullable()
    .describe("The same in percent of capital; in a backtest, of the asset's sleeve"),
  sizing: z.string(),
  plan: planSchema.nullable(),
  reasons: z.array(z.string()).describe('A wrong figure is followed by its correction, in brackets'),
  riskLimits: z.array(z.string()).describe('Those that cut or vetoed the trade, or could not be checked'),
  warnings: z.array(z.string()),
});

export function verdictAnswer(verdict: Verdict): z.input<typeof verdictAnswerSchema> {
  const { action, sizing, summary, ruling } = verdict;
  return {
    ...verdict,
    sizing: [describePosition(verdict), ...(sizing ? [describeSizing(sizing, action)] : [])].join(' '),
    reasons: summary.map((line) => `${line.title}: ${withCorrections(line)}`),
    riskLimits: ruling.articles
      .filter(({ result }) => result !== 'passed' && result !== 'not-applicable')
      .map(({ name, result, detail }) => `${name}, ${ARTICLE_RESULTS[result]}: ${detail}`),
  };
}
