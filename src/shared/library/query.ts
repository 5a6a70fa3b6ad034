import { z } from 'zod';
import { OUTCOMES, LIBRARY_FORMATS } from '../choices';
import { actionSchema } from '../debate/statement';

export type ListedResult = (typeof OUTCOMES)[number];

export const VERDICT_FILTERS = [...actionSchema.options, 'none'] as const;

/** As a model's name in a filter: only rule agents spoke. */
export const RULES_ONLY = 'rules';

const day = z.iso.date('Write a date as YYYY-MM-DD');
const name = z.string().trim().max(200, 'A filter is at most 200 characters');

export const filtersSchema = z
  .object({
    text: z.string().max(2000, 'Search for at most 2,000 characters'),
    symbol: name,
    format: z.enum(LIBRARY_FORMATS),
    verdict: z.enum(VERDICT_FILTERS),
    model: name,
    outcome: z.enum(OUTCOMES),
    tag: name,
    /** The first and last as-of days, in UTC. */
    from: day,
    to: day,
    /** Takes in the sessions of backtests. */
    backtests: z.boolean(),
    /** Looks in the bin instead. */
    bin: z.boolean(),
  })
  .partial();
export type Filters = z.infer<typeof filtersSchema>;

export const pageRequestSchema = filtersSchema.extend({
  before: z.int().optional(),
  limit: z.int().min(1).max(500).default(100),
});
