import { jsonrepair } from 'jsonrepair';
import { messageOf } from '../../../shared/errors';
import { TOO_DEEP, isTooDeep } from '../../../shared/limits';

/** `reasoning`: the output budget ran out before the answer had a fair share of it. */
export type Ending = 'stop' | 'length' | 'reasoning' | 'refused';

export interface RawReply {
  text: string;
  ending: Ending;
}

/** A problem is worded for the model, which is asked to mend it. */
export type Judgement<Reply> = { valid: true; reply: Reply } | { valid: false; problem: string };

const CUT_OFF = 'The reply ended before its JSON was complete. Write a shorter one.';

const REASONING_OPENING = /^\s*<(think|thinking|thought|reasoning)>/i;
const REASONING_CLOSING = /<\/(think|thinking|thought|reasoning)>/i;
/** A brace that opens an object, rather than one in prose. */
const OBJECT_START = /\{\s*(["'“}]|\w+\s*:|\/[/*]|$)/;

export function judge<Reply>({ text, ending }: RawReply, read: (json: unknown) => Reply): Judgement<Reply> {
  if (ending === 'refused') return { valid: false, problem: 'The model declined to answer.' };
  const answer = withoutReasoning(text);
  // jsonrepair would close a cut-off reply, and half an argument would pass for a whole one.
  const objects = ending === 'stop' || isBareJson(answer) ? objectsIn(answer) : null;
  if (objects === null) return { valid: false, problem: CUT_OFF };

  let problem = answer.trim() ? 'The reply held no JSON object.' : 'The reply was empty.';
  let longest = 0;
  // From the last, since drafts and examples come before the answer.
  for (const object of objects.toReversed()) {
    try {
      if (isTooDeep(object)) throw new Error(`The JSON ${TOO_DEEP}.`);
      return { valid: true, reply: read(JSON.parse(isBareJson(object) ? object : jsonrepair(object))) };
    } catch (error) {
      if (object.length > longest) [problem, longest] = [messageOf(error), object.length];
    }
  }
  return { valid: false, problem };
}

export function isBareJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** Some chat templates write the opening tag themselves, so the reply may hold only the closing one. */
export function withoutReasoning(text: string): string {
  const closing = REASONING_CLOSING.exec(text);
  if (!closing) return REASONING_OPENING.test(text) ? '' : text;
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
function objectsIn(text: string): string[] | null {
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
