import { z } from 'zod';
import type { ModelChoice } from '../../../shared/models';
import { isCompact } from './fit';

export type JsonSchema = Record<string, unknown>;

/** Strict: every property required, and no others. Models write the properties in this order. */
export function objectOf(properties: Record<string, JsonSchema>): JsonSchema {
  return { type: 'object', properties, required: Object.keys(properties), additionalProperties: false };
}

export const oneOf = (words: readonly string[]): JsonSchema => ({ type: 'string', enum: words });

export interface SchemaParts {
  text(mostCharacters: number): JsonSchema;
  idOf(ids: readonly string[]): JsonSchema;
  listOf(items: JsonSchema, most: number, fewest?: number): JsonSchema;
}

/**
 * Local servers turn a schema into a grammar, and tight bounds keep a small model from rambling or inventing ids.
 * Hosted providers get one loose schema for the whole debate: they accept fewer keywords, and cache it with the prompt.
 * So does a large local model, whose citations and formulas those bounds would cut.
 */
export function schemaParts(choice: ModelChoice): SchemaParts {
  if (!['llamacpp', 'ollama', 'lmstudio'].includes(choice.provider) || !isCompact(choice)) {
    return {
      text: () => ({ type: 'string' }),
      idOf: () => ({ type: 'string' }),
      listOf: (items) => ({ type: 'array', items }),
    };
  }
  return {
    text: (maxLength) => ({ type: 'string', minLength: 1, maxLength }),
    idOf: (ids) => (ids.length > 0 ? oneOf(ids) : { type: 'string' }),
    listOf: (items, maxItems, minItems = 0) => ({ type: 'array', items, minItems, maxItems }),
  };
}

// The readers below take what models really send. They mend a spelling, and never invent a value.

const NOTHING = /^(?:none|null|n\/a|na|-)?\.?$/i;

export const optionalText = z
  .string()
  .nullish()
  .transform((text) => (NOTHING.test(text?.trim() ?? '') ? '' : (text ?? '').trim()));

export const requiredText = z.string().trim().regex(/\p{L}/u, 'must be a sentence');

export const idList = z
  .union([z.array(z.string()), z.string().transform((ids) => ids.split(/[\s,;]+/))])
  .nullish()
  .transform((ids) =>
    (ids ?? [])
      .map((id) =>
        id
          .trim()
          .replace(/^\[|\]$/g, '')
          .slice(0, 60),
      )
      .filter((id) => id !== ''),
  );

export const LONGEST_TEXT = 320;

/** A local server's grammar ends a string at its limit, even inside a figure, and 188.59 must not read as 18. */
function withCutShown(text: string): string {
  const wasCut = Array.from(text).length === LONGEST_TEXT && !/\D[.!?。]$/u.test(text);
  return wasCut ? text.replace(/[\s\d.,]*$/u, '…') : text;
}

export const sentence = requiredText.transform(withCutShown);
export const optionalSentence = optionalText.transform(withCutShown);

export function pointSchema(parts: SchemaParts, factIds: readonly string[]): JsonSchema {
  const text = parts.text(LONGEST_TEXT);
  return objectOf({ facts: parts.listOf(parts.idOf(factIds), 3, 1), claim: text, why: text });
}

export const pointReply = z
  .object({ facts: idList, claim: z.string().trim().min(1).transform(withCutShown), why: optionalSentence })
  .transform(({ claim, ...rest }) => ({ text: claim, ...rest }));

/** A list that may be absent. Entries past `most` are dropped. */
export function listOf<Item>(item: z.ZodType<Item>, most: number): z.ZodType<Item[]> {
  return z.preprocess(
    (list) => (list === null || (typeof list === 'string' && NOTHING.test(list)) ? [] : list),
    z
      .array(item)
      .optional()
      .transform((items) => (items ?? []).slice(0, most)),
  );
}

/** Also `"85%"` and `"0,85"`. `"None"` and null are errors, never zero. */
export const numberLike = z.preprocess(
  (value) =>
    typeof value === 'string' && /^[-+]?\d+([.,]\d+)? ?%?$/.test(value.trim())
      ? Number.parseFloat(value.replace(',', '.'))
      : value,
  z.number('must be a number'),
);

/** 85 means 0.85. Between 1 and 10 the scale can't be told, so the model is asked again. */
export const confidenceField = numberLike
  .transform((value) => (value > 10 ? value / 100 : value))
  .refine((value) => value >= 0 && value <= 1, 'must be from 0 to 1');

/** Throws a message that tells the model which fields to mend. */
export function readReply<Reply>(schema: z.ZodType<Reply>, json: unknown): Reply {
  const result = schema.safeParse(json);
  if (result.success) return result.data;
  const faults = result.error.issues
    .slice(0, 4)
    .map(({ path, message }) => `${path.join('.') || 'reply'}: ${message}`);
  throw new Error(faults.join('; '));
}
