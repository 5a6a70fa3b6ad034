import type { ModelChoice } from '../../../shared/models';

export type JsonSchema = Record<string, unknown>;

/** Strict: every property required, and no others. Models write the properties in this order. */
export function objectOf(properties: Record<string, JsonSchema>): JsonSchema {
  return { type: 'object', properties, required: Object.keys(properties), additionalProperties: false };
}

export interface SchemaParts {
  text(mostCharacters: number): JsonSchema;
  idOf(ids: readonly string[]): JsonSchema;
  listOf(items: JsonSchema, most: number, fewest?: number): JsonSchema;
}

/**
 * Local servers turn a schema into a grammar, and tight bounds keep a small model from rambling or inventing ids.
 * Hosted providers get one loose schema for the whole debate: they accept fewer keywords, and cache it with the prompt.
 */
export function schemaParts({ provider }: ModelChoice): SchemaParts {
  if (!['llamacpp', 'ollama', 'lmstudio'].includes(provider)) {
    return {
      text: () => ({ type: 'string' }),
      idOf: () => ({ type: 'string' }),
      listOf: (items) => ({ type: 'array', items }),
    };
  }
  return {
    text: (maxLength) => ({ type: 'string', minLength: 1, maxLength }),
    idOf: (ids) => (ids.length > 0 ? { type: 'string', enum: ids } : { type: 'string' }),
    listOf: (items, maxItems, minItems = 0) => ({ type: 'array', items, minItems, maxItems }),
  };
}
