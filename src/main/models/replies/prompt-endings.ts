import type { Prompt } from '../models';
import { withoutReasoning } from './judge';

// All that the client adds to a prompt goes at its end, so that the start stays the same for providers' caches.

interface Schema {
  type?: string | string[];
  properties?: Record<string, Schema>;
  items?: Schema;
  enum?: unknown[];
  anyOf?: Schema[];
  description?: string;
}

const LIMITS = ['minimum', 'maximum', 'minItems', 'maxItems', 'maxLength'];
const LONGEST_QUOTED_REPLY = 2400;
const LONGEST_PROBLEM = 600;

export function withShape(prompt: Prompt, schema: Record<string, unknown>): Prompt {
  // A sketch can't show references, so such a schema is given whole.
  const whole = JSON.stringify(schema);
  const shape = whole.includes('"$ref"')
    ? `that fits this JSON Schema:\n${whole}`
    : `of this shape:\n${sketch(schema)}`;
  return append(prompt, `Reply with nothing but one JSON object ${shape}`);
}

/** Longest first, like the prompts that they extend; the last leaves out the faulty reply. */
export function repairPrompts(prompts: readonly Prompt[], reply: string, problem: string): Prompt[] {
  const request = `Your last reply could not be used: ${problem.slice(0, LONGEST_PROBLEM)}\nAnswer again, in full.`;
  const answer = withoutReasoning(reply).trim().slice(0, LONGEST_QUOTED_REPLY);
  const quoting = answer ? prompts : prompts.slice(0, -1);
  return [
    ...quoting.map((prompt) =>
      append(prompt, answer ? `Your last reply:\n${answer}\n\n${request}` : request),
    ),
    ...prompts.slice(-1).map((prompt) => append(prompt, request)),
  ];
}

function append({ system, user }: Prompt, ending: string): Prompt {
  return { system, user: `${user}\n\n${ending}` };
}

/** Shorter than the schema, and small models are less apt to repeat it in place of an answer. */
function sketch(schema: Schema): string {
  const limits = Object.entries(schema).filter(([name]) => LIMITS.includes(name));
  const notes = [schema.description, ...limits.map((limit) => limit.join(' '))].filter(Boolean);
  return notes.length > 0 ? `${outline(schema)} (${notes.join('; ')})` : outline(schema);
}

function outline(schema: Schema): string {
  if ('const' in schema) return JSON.stringify(schema.const);
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(' | ');
  if (schema.anyOf) return schema.anyOf.map(sketch).join(' | ');
  if (schema.items) return `[${sketch(schema.items)}, ...]`;
  if (!schema.properties) return [schema.type ?? 'any'].flat().join(' | ');
  const fields = Object.entries(schema.properties).map(([name, field]) => `"${name}": ${sketch(field)}`);
  return `{${fields.join(', ')}}`;
}
