import { z } from 'zod';
import { SPLIT_ANSWERS } from '../choices';
import { currencyAsTyped } from '../currency';
import { columnMappingSchema } from './broker-file';
import { accountSchema, amountSchema, daySchema } from './ledger';

const positive = amountSchema.refine((text) => /[1-9]/.test(text), 'Write an amount above zero');
const code = z
  .string()
  .trim()
  .overwrite(currencyAsTyped)
  .regex(/^[A-Z\d]{1,12}$/, 'Write a currency code, such as USD');
const symbol = z.string().trim().min(1, 'Name the symbol').max(120);

/** What the user has told Rostrum, apart from trades. No import and no undo changes a note. */
export const noteSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('account'), account: accountSchema }),
  /** Two names that files use for one account. */
  z.object({
    kind: z.literal('same-account'),
    name: accountSchema.shape.name,
    sameAs: accountSchema.shape.name,
  }),
  z.object({
    kind: z.literal('spelling'),
    symbol,
    listing: z
      .string()
      .trim()
      .toUpperCase()
      .regex(/^[A-Z\d][A-Z\d.=&-]{0,29}$/, "Write Yahoo's spelling, such as INFY.NS, or a coin, such as BTC"),
  }),
  /** A null currency is the profile's. */
  z.object({ kind: z.literal('price'), symbol, price: positive, currency: code.nullable(), date: daySchema }),
  /** One unit of `from` was worth `rate` of `to`. */
  z.object({ kind: z.literal('rate'), from: code, to: code, date: daySchema, rate: positive }),
  z.object({
    kind: z.literal('split'),
    symbol,
    date: daySchema,
    /** Shares held after, for each one held before. */
    ratio: z.number().positive(),
    answer: z.enum(SPLIT_ANSWERS),
  }),
  /** A CUSIP or another name that files use for a symbol. */
  z.object({ kind: z.literal('same-symbol'), symbol, sameAs: symbol }),
  /** What the symbol's amounts are in, where a file left that in doubt. `GBX` is pence, and `each` the price that was asked about. */
  z.object({ kind: z.literal('unit'), symbol, unit: code, each: z.number().positive() }),
  /** Whether a stored row is a trade that another file also has. */
  z.object({ kind: z.literal('repeat'), rowId: z.int().positive(), isRepeat: z.boolean() }),
  z.object({ kind: z.literal('dismissal'), mendId: z.string().max(40) }),
  z.object({ kind: z.literal('mapping'), signature: z.string().max(200), mapping: columnMappingSchema }),
]);
export type Note = z.infer<typeof noteSchema>;
export type NoteOf<Kind extends Note['kind']> = Extract<Note, { kind: Kind }>;

export const unitName = (unit: string): string => ({ GBX: 'pence', GBP: 'pounds', JPY: 'yen' })[unit] ?? unit;

export function notesOf<Kind extends Note['kind']>(notes: readonly Note[], kind: Kind): NoteOf<Kind>[] {
  return notes.filter((note): note is NoteOf<Kind> => note.kind === kind);
}

/** A note replaces an earlier one of the same key. */
export function noteKey(note: Note): string {
  switch (note.kind) {
    case 'account':
      return `account ${note.account.name}`;
    case 'same-account':
      return `same-account ${note.name}`;
    case 'repeat':
      return `repeat ${note.rowId}`;
    case 'same-symbol':
    case 'unit':
    case 'spelling':
    case 'price':
      return `${note.kind} ${note.symbol}`;
    case 'rate':
      return `rate ${note.from} ${note.to} ${note.date}`;
    case 'split':
      return `split ${note.symbol} ${note.date}`;
    case 'dismissal':
      return `dismissal ${note.mendId}`;
    case 'mapping':
      return `mapping ${note.signature}`;
  }
}
