import { depthOf } from '../../../shared/debate/depth';
import type { Terms } from '../../../shared/debate/events';
import type { Session } from '../../../shared/debate/session';
import type { ModelChoice } from '../../../shared/models';
import { estimateTokens } from '../../models';
import type { Effort, PlannedCall, Prompt } from '../../models/models';
import { PRESETS } from '../../models/providers/presets';
import { serverOf } from '../../models/providers/server';
import { fullSystem } from './full-prompt';

/** With the reply's budget, this fits a 4,096-token context and leaves room for the schema. */
const MOST_PROMPT_TOKENS = 2600;

export type Prompts = [Prompt, ...Prompt[]];

/** A model of this many billion parameters can follow a long prompt. */
const LARGE_MODEL = 20;

/** Whether the model gets only the compact form: its name shows it to be small, or shows no size and it runs locally. */
export function isCompact(choice: ModelChoice): boolean {
  const billions = /(?<![a-z\d.])(\d+(?:\.\d+)?)b\b/i.exec(choice.model)?.[1];
  if (billions) return Number(billions) < LARGE_MODEL;
  if (choice.baseUrl === null) return PRESETS[choice.provider].local;
  const { free, speaksOllama, local } = serverOf(choice);
  return free || (speaksOllama && local);
}

/** The full prompt, with the compact ones behind it for a context or an allowance that turns out too small. */
export function withFull(choice: ModelChoice, full: () => Prompt, compact: Prompts): Prompts {
  return isCompact(choice) ? compact : [full(), ...compact];
}

/** The same, for a seat that sees the whole dossier. */
export function promptsFor(session: Session, choice: ModelChoice, user: string, compact: Prompts): Prompts {
  return withFull(choice, () => ({ system: fullSystem(session), user }), compact);
}

/** In a deep debate, the seats that weigh the whole case may think for longer. */
export const effortAt = (terms: Pick<Terms, 'depth'>): Effort =>
  depthOf(terms) === 'deep' ? 'medium' : 'low';

/** Citations and formulas lengthen a full reply. */
export const replyTokens = (choice: ModelChoice, compact: number): number =>
  isCompact(choice) ? compact : Math.round(compact * 1.5);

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
  opening: (choice: ModelChoice) => Prompts,
  added: number,
  completionTokens: number,
): PlannedCall[] {
  if (!choice) return [];
  const [{ system, user }] = opening(choice);
  const tokens = estimateTokens(system + user);
  const most = isCompact(choice) ? MOST_PROMPT_TOKENS : Infinity;
  const promptTokens = Math.max(tokens, Math.min(most, tokens + added));
  return [{ choice, promptTokens, completionTokens }];
}
