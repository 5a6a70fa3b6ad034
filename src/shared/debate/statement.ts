import { z } from 'zod';
import { quoteSchema } from '../documents/document';
import { baseRateSchema } from '../dossier/base-rate';
import { faultKindSchema } from '../models';
import { partsSchema } from '../message-parts';

export const checkSchema = z.enum(['verified', 'contradicted', 'unsupported', 'no-figure']);
export type Check = z.infer<typeof checkSchema>;

/** The check's finding on one figure. `start` and `end` index the text. */
export const markSchema = z.object({
  start: z.number(),
  end: z.number(),
  status: checkSchema.exclude(['no-figure']),
  fact: z.string().nullable(),
  /** What the dossier says, such as `RSI-14 (1d) is 65.2`; null when nothing in it corresponds. */
  truth: z.string().nullable(),
  /** The id of the quotation that holds the figure. */
  quote: z.string().optional(),
  /** How a derived figure was worked out, in names and values. */
  formula: z.string().optional(),
});
export type Mark = z.infer<typeof markSchema>;

export const checkedTextSchema = z.object({
  text: z.string(),
  check: checkSchema,
  marks: z.array(markSchema),
  /** Cited facts that exist. */
  facts: z.array(z.string()),
  /** Cited facts and points that don't. */
  badCitations: z.array(z.string()),
  /** What followed before, when the text gives a rule's reading that leans one way. */
  baseRate: baseRateSchema.optional(),
  /** The passages of documents that it cites. Absent when there are none. */
  quotes: z.array(quoteSchema).optional(),
});
export type CheckedText = z.infer<typeof checkedTextSchema>;

export const pointSchema = checkedTextSchema.extend({
  /** Speaker, round and letter: `bull1a`. */
  id: z.string(),
  /** 0 to 1: how much the point counts as evidence. */
  score: z.number(),
  /** The speaker's earlier point that this one only restates. */
  repeats: z.string().nullable(),
  /** What the point adds to a rule specialist's sum: positive toward BUY. */
  contribution: z.number().optional(),
});
export type Point = z.infer<typeof pointSchema>;

/** A rebuttal or a concession. `target` is null when the point that it named does not exist. */
export const answerSchema = checkedTextSchema.extend({ id: z.string(), target: z.string().nullable() });
export type Answer = z.infer<typeof answerSchema>;

export const actionSchema = z.enum(['BUY', 'HOLD', 'SELL']);
export type Action = z.infer<typeof actionSchema>;

export const VOTE_SIGNS: Record<Action, number> = { BUY: 1, HOLD: 0, SELL: -1 };

const speakerShape = {
  agent: z.string(),
  /** The model's name; null for a rule agent. */
  model: z.string().nullable(),
};

/** A bull's or a bear's statement. */
export const spokenSchema = z.object({
  ...speakerShape,
  status: z.literal('spoke'),
  thesis: checkedTextSchema,
  points: z.array(pointSchema),
  rebuttals: z.array(answerSchema),
  concessions: z.array(answerSchema),
  wrongIf: checkedTextSchema,
  confidence: z.number(),
  confidenceReason: checkedTextSchema,
  position: z.number(),
});
export type Spoken = z.infer<typeof spokenSchema>;

/** A specialist's statement. */
export const votedSchema = z.object({
  ...speakerShape,
  status: z.literal('spoke'),
  vote: actionSchema,
  confidence: z.number(),
  thesis: checkedTextSchema,
  points: z.array(pointSchema),
  /** The id of the point that changed its vote; null when the vote stands, or that point does not exist. */
  movedBy: z.string().nullable(),
});
export type Voted = z.infer<typeof votedSchema>;

/** Why a seat said nothing. `fault` is null unless a model's call failed. */
export const silenceSchema = z.object({
  reason: z.string(),
  fault: faultKindSchema.nullable(),
  parts: partsSchema.optional(),
});
export type Silence = z.infer<typeof silenceSchema>;

export const silentSchema = z.object({
  ...speakerShape,
  status: z.enum(['abstained', 'failed']),
  points: z.array(pointSchema),
  ...silenceSchema.shape,
});
export type Silent = z.infer<typeof silentSchema>;

export const statementSchema = z.union([spokenSchema, votedSchema, silentSchema]);
export type Statement = Spoken | Voted | Silent;

export function hasSpoken(statement: Statement): statement is Spoken {
  return 'position' in statement;
}

export function hasVoted(statement: Statement): statement is Voted {
  return 'vote' in statement;
}

export function isSilent(statement: Statement): statement is Silent {
  return statement.status !== 'spoke';
}

/** Every checked passage of a statement. */
export function passagesOf(statement: Spoken): CheckedText[] {
  const { thesis, points, rebuttals, concessions, wrongIf, confidenceReason } = statement;
  return [thesis, ...points, ...rebuttals, ...concessions, wrongIf, confidenceReason];
}

/** What follows a bad figure in plain text. */
export function correctionOf({ status, truth }: Pick<Mark, 'status' | 'truth'>): string {
  return status === 'contradicted' ? `[WRONG: ${truth}]` : '[NOT IN THE DOSSIER]';
}

/** The text with each bad figure's correction beside it, for prompts and the terminal. */
export function withCorrections({ text, marks, badCitations }: CheckedText): string {
  let corrected = text;
  for (const mark of marks.toReversed()) {
    if (mark.status === 'verified') continue;
    corrected = `${corrected.slice(0, mark.end)} ${correctionOf(mark)}${corrected.slice(mark.end)}`;
  }
  return badCitations.length > 0 ? `${corrected} [DOES NOT EXIST: ${badCitations.join(', ')}]` : corrected;
}

/** The ids of the facts and the documents' passages that it cites. */
export function citationsOf({ facts, quotes = [] }: Pick<CheckedText, 'facts' | 'quotes'>): string[] {
  return [...facts, ...quotes.map(({ id }) => id)];
}

/** Puts words before a passage, and moves its marks along. */
export function withPrefix(
  prefix: string,
  { text, marks }: CheckedText,
): Pick<CheckedText, 'text' | 'marks'> {
  const moved = marks.map((mark) => ({
    ...mark,
    start: mark.start + prefix.length,
    end: mark.end + prefix.length,
  }));
  return { text: prefix + text, marks: moved };
}
