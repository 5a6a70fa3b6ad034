import { z } from 'zod';
import { labelsOf, type SessionSummary } from '../../../../../shared/debate/session-views';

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
