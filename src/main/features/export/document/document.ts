import { z } from 'zod';
import { storedEventSchema, type StoredEvent } from '../../../../shared/debate/any-session';
import { followUpSchema } from '../../../../shared/followup/follow-up';
import { jsonText } from '../../../../shared/json-text';
import { journalSchema } from '../../../../shared/library/journal';
import { candleSchema } from '../../../../shared/market';
import { providerIdSchema } from '../../../../shared/models';
import { decimalSchema } from '../../../../shared/requests';

export const DOCUMENT_KIND = 'rostrum-session';
/** Goes up when an older Rostrum could not read a new file without losing something. */
export const DOCUMENT_VERSION = 3;

export const LIMITS = { events: 10_000, calls: 10_000, followUps: 10_000, candles: 500_000, rounds: 30 };

const atMost = <Item extends z.ZodType>(most: number, item: Item): z.ZodType<z.output<Item>[]> =>
  z
    .array(z.unknown())
    .max(most, `the limit is ${most.toLocaleString('en-US')} entries`)
    .pipe(z.array(item) as z.ZodType<z.output<Item>[], unknown[]>);

export const idSchema = z.string().regex(/^[0-9a-f]{12}$/, 'an id is 12 of the characters 0-9 and a-f');
const TIME_RANGE = 'a time lies between the years 1700 and 2300';
export const timeMsSchema = z
  .int(TIME_RANGE)
  .min(Date.UTC(1700, 0), TIME_RANGE)
  .max(Date.UTC(2300, 0), TIME_RANGE);
const timeSchema = z.iso
  .datetime({ precision: 3 })
  .refine((time) => timeMsSchema.validate(Date.parse(time)), TIME_RANGE);

/** The chart library draws nothing past 9e13. */
export const priceSchema = z.number().min(-1e13).max(1e13);
const candlesSchema = atMost(
  LIMITS.candles,
  candleSchema.extend({
    time: timeMsSchema,
    closedAt: timeMsSchema,
    open: priceSchema,
    high: priceSchema,
    low: priceSchema,
    close: priceSchema,
  }),
);

const amount = z.number().min(0);
const requestShape = {
  seat: z.string().nullable(),
  round: z.int().min(1).max(LIMITS.rounds).nullable(),
  atMs: timeMsSchema,
  durationMs: z.number(),
  provider: providerIdSchema,
  model: z.string(),
  stage: z.enum(['first', 'repair']),
  system: z.string(),
  user: z.string(),
  reply: z.string(),
};
export const callSchema = z.discriminatedUnion('answered', [
  z.object({
    answered: z.literal(true),
    ...requestShape,
    valid: z.boolean(),
    problem: z.string().nullable(),
    fromStore: z.boolean(),
    promptTokens: amount,
    completionTokens: amount,
    costUsd: decimalSchema.nullable(),
  }),
  z.object({ answered: z.literal(false), ...requestShape, problem: z.string() }),
]);

/** All that is stored of one session. Nothing in it depends on when or where it was exported. */
export const documentSchema = z.object({
  kind: z.literal(DOCUMENT_KIND),
  version: z.literal([1, 2, DOCUMENT_VERSION]),
  id: idSchema,
  createdAt: timeSchema,
  journal: journalSchema,
  events: atMost(LIMITS.events, z.object({ seq: z.int(), at: timeSchema, event: storedEventSchema })),
  followUps: atMost(LIMITS.followUps, followUpSchema),
  calls: atMost(LIMITS.calls, callSchema),
  candles: candlesSchema,
  /** Null when the debate had no daily bars. */
  dailyCandles: candlesSchema.nullable(),
});
export type SessionDocument = z.infer<typeof documentSchema>;

export const eventsOf = ({ events }: SessionDocument): StoredEvent[] => events.map(({ event }) => event);

/** One entry of a list on each line: small, and still fit for `diff` and `grep`. */
export function documentText(document: SessionDocument): string {
  const fields = Object.entries(document).map(([name, value]) => {
    const text =
      Array.isArray(value) && value.length > 0
        ? `[\n${value.map((entry) => jsonText(entry)).join(',\n')}\n]`
        : jsonText(value);
    return `"${name}": ${text}`;
  });
  return `{\n${fields.join(',\n')}\n}\n`;
}
