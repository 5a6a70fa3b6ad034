import { z } from 'zod';
import { markSchema } from '../../../../shared/debate/statement';
import { LIMITS, idSchema, priceSchema, timeMsSchema } from './document';
import type { FieldCheck } from './read-json';

const LONGEST_LIST = 20_000;
const LARGEST_NUMBER = 1e30;

const whole = (least: number, most: number): z.ZodType => {
  const range = `expected a whole number from ${least} to ${most}`;
  return z.int(range).min(least, range).max(most, range);
};

/** Screens look these up in tables, where `toString` would find a function. */
const key = z
  .string()
  .max(200)
  .refine((name) => !(name in {}), 'that name is reserved')
  .nullable();

/** It is never called, and a server on the user's own network is often plain http. */
const address = z
  .string()
  .refine((text) => {
    const url = URL.parse(text.includes('://') ? text : `http://${text}`);
    return url !== null && /^https?:$/.test(url.protocol) && !url.username && !url.password;
  }, "a model's address is http or https, with no password")
  .nullable();

const marked = z
  .looseObject({ text: z.string(), marks: z.array(markSchema.extend({ start: z.int(), end: z.int() })) })
  .refine(
    ({ text, marks }) =>
      marks.every(
        ({ start, end }, at) => start >= (marks[at - 1]?.end ?? 0) && start < end && end <= text.length,
      ),
    'its marks do not fit its text',
  );

/** Rostrum trusts its own events, so their schemas are wide. These bounds hold a file to what Rostrum writes. */
const BOUNDS = new Map<string, z.ZodType>(
  Object.entries({
    round: whole(1, LIMITS.rounds),
    maxRounds: whole(1, LIMITS.rounds),
    horizonDays: whole(1, 3650),
    barTime: timeMsSchema.optional(),
    stop: priceSchema,
    entry: priceSchema,
    agent: key,
    seat: key,
    symbol: key,
    baseUrl: address,
    sample: z.object({ group: idSchema, index: whole(0, 19), count: whole(1, 20) }).nullable(),
    hypothetical: z.looseObject({ of: idSchema }).optional(),
    lastClosedAt: z
      .string()
      .refine((time) => timeMsSchema.validate(Date.parse(time)), 'it is no likely time'),
    asOf: z.string().refine((time) => timeMsSchema.validate(Date.parse(time)), 'it is no likely time'),
  }),
);

export const plausible: FieldCheck = (name, value) => {
  if (typeof value === 'number' && Math.abs(value) > LARGEST_NUMBER) return 'is too large a number';
  if (Array.isArray(value) && value.length > LONGEST_LIST)
    return `has more than ${LONGEST_LIST.toLocaleString('en-US')} entries`;
  const isPassage = typeof value === 'object' && value !== null && 'marks' in value && name !== 'seating';
  const isTarget = name === 'target' && typeof value === 'number';
  const schema = isPassage ? marked : isTarget ? priceSchema : BOUNDS.get(name);
  const issue = schema?.safeParse(value).error?.issues[0];
  return issue ? `is not valid (${issue.message})` : null;
};
