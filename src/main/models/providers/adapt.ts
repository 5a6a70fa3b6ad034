import type { Habits, OptionalParameter } from './habits';
import type { Server } from './server';

const NAMED_BY: [OptionalParameter, RegExp][] = [
  ['stream_options', /stream_options|include_usage/i],
  // OpenRouter does not say which parameter no host takes, and this one is the cheapest to lose.
  ['temperature', /temperature|requested parameters/i],
  ['reasoning_effort', /reasoning.effort/i],
  ['transforms', /\btransforms\b/i],
  ['think', /\bthink(ing)?\b/i],
  ['stream', /\bstream(ing)?\b/i],
];
const LEAST_REASONING_TOKENS = 512;
const UNSUPPORTED = /unsupported|not (supported|permitted|allowed)|unknown|unrecogni[sz]ed|extra|instead/i;

/** What to change after a server rejects a request's form; null when nothing is left to give up. */
export function adapt(server: Server, habits: Habits, complaint: string): Partial<Habits> | null {
  const lengthIsUsual = habits.lengthField === server.preset.lengthField;
  if (lengthIsUsual && complaint.includes(habits.lengthField) && UNSUPPORTED.test(complaint)) {
    return { lengthField: habits.lengthField === 'max_tokens' ? 'max_completion_tokens' : 'max_tokens' };
  }
  if (complaint.includes(habits.lengthField) && habits.reasoningTokens > 0) return withLessReasoning(habits);

  const named = NAMED_BY.find(([name, pattern]) => !habits.dropped.includes(name) && pattern.test(complaint));
  if (named) return { dropped: [...habits.dropped, named[0]] };

  const { modes } = server.preset;
  const weaker = modes[modes.indexOf(habits.mode) + 1];
  return weaker ? { mode: weaker } : null;
}

/** For a model whose output limit or context is smaller than the room that it was given. */
export function withLessReasoning({ reasoningTokens }: Habits): Partial<Habits> {
  return { reasoningTokens: reasoningTokens > LEAST_REASONING_TOKENS ? reasoningTokens / 2 : 0 };
}
