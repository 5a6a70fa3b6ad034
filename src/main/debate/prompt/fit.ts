import { estimateTokens } from '../../models';
import type { Prompt } from '../../models/models';

/** With the reply's budget, this fits a 4,096-token context and leaves room for the schema. */
const MOST_PROMPT_TOKENS = 2600;

/** The prompts that fit a small context, longest first. The shortest is kept even if it does not. */
export function fitPrompts(system: string, users: readonly string[]): [Prompt, ...Prompt[]] {
  const distinct = [...new Set(users)];
  const [first = distinct.at(-1) ?? '', ...rest] = distinct.filter(
    (user) => estimateTokens(system + user) <= MOST_PROMPT_TOKENS,
  );
  return [{ system, user: first }, ...rest.map((user) => ({ system, user }))];
}

/** What a prompt is expected to weigh once `added` tokens of debate have joined it. */
export function expectedPromptTokens(opening: Prompt, added: number): number {
  const tokens = estimateTokens(opening.system + opening.user);
  return Math.max(tokens, Math.min(MOST_PROMPT_TOKENS, tokens + added));
}
