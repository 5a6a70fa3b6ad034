import { countTokens, type ScriptedReply } from './model-server/script';

/**
 * A reply by a model that first thinks for this many tokens, out of the reply's allowance. The thinking is billed and
 * never shown, as on Anthropic's compatible route.
 */
export function afterThinking(body, text: string, thinkingTokens: number): ScriptedReply {
  const allowed = body.max_tokens ?? body.max_completion_tokens;
  const written = text.slice(0, Math.max(0, allowed - thinkingTokens) * 4);
  return {
    text: written,
    finish: written === text ? 'stop' : 'length',
    usage: { completion_tokens: Math.min(allowed, thinkingTokens + countTokens(written)) },
  };
}
