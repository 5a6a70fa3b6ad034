import { parse } from 'partial-json';

const READABLE_KEYS = new Set(['thesis', 'claim', 'why', 'text', 'reason', 'wrongIf', 'summary']);

/** A citation or a formula, whole or still arriving. */
const TAG = / ?\[(?:=[^\]]*|[a-z][\w.-]*(?:[,;] ?[^\]]*)?|)(?:\]|$)/gm;

function linesOf(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(linesOf);
  if (typeof value !== 'object' || value === null) return [];
  const entries = Object.entries(value);
  const sentences = entries.flatMap(([key, text]) =>
    READABLE_KEYS.has(key) && typeof text === 'string'
      ? [text]
      : key === 'points' && Array.isArray(text)
        ? text.filter((point) => typeof point === 'string')
        : [],
  );
  const nested = entries.flatMap(([, inner]) => linesOf(inner));
  // A statement's own sentences frame its lists; a point's run together.
  return nested.length > 0
    ? [...sentences.slice(0, 1), ...nested, ...sentences.slice(1)]
    : [sentences.join(' ')];
}

/** The sentences of a JSON reply that is still arriving, one point to a line. */
export function previewOf(partialReply: string): string {
  const start = partialReply.indexOf('{');
  try {
    return start < 0
      ? ''
      : linesOf(parse(partialReply.slice(start)))
          .map((line) => line.replace(TAG, ''))
          .filter(Boolean)
          .join('\n');
  } catch {
    return '';
  }
}
