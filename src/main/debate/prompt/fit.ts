import type { ModelChoice } from '../../../shared/models';
import { estimateTokens } from '../../models';
import type { PlannedCall, Prompt } from '../../models/models';

/** With the reply's budget, this fits a 4,096-token context and leaves room for the schema. */
const MOST_PROMPT_TOKENS = 2600;

export type Prompts = [Prompt, ...Prompt[]];

/**
 * Writes the prompt at each level of detail, and gives those that fit a small context, longest first.
 * The shortest is kept even if it does not fit. Only the longest is given the `extra` lines, so they are dropped first.
 */
export function fitPrompts<Detail>(
  system: string,
  details: readonly Detail[],
  linesAt: (detail: Detail, extra: readonly string[]) => string[],
  extra: readonly string[] = [],
): Prompts {
  const written = [
    ...details.slice(0, 1).map((detail) => linesAt(detail, extra)),
    ...details.map((detail) => linesAt(detail, [])),
  ];
  const distinct = [...new Set(written.map((lines) => lines.join('\n')))];
  const [first = distinct.at(-1) ?? '', ...rest] = distinct.filter(
    (user) => estimateTokens(system + user) <= MOST_PROMPT_TOKENS,
  );
  return [{ system, user: first }, ...rest.map((user) => ({ system, user }))];
}

/**
 * A seat's call, for an estimate; none for a rule agent. Its prompt is expected to weigh as much as `opening` does once
 * `added` tokens of debate have joined it.
 */
export function plannedCall(
  choice: ModelChoice | null | undefined,
  opening: () => Prompts,
  added: number,
  completionTokens: number,
): PlannedCall[] {
  if (!choice) return [];
  const [{ system, user }] = opening();
  const tokens = estimateTokens(system + user);
  const promptTokens = Math.max(tokens, Math.min(MOST_PROMPT_TOKENS, tokens + added));
  return [{ choice, promptTokens, completionTokens }];
}
