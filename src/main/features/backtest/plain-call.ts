import { z } from 'zod';
import type { BacktestOptions } from '../../../shared/backtest/request';
import type { Session } from '../../../shared/debate/session';
import { actionSchema, type Action } from '../../../shared/debate/statement';
import type { ModelChoice } from '../../../shared/models';
import type { Question } from '../../debate/format';
import { dossierText, groundRules, shownDossier } from '../../debate/prompt/prompt-text';
import { objectOf, readReply } from '../../debate/prompt/reply-schema';

export const PLAIN_CALL_TOKENS = 200;

const replySchema = z.object({ action: z.string().trim().toUpperCase().pipe(actionSchema) });

/** The panel's model, or else the first that has a seat. Null when the baseline is not wanted. */
export function plainVoice({ terms }: Session, options: BacktestOptions): ModelChoice | null {
  if (!options.plainCall) return null;
  return options.panel?.model ?? Object.values(terms.seating).find(Boolean) ?? null;
}

/** The baseline that a debate has to beat: the same dossier, one model, one answer. */
export function plainCall(session: Session): Question<Action> {
  const { terms } = session;
  const system = [
    'You decide alone whether to BUY, HOLD or SELL one asset.',
    groundRules(terms.language),
    `Dossier (id: name = value):\n${dossierText(shownDossier(session))}`,
  ].join('\n\n');
  const user = [
    `Answer BUY if the price will rise within ${terms.horizonDays} days, SELL if it will fall, and HOLD only if the facts do not lean.`,
    'Reply in JSON with "reason": one sentence, and "action": "BUY", "HOLD" or "SELL".',
  ].join('\n');
  const json = objectOf({
    reason: { type: 'string' },
    action: { type: 'string', enum: actionSchema.options },
  });
  return {
    prompts: [{ system, user }],
    schema: { name: 'plain_call', json },
    read: (reply) => readReply(replySchema, reply).action,
    maxOutputTokens: PLAIN_CALL_TOKENS,
  };
}
