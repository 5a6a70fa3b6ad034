const OPENING = /^\s*<(think|thinking|thought|reasoning)>/i;
const CLOSING = /<\/(think|thinking|thought|reasoning)>/i;
/** A brace that opens an object, rather than one in prose. */
const OBJECT_START = /\{\s*(["'“}]|\w+\s*:|\/[/*]|$)/;

/** Some chat templates write the opening tag themselves, so the reply may hold only the closing one. */
export function withoutReasoning(text: string): string {
  const closing = CLOSING.exec(text);
  if (!closing) return OPENING.test(text) ? '' : text;
  // A tag inside the answer's own strings is quoted text.
  const answerStart = /^\s*(```\w*\s*)?(?=\{)/.exec(text)?.[0].length;
  if (answerStart !== undefined && (endOfObject(text, answerStart) ?? Infinity) > closing.index) return text;
  return text.slice(closing.index + closing[0].length);
}

/** The JSON written so far, without the reasoning, prose and fences around it. */
export function answerSoFar(text: string): string {
  const answer = withoutReasoning(text);
  const start = answer.search(OBJECT_START);
  return start < 0 ? '' : answer.slice(start, endOfObject(answer, start) ?? undefined);
}

/** The outermost objects in a text; null when the last is left open. */
export function objectsIn(text: string): string[] | null {
  const objects: string[] = [];
  let rest = text;
  for (let start = rest.search(OBJECT_START); start >= 0; start = rest.search(OBJECT_START)) {
    const end = endOfObject(rest, start);
    if (end === null) return null;
    objects.push(rest.slice(start, end));
    rest = rest.slice(end);
  }
  return objects;
}

function endOfObject(text: string, start: number): number | null {
  let depth = 0;
  let quote: string | null = null;
  let previous = '';
  for (let index = start; index < text.length; index++) {
    const character = text.charAt(index);
    if (quote !== null) {
      if (character === '\\') index++;
      else if (character === quote) quote = null;
    } else if (character === '"' || (character === "'" && '{[,:'.includes(previous))) quote = character;
    else if (character === '{') depth++;
    else if (character === '}' && --depth === 0) return index + 1;
    if (character.trim()) previous = character;
  }
  return null;
}
